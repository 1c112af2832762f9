#include "analysis/UnitNames.h"
#include "formats/FileBeside.h"
#include "formats/images/TextFields.h"
#include "formats/images/TiffCalibration.h"

#include <QRegularExpression>
#include <QtEndian>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

enum MicroscopeTag : std::uint16_t {
    OlympusSisOffset = 33560,
    ZeissSettings = 34118,
    FeiOldSettings = 34680,
    FeiSettings = 34682,
    FeiXml = 34683,
    WindowsComment = 40092,
    TescanSettings = 50431,
    /// Each of these three is for x, and is followed by those for y and z.
    GatanUnit = 65003,
    GatanOrigin = 65006,
    GatanStep = 65009,
    GatanValueUnit = 65022,
    GatanValueOffset = 65024,
    GatanValueScale = 65025,
};

constexpr Index microscopeNotesLimit = 1 << 16;

/// Of "2.5 nm" or "10um"; otherwise 0.
double metresIn(const QString& text) {
    static const QRegularExpression quantity(R"(^([-+.\deE]+) *(\S+)$)");
    const QRegularExpressionMatch match = quantity.match(text.left(64));
    return match.captured(1).toDouble() * unitFactor(match.captured(2).toStdString(), "m").value_or(0);
}

/// Whether the page is still as wide as the microscope made it. If not, nobody knows the size of its pixels.
bool keepsStatedWidth(const TiffPageKind& page, Index statedColumns, TiffCalibration& calibration) {
    if (statedColumns == 0 || statedColumns == page.columns)
        return true;
    calibration.warnings.push_back(
        fmt::format("The {} metadata describes a picture {} pixels wide, but this one has {}, so its pixel size was "
                    "not used. Give the size with --step and --unit.",
                    calibration.maker, statedColumns, page.columns));
    return false;
}

bool readFeiSettings(const TiffFile& tiff, TiffCalibration& calibration) {
    const std::string current = tiff.bytes(FeiSettings);
    const auto fields = TextFields::fromLines(instrumentText(current.empty() ? tiff.bytes(FeiOldSettings) : current));
    if (!fields.has("PixelWidth") && !fields.has("Image/ResolutionX"))
        return false;
    const TiffPageKind page(tiff);
    calibration.maker = "FEI";
    if (!keepsStatedWidth(page, fields.count("Image/ResolutionX"), calibration))
        return true;
    // The navigation camera states only its field of view.
    const double width = fields.number("PixelWidth", fields.number("IRBeam/HFW") / double(page.columns));
    calibration.setPixelSize(fields.number("Scan/PixelWidth", width),
                             fields.number("Scan/PixelHeight", fields.number("PixelHeight")), "m");
    const Index rows = fields.count("Image/ResolutionY");
    calibration.barRows = rows > 0 ? page.rows - rows : fields.count("DatabarHeight");
    return true;
}

/// Phenom's desktop microscopes, and Thermo Fisher's newer programs.
bool readFeiXml(const TiffFile& tiff, TiffCalibration& calibration) {
    const auto fields = TextFields::fromXml(instrumentText(tiff.bytes(FeiXml)));
    const bool isPhenom = fields.has("FeiImage/pixelWidth");
    const QString width = isPhenom ? "FeiImage/pixelWidth" : "PixelSize/X";
    if (!fields.has(width))
        return false;
    calibration.maker = "Thermo Fisher";
    calibration.setPixelSize(fields.number(width), fields.number(isPhenom ? "FeiImage/pixelHeight" : "PixelSize/Y"),
                             fields.text(width + "@unit"));
    const Index rows = fields.count(isPhenom ? "cropHint/bottom" : "ImageSize/Y");
    calibration.barRows = fields.count("FeiImage/databarHeight");
    if (calibration.barRows == 0 && rows > 0)
        calibration.barRows = TiffPageKind(tiff).rows - rows;
    return true;
}

bool readZeissSettings(const TiffFile& tiff, TiffCalibration& calibration) {
    const QString text = instrumentText(tiff.bytes(ZeissSettings));
    if (!text.contains("AP_") && !text.contains("DP_"))
        return false;
    const auto fields = TextFields::fromLines(text);
    const auto columns = double(TiffPageKind(tiff).columns);
    // The fourth line has the most digits. Like "Pixel Size", it is for a picture 1024 pixels wide.
    const double exact = text.section('\n', 3, 3).toDouble() * 1024 / columns;
    double size = metresIn(fields.text("Image Pixel Size"));
    if (!(size > 0))
        size = metresIn(fields.text("Width")) / columns;
    if (!(size > 0) || std::abs(exact - size) < 0.01 * size)
        size = exact > 0 ? exact : metresIn(fields.text("Pixel Size")) * 1024 / columns;
    calibration.maker = "Zeiss";
    calibration.setPixelSize(size, size, "m");
    calibration.mayHaveDrawnBar = true;
    return true;
}

