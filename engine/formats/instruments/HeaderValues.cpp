#include "formats/instruments/HeaderValues.h"

#include "core/Text.h"

#include <QStringDecoder>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fftx {

std::optional<double> numberInField(std::string_view field) {
    std::string text(trimmed(field.substr(0, field.find('\0'))));
    std::ranges::replace(text, ',', '.');
    double number = 0;
    const char* last = text.data() + text.size();
    const auto [end, status] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
    return status == std::errc() && end == last && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<Index> wholeNumberIn(std::optional<double> number, Index least, Index most) {
    if (!number || *number < double(least) || *number > double(most) || *number != std::floor(*number))
        return std::nullopt;
    return Index(*number);
}

std::string textInField(std::string_view field) {
    field = field.substr(0, field.find('\0'));
    const QByteArrayView bytes(field.data(), std::ssize(field));
    QStringDecoder utf8(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = utf8(bytes);
    if (utf8.hasError())
        text = QString::fromLatin1(bytes);
    text.removeIf([](QChar letter) { return letter.category() == QChar::Other_Control; });
    return text.trimmed().toStdString();
}

} // namespace fftx
