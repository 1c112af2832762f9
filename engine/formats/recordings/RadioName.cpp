#include "formats/recordings/RadioName.h"

#include <QRegularExpression>

namespace fftx {
namespace {

QRegularExpressionMatch matchInName(const QString& name, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption).match(name);
}

bool nameHas(const QString& name, const QString& pattern) {
    return matchInName(name, pattern).hasMatch();
}

double hertzOf(QString number, const QString& prefix) {
    const QString letter = prefix.toLower();
    const char* exponent = letter == u"g" ? "e9" : letter == u"m" ? "e6" : letter == u"k" ? "e3" : "";
    const double value = (number.replace(',', '.') + exponent).toDouble();
    return value >= 1e-9 && value <= 1e15 ? value : 0;
}

/// URH writes 433.92 as "433_920", but the digits before an underscore may as well be a counter or end a date.
/// `before` is the name up to `whole`, and `unit` has its prefix.
bool isUnderscoreDecimal(const QString& name, const QString& before, const QString& whole, const QString& fraction,
                         const QString& unit) {
    // URH writes three decimals, or drops their final zeros.
    if (!nameHas(whole + '_' + fraction + unit, R"(^[1-9]\d{0,2}_(\d{3}|\d?[1-9])[kMG])") ||
        (whole.size() == 2 && nameHas(before, R"((^|\D)(\d{4}|\d\d)[-_]\d\d[-_]$)")))
        return false;
    const bool isRate = unit.endsWith("sps", Qt::CaseInsensitive);
    const bool isMega = unit.startsWith('M', Qt::CaseInsensitive);
    const bool isUrhSpelling = name.contains("Sps");
    const bool isBetweenHyphens = before.isEmpty() || before.endsWith('-');
    if (fraction.startsWith('0') || (isBetweenHyphens && nameHas(name, R"(Hz-[\d_]+[kMG]?sps)")))
        return true;
    if (!isRate) {
        const bool isUrhFile = isUrhSpelling || name.contains(".complex");
        return isMega ? whole.size() == 3
                      : unit.startsWith('G') && whole.size() == 1 && fraction.size() < 3 &&
                            ((isUrhFile && fraction != u"1") || whole == u"2");
    }
    // Rates that receivers offer.
    const bool isUsualRate = nameHas(whole + '.' + fraction, R"(^(1\.(4|8|92)|2\.(4|5|56|88)|3\.2|12\.5)0*$)");
    return isMega && (nameHas(before, "Hz[-_ ]$") || (isUrhSpelling && (isBetweenHyphens || isUsualRate)));
}

/// The first number with this unit, as in "1090MHz", "2.4Msps" or "433_920MHz", that is not marked as a bandwidth.
double quantityInName(const QString& name, const QString& unit) {
    const auto match =
        matchInName(name, R"((?<![^_ (-])(?<!bw[_ -])(?:(\d+)_)?(\d+(?:[.,]\d+)?) ?(([kMG]?))" + unit + ")");
    const bool isDecimal = isUnderscoreDecimal(name, name.left(match.capturedStart()), match.captured(1),
                                               match.captured(2), match.captured(3));
    return hertzOf(isDecimal ? match.captured(1) + '.' + match.captured(2) : match.captured(2), match.captured(4));
}

} // namespace

RadioName parseRadioName(const std::string& fileName) {
    QString name = QString::fromStdString(fileName);
    if (name.endsWith(".gz", Qt::CaseInsensitive))
        name.chop(3);
    RadioName said{quantityInName(name, "sps"), quantityInName(name, "Hz")};
    const auto fill = [&](double& value, const QString& pattern, const QString& prefix) {
        if (value == 0)
            value = hertzOf(matchInName(name, pattern).captured(1), prefix);
    };
    // rtl_433: "g1_433.92M_250k.cu8"
    fill(said.rate, R"(\dM_(\d+(?:\.\d+)?)k\.)", "k");
    fill(said.centre, R"((?:^|[_ -])(\d+(?:\.\d+)?)M_[\d.]+k\.)", "M");
    // Gqrx: "gqrx_20240101_120000_433920000_250000_fc.raw"
    fill(said.rate, R"(^gqrx_.*_(\d+)_fc\.)", "");
    fill(said.centre, R"(^gqrx_.*_(\d+)_\d+_fc\.)", "");
    // KiwiSDR's recorder, "20240102T030405Z_77500_iq.wav", and its web page, "host_2024-01-02T03_04_05Z_77.50_iq.wav"
    const QString kiwiRecorder = R"(\d{8}T\d{6}Z_(\d+)_)";
    const QString kiwiPage = R"(\d\dT\d\d.\d\d.\d\dZ_(\d+\.\d+)_)";
    fill(said.centre, kiwiRecorder, "");
    fill(said.centre, kiwiPage, "k");

    // A tone in sound lies below half the rate.
    const bool isBeyondSound = said.rate > 0 && said.centre > said.rate;
    said.isDated = nameHas(name, R"((^|\D)(\d{8}|\d\d-\d\d-\d\d|\d\d-[a-z]{3}-\d{4})(\D|$))");
    // rtl_433 saves what it demodulates, or one part alone, as "g1_433.92M_250k.am.s16" and the like.
    said.saysAudio = nameHas(name, R"([_ -]AF([_ .-]|$)|^audio_\d+Hz|\.(am|fm|logic|i|q)\.[usf]\d+$)") ||
                     nameHas(name, "(" + kiwiRecorder + "|" + kiwiPage +
                                       R"()(.*_)?(am[nw]?|[ul]s[bn]|cwn?|nn?b?fm|sa[lmsu]|qam|drm)\.)");
    // "_IQ" is SDR#'s, "_RF" HDSDR's and "baseband_" SDR++'s; SDRuno, SDR Console and SDR#'s plug-in go by their dates.
    const bool isTuned = said.centre > 0 && nameHas(name, R"((^|[_ -])(IQ|baseband)[_ .-]|Hz_RF[_ .-]|^SDRuno_)"
                                                          R"(|^\d\d-[a-z]{3}-\d{4} \d{6}\.\d{3} [\d.]+MHz)"
                                                          R"(|^\d\d-\d\d-\d\d_\d{6,}Hz)");
    said.saysIq = !said.saysAudio && (isTuned || isBeyondSound || nameHas(name, R"((^|[_.-])IQ([_-]?\d+)?\.\w+$)"));
    return said;
}

} // namespace fftx