bool readGatanTags(const TiffFile& tiff, TiffCalibration& calibration) {
    // Other programs use these private numbers too, but for text.
    if (tiff.numbers(GatanStep).size() != 1 || !tiff.numbers(GatanUnit).empty())
        return false;
    const auto number = [&](std::uint32_t tag, double fallback) {
        const std::vector<double> values = tiff.numbers(tag);
        return values.size() == 1 && std::isnormal(values[0]) ? values[0] : fallback;
    };
    calibration.maker = "Gatan";
    std::uint32_t i = 0;
    for (Axis* axis : {&calibration.x, &calibration.y, &calibration.page}) {
        calibrateTiffAxis(*axis, std::abs(number(GatanStep + i, 0)), instrumentText(tiff.bytes(GatanUnit + i)),
                          number(GatanOrigin + i, 0));
        ++i;
    }
    if (TiffPageKind(tiff).samples == 1)
        calibration.values = {{{.scale = number(GatanValueScale, 1), .offset = number(GatanValueOffset, 0)}},
                              {instrumentText(tiff.bytes(GatanValueUnit)).toStdString()}};
    return true;
}

/// In nanometres, with the relativistic correction.
double electronWavelength(double volts) {
    return 1.226426 / std::sqrt(volts * (1 + 0.978476e-6 * volts));
}

/// The resolution is the camera's, so the magnification or the camera length completes it.
bool readJeolSightX(const TiffFile& tiff, TiffCalibration& calibration) {
    const std::string description = tiff.bytes(TIFFTAG_IMAGEDESCRIPTION);
    if (description.find("<TemReporter") == std::string::npos)
        return false;
    calibration.maker = "JEOL";
    const auto fields = TextFields::fromXml(instrumentText(description));
    const auto unit = tiff.tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    const double setting = fields.number("ImageFormingSystem/SelectorValue");
    if (fields.text("Eos/EosMode") != "eosTEM" || unit == RESUNIT_NONE || setting <= 0)
        return true;
    const auto take = [&](double perMetre, const char* resultUnit) {
        const double length = (unit == RESUNIT_INCH ? 0.0254 : 0.01) * perMetre;
        calibration.setPixelSize(tiffPixelSize(tiff, TIFFTAG_XRESOLUTION, length),
                                 tiffPixelSize(tiff, TIFFTAG_YRESOLUTION, length), resultUnit);
    };
    const QString mode = fields.text("ImageFormingSystem/ModeString");
    const double volts = fields.number("ElectronGun/AccelerationVoltage");
    const auto metres = unitFactor(fields.text("ImageFormingSystem/SelectorUnitString").toStdString(), "m");
    if (mode.contains("MAG"))
        take(1e9 / setting, "nm");
    else if (mode.contains("DIFF") && metres && volts > 0)
        take(1 / (setting * *metres * electronWavelength(volts)), "1/nm");
    return true;
}

/// The tag points at a list of blocks. The block of type 1 holds the pixel size, and the power of ten of its unit.
bool readOlympusSis(const TiffFile& tiff, const InputFile& file, TiffCalibration& calibration) {
    constexpr std::size_t headBytes = 60;
    const auto bytesAt = [&](double offset, Index count) {
        return offset > 0 && offset < double(file.size()) ? file.bytes(Index(offset), count) : std::string();
    };
    const std::vector<double> pointer = tiff.numbers(OlympusSisOffset);
    const std::string list = pointer.size() == 1 ? bytesAt(pointer[0], 4096) : tiff.bytes(OlympusSisOffset);
    if (!list.starts_with("SIS0") || list.size() < headBytes)
        return false;
    calibration.maker = "Olympus SIS";
    const std::size_t count = qFromLittleEndian<quint16>(&list[headBytes - 2]);
    for (std::size_t at = headBytes; at + 8 <= std::min(list.size(), headBytes + 8 * count); at += 8) {
        if (qFromLittleEndian<quint16>(&list[at]) != 1)
            continue;
        const std::string block = bytesAt(qFromLittleEndian<quint32>(&list[at + 4]), 28);
        if (block.size() < 28)
            continue;
        const int power = qFromLittleEndian<qint16>(&block[10]);
        const auto width = qFromLittleEndian<double>(&block[12]);
        // An uncalibrated picture has pixels of 1.
        if (power < 0 || (power == 0 && width < 1))
            calibration.setPixelSize(width * std::pow(10, power),
                                     qFromLittleEndian<double>(&block[20]) * std::pow(10, power), "m");
    }
    return true;
}

