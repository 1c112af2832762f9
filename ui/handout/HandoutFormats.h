#pragma once

#include "handout/Handout.h"

#include <QByteArray>

namespace fftx {

/// Where a lesson stands in its course. Only a built-in lesson has a number, and one that follows it.
struct CourseWords {
    /// "Lesson 13: Leakage", or the title alone.
    std::string name;
    /// Above the title: its number and its chapter.
    std::string heading;
    /// After the last step; may be empty.
    std::string next;
};

CourseWords courseWordsOf(const Lesson& lesson);

// Each gives the whole file, and adds its frames and warnings to the report.
QByteArray htmlHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report);
QByteArray pdfHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report);

} // namespace fftx
