#pragma once

#include "documents/Lesson.h"

#include <QByteArray>

namespace fftx {

inline QByteArray handoutLessonOf(const QByteArray& steps, const QByteArray& title = "Test") {
    return R"({"format": "fft-explorer lesson", "version": 2, "title": ")" + title + R"(",
               "settings": {"shape": 64, "generate": "tone:frequency=4", "view": "magnitude", "linear": true},
               "steps": [)" +
           steps + "]}";
}

inline Lesson lessonOfSteps(const QByteArray& steps) {
    return parseLesson(handoutLessonOf(steps).toStdString(), "");
}

} // namespace fftx