bool readTescanNotes(const QString& text, TiffCalibration& calibration) {
    const auto fields = TextFields::fromLines(text);
    if (!fields.has("PixelSizeX"))
        return false;
    calibration.maker = "Tescan";
    calibration.setPixelSize(fields.number("PixelSizeX"), fields.number("PixelSizeY"), "m");
    calibration.barRows = fields.count("ImageStripSize");
    return true;
}

/// Where `size` is "1280x960" or "1280 960". A page that is no taller may have its data bar drawn over it.
void readSemNotes(const TiffPageKind& page, QString size, double step, const char* unit, TiffCalibration& calibration) {
    size = size.replace('x', ' ').simplified();
    if (!keepsStatedWidth(page, size.section(' ', 0, 0).toUInt(), calibration))
        return;
    calibration.setPixelSize(step, step, unit);
    const Index rows = size.section(' ', 1, 1).toUInt();
    calibration.barRows = rows > 0 ? page.rows - rows : 0;
    calibration.mayHaveDrawnBar = calibration.barRows == 0;
}

bool readHitachiNotes(const QString& text, const TiffPageKind& page, TiffCalibration& calibration) {
    const auto fields = TextFields::fromLines(text);
    if (!fields.has("PixelSize") || !(text.contains("[SemImageFile]") || fields.has("Magnification")))
        return false;
    calibration.maker = "Hitachi";
    readSemNotes(page, fields.text("DataSize"), fields.number("PixelSize"), "nm", calibration);
    return true;
}

bool readJeolNotes(const QString& text, const TiffPageKind& page, TiffCalibration& calibration) {
    const auto fields = TextFields::fromLines(text, ' ');
    const double barPixels = fields.number("$$SM_MICRON_BAR");
    if (barPixels <= 0)
        return false;
    calibration.maker = "JEOL";
    readSemNotes(page, fields.text("$CM_FULL_SIZE"), metresIn(fields.text("$$SM_MICRON_MARKER")) / barPixels, "m",
                 calibration);
    return true;
}

QString microscopeNotesIn(const InputFile& notes) {
    return instrumentText(notes.bytes(0, microscopeNotesLimit));
}

} // namespace

std::optional<InputFile> microscopeNotesBeside(const InputFile& file) {
    std::string name = file.name();
    if (name.ends_with(".gz"))
        name.resize(name.size() - 3);
    const std::string stem = name.substr(0, name.rfind('.'));
    for (const char* ending : {".txt", ".TXT", "-tif.hdr"}) {
        std::optional<InputFile> notes = fileBeside(file, stem + ending);
        const QString text = notes ? microscopeNotesIn(*notes) : QString();
        if (text.contains("[SemImageFile]") || text.contains("$$SM_MICRON_BAR") ||
            (text.contains("[MAIN]") && text.contains("PixelSizeX")))
            return notes;
    }
    return std::nullopt;
}

bool readMicroscopeTags(const TiffFile& tiff, const InputFile& file, TiffCalibration& calibration) {
    // Tescan's text follows a thumbnail.
    const std::string tescan = tiff.bytes(TescanSettings);
    if (readFeiSettings(tiff, calibration) || readFeiXml(tiff, calibration) || readZeissSettings(tiff, calibration) ||
        readGatanTags(tiff, calibration) || readJeolSightX(tiff, calibration) ||
        readOlympusSis(tiff, file, calibration) ||
        readTescanNotes(QString::fromLatin1(tescan.data(), std::ssize(tescan)).replace(QChar(0), '\n'), calibration))
        return true;
    const TiffPageKind page(tiff);
    const std::optional<InputFile> notes = microscopeNotesBeside(file);
    const QString text = notes ? microscopeNotesIn(*notes) : instrumentText(tiff.bytes(WindowsComment));
    return readHitachiNotes(text, page, calibration) || readJeolNotes(text, page, calibration) ||
           readTescanNotes(text, calibration);
}

} // namespace fftx
