#include "formats/Paths.h"

#include <QDir>

#include <filesystem>

namespace fftx {

QString pathToText(const std::string& path) {
    QString text;
    for (std::size_t at = 0; at < path.size();) {
        const char32_t first = static_cast<unsigned char>(path[at]);
        const std::string character = path.substr(at, first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4);
        const char32_t escaped = escapedByteBase + first;
        text += isUtf8(character) ? QString::fromStdString(character) : QString::fromUcs4(&escaped, 1);
        at += isUtf8(character) ? character.size() : 1;
    }
    return text;
}

std::string pathFromText(const QString& text) {
    std::string path;
    for (const char32_t code : text.toStdU32String()) {
        if (code >= escapedByteBase + 0x80 && code <= escapedByteBase + 0xFF)
            path += char(code - escapedByteBase);
        else
            path += QString::fromUcs4(&code, 1).toStdString();
    }
    return path;
}

bool isUtf8(const std::string& path) {
    return QString::fromStdString(path).toStdString() == path;
}

std::string absolutePathOf(const std::string& path) {
    std::error_code ignored;
    return pathFromText(QDir::cleanPath(pathToText(std::filesystem::absolute(path, ignored).string())));
}

} // namespace fftx
