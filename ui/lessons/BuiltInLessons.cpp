#include "lessons/BuiltInLessons.h"

#include <QDir>

namespace fftx {

const std::vector<Lesson>& builtInLessons() {
    static const std::vector<Lesson> lessons = [] {
        std::vector<Lesson> all;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
            all.push_back(readLesson(file.filePath().toStdString()));
        return all;
    }();
    return lessons;
}

} // namespace fftx
