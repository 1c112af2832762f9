#pragma once

#include "handout/Handout.h"

#include <QByteArray>

// Each gives the whole file, and adds its frames and warnings to the report.
namespace fftx {

QByteArray htmlHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report);
QByteArray pdfHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report);

} // namespace fftx
