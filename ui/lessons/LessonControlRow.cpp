#include "lessons/LessonControlRow.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "settings/SettingFields.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace fftx {

LessonControlRow::LessonControlRow(int index)
    : m_label(new QLineEdit), m_range(new QWidget), m_minimum(new QLineEdit), m_maximum(new QLineEdit),
      m_choices(new QPushButton) {
    auto* remove = new QToolButton;
    remove->setText("×");
    remove->setAutoRaise(true);
    const auto describe = [index](QWidget* part, const char* name, const QString& title, const QString& tip) {
        part->setObjectName(QString("control-%1-%2").arg(name).arg(index));
        describeControl(part, title, tip);
    };
    describe(m_label, "label", tr("Label"), tr("What the class reads beside the control."));
    describe(m_minimum, "from", tr("From"), tr("The slider's left end."));
    describe(m_maximum, "to", tr("To"), tr("The slider's right end."));
    describe(m_choices, "choices", tr("Choices"), tr("Which of the list's entries the class is offered."));
    describe(remove, "remove", tr("Remove the control"), tr("Takes this control out of the step."));

    auto* range = new QHBoxLayout(m_range);
    range->setContentsMargins(0, 0, 0, 0);
    range->setSpacing(3);
    range->addWidget(m_minimum, 1);
    range->addWidget(new QLabel(tr("to")));
    range->addWidget(m_maximum, 1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_label, m_range, m_choices}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(part, part == m_label ? 4 : 5);
    }
    layout->addWidget(remove);

    m_choices->setMenu(new QMenu(m_choices));
    connect(m_choices->menu(), &QMenu::aboutToShow, this, &LessonControlRow::fillChoices);
    connect(m_label, &QLineEdit::textEdited, this, [this](const QString& text) {
        LessonControl control = m_control;
        control.label = text.trimmed().toStdString();
        if (!control.label.empty())
            emit edited(control);
    });
    connect(m_label, &QLineEdit::editingFinished, this, [this] { m_label->setText(toQt(m_control.label)); });
    for (QLineEdit* end : {m_minimum, m_maximum})
        connect(end, &QLineEdit::editingFinished, this, &LessonControlRow::takeRange);
    connect(remove, &QToolButton::clicked, this, &LessonControlRow::removed);
}

void LessonControlRow::showControl(const LessonControl& control, const Settings& start) {
    const auto isOffered = [this](const auto& choice) { return std::ranges::count(m_offered, choice) > 0; };
    if (control.setting != m_control.setting || !std::ranges::all_of(control.choices, isOffered))
        m_offered = control.choices;
    const auto show = [](QLineEdit* field, const QString& text) {
        field->setText(text);
        field->setCursorPosition(0);
    };
    if (control.label != m_label->text().trimmed().toStdString())
        show(m_label, toQt(control.label));
    show(m_minimum, QString::number(control.minimum, 'g', 12));
    show(m_maximum, QString::number(control.maximum, 'g', 12));
    m_control = control;
    m_startChoice = control.choices.empty() ? "" : settingField(control.setting).get(start);
    m_range->setVisible(control.choices.empty());
    m_choices->setVisible(!control.choices.empty());
    m_choices->setText(tr("%1 choices").arg(control.choices.size()));
}

void LessonControlRow::takeRange() {
    if (!m_minimum->isModified() && !m_maximum->isModified())
        return;
    LessonControl control = m_control;
    try {
        control.minimum = parseNumber(m_minimum->text().replace(',', '.').toStdString());
        control.maximum = parseNumber(m_maximum->text().replace(',', '.').toStdString());
    } catch (const Error& error) {
        emit refused(toQt(error.problem()));
        return;
    }
    // The numbers stay as typed, since the other end may be about to follow.
    if (control.minimum < control.maximum)
        emit edited(control);
    else
        emit refused(tr("A slider runs from a lower number to a higher one."));
}

void LessonControlRow::fillChoices() {
    QMenu& menu = *m_choices->menu();
    menu.clear();
    for (const auto& choice : m_offered) {
        const bool isOn = std::ranges::count(m_control.choices, choice) > 0;
        QAction* entry = menu.addAction(withoutMnemonic(toQt(choice.first)), this, [this, choice, isOn] {
            LessonControl control = m_control;
            control.choices = m_offered;
            std::erase_if(control.choices, [&](const auto& other) {
                return other == choice ? isOn : std::ranges::count(m_control.choices, other) == 0;
            });
            emit edited(control);
        });
        entry->setCheckable(true);
        entry->setChecked(isOn);
        entry->setEnabled(!isOn || (choice.second != m_startChoice && m_control.choices.size() > 2));
    }
}

} // namespace fftx
