#pragma once

#include <QString>

#include <string>

// A path in a std::string is the system's own bytes, which need not be UTF-8. Qt and JSON hold only text.
namespace fftx {

/// A byte that is not UTF-8 becomes this character plus its value, at the end of Unicode's last private plane.
inline constexpr char32_t escapedByteBase = 0x10FE00;

/// Text from which pathFromText() gets the very same bytes. Qt cannot open it if it holds an escaped byte.
QString pathToText(const std::string& path);
std::string pathFromText(const QString& text);

bool isUtf8(const std::string& path);

/// From the root, without "." or "..". Links are not followed.
std::string absolutePathOf(const std::string& path);

} // namespace fftx
