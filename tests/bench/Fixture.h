#pragma once

#include <QCoreApplication>

namespace fftx {

/// An export of one peer case in the first format: three rows that are ok, and cuFFT's, which is not.
inline std::string benchFixturePath() {
    return QCoreApplication::applicationDirPath().toStdString() + "/../tests/bench/version-1.json";
}

} // namespace fftx
