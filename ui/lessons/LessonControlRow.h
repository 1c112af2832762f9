#pragma once

#include "documents/Lesson.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace fftx {

/// Edits one control of a step: its label, and its range or which choices it offers.
class LessonControlRow : public QWidget {
    Q_OBJECT

public:
    /// `index` goes into the names of its parts.
    explicit LessonControlRow(int index);

    /// `start` are the step's settings.
    void showControl(const LessonControl& control, const Settings& start);

signals:
    void edited(const fftx::LessonControl& control);
    void removed();
    void refused(const QString& why);

private:
    void takeRange();
    void fillChoices();

    LessonControl m_control;
    /// With those that were taken off the list, so that they can be put back.
    std::vector<std::pair<std::string, std::string>> m_offered;
    std::string m_startChoice;
    QLineEdit* m_label;
    QWidget* m_range;
    QLineEdit* m_minimum;
    QLineEdit* m_maximum;
    QPushButton* m_choices;
};

} // namespace fftx
