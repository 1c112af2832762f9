#include "lessons/LessonBar.h"

#include "controls/SettingsForm.h"
#include "documents/GeneratorUnits.h"
#include "signal/Windows.h"
#include "theme/Theme.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace fftx {
namespace {

constexpr int nudgesAcrossSlider = 40;

QWidget* addLessonSlider(SettingsForm& form, const Workspace& workspace, const LessonControl& control) {
    auto* slider = form.addSlider(toQt(control.label),
                                  [control](Settings& settings, double value) { control.setNumber(settings, value); });
    const std::string tip = LessonBar::tr("Drag it, or type a number, and watch the plots.").toStdString();
    const ParameterInfo info{control.label, tip, control.minimum, control.minimum, control.maximum, control.isWhole};
    form.onRefresh([slider, control, info, &workspace] {
        const std::optional<double> value = control.numberIn(workspace.settings());
        // A lesson's text quotes the parameter's own numbers, unless the control names a unit.
        const ParameterUnit unit = unitOfParameter(workspace.settings(), control.parameter);
        slider->setUnit(unit.factor == 1 || !control.unit.empty() ? toQt(unit.name) : QString());
        slider->setEnabled(value.has_value());
        slider->setParameter(info, value.value_or(control.minimum));
    });
    return slider;
}

QWidget* addLessonChoice(SettingsForm& form, const LessonControl& control) {
    std::vector<Choice> choices;
    choices.reserve(control.choices.size());
    for (const auto& [title, value] : control.choices)
        choices.push_back({toQt(title), value});
    Binding binding(control.setting.c_str());
    // The plots have no window until one is named.
    if (control.setting == "window" && std::ranges::count(choices, unnamedWindow, &Choice::value) == 0)
        binding.get = [](const Settings& settings) {
            return settings.prepare.window == WindowSpec() ? "none" : formatWindow(settings.prepare.window);
        };
    return form.addChoice(binding, toQt(control.label), LessonBar::tr("Choose another, and watch the plots."), choices);
}

} // namespace

LessonBar::LessonBar(Workspace& workspace, LessonPlayer& player, QAction* present)
    : m_workspace(workspace), m_player(player), m_body(new QHBoxLayout) {
    setObjectName("lesson-bar");
    setAccessibleName(tr("Lesson"));
    m_title->setObjectName("lesson-title");
    m_title->setEmphasis(1.1, true);
    m_text->setObjectName("lesson-text");
    m_text->setTextFormat(Qt::RichText);
    m_text->setTextInteractionFlags(Qt::NoTextInteraction);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_body->setSpacing(18);
    m_body->addWidget(m_text, 2);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 6, 8, 8);
    layout->setSpacing(4);
    layout->addLayout(makeNavigation(present));
    layout->addLayout(m_body);

    connect(&player, &LessonPlayer::stepChanged, this, &LessonBar::showStep);
    // A number that was never entered would otherwise be, into the next step, as its field goes.
    connect(&player, &LessonPlayer::aboutToChangeStep, this, [this] {
        for (QLineEdit* field : findChildren<QLineEdit*>())
            field->setModified(false);
    });
    connect(&player, &LessonPlayer::replaced, this, &LessonBar::showStep);
    hide();
}

QLayout* LessonBar::makeNavigation(QAction* present) {
    auto* row = new QHBoxLayout;
    row->addWidget(m_title, 1);
    const auto addButton = [&](const char* name, const QString& text, const QString& tip,
                               const std::function<void()>& action) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        describeControl(button, text, tip);
        connect(button, &QToolButton::clicked, this, action);
        row->addWidget(button);
        return button;
    };
    m_back =
        addButton("lesson-back", tr("Back"), tr("The previous step (Alt+Left)."), [this] { m_player.advance(-1); });
    m_next = addButton("lesson-next", tr("Next"), tr("The next step (Alt+Right)."), [this] { m_player.advance(1); });
    addButton("lesson-reset", tr("Reset"), tr("Put this step back as it was."),
              [this] { m_player.showStep(m_player.index()); });
    auto* presentButton = new QToolButton;
    presentButton->setDefaultAction(present);
    row->addWidget(presentButton);
    addButton("lesson-close", tr("Close"), tr("Close the lesson, and return to what was here before it."),
              [this] { m_player.close(); });
    return row;
}

void LessonBar::showStep() {
    m_controls.clear();
    if (QWidget* old = std::exchange(m_form, nullptr)) {
        old->hide();
        old->deleteLater();
    }
    const LessonStep* step = m_player.step();
    setVisible(step != nullptr);
    if (!step)
        return;
    const int count = static_cast<int>(m_player.lesson().steps.size());
    m_title->setText(
        tr("%2 of %3: %1")
            .arg(toQt(m_player.lesson().title), QString::number(m_player.index() + 1), QString::number(count)));
    m_back->setEnabled(m_player.canAdvance(-1));
    m_next->setEnabled(m_player.canAdvance(1));
    const Lesson* following = m_player.neighbour(1);
    m_next->setText(following ? tr("Next Lesson") : tr("Next"));
    m_next->setToolTip(plainTip(tr("%1 (Alt+Right).").arg(following ? toQt(following->title) : tr("The next step"))));
    m_form = makeControls(*step);
    m_body->addWidget(m_form, 1, Qt::AlignTop);
    m_text->setText(toQt(lessonHtml(step->text)));
}

QWidget* LessonBar::makeControls(const LessonStep& step) {
    auto* form = new SettingsForm(m_workspace);
    QWidget* previous = findChild<QWidget*>("lesson-close");
    for (const LessonControl& control : step.controls) {
        QWidget* widget =
            control.choices.empty() ? addLessonSlider(*form, m_workspace, control) : addLessonChoice(*form, control);
        widget->setObjectName(QString("lesson-control-%1").arg(m_controls.size()));
        m_controls.push_back(widget);
    }
    // Controls made late would otherwise come last in the window's tab order.
    form->setParent(this);
    for (QWidget* widget : m_controls)
        setTabOrder(std::exchange(previous, widget), widget);
    return form;
}

void LessonBar::nudgeControl(std::size_t index, int direction) {
    if (index >= m_controls.size() || !m_controls[index]->isEnabled())
        return;
    if (auto* slider = m_controls[index]->findChild<SideSlider*>()) {
        const int stride = std::max(1, (slider->maximum() - slider->minimum()) / nudgesAcrossSlider);
        slider->setValue(slider->value() + direction * stride);
    } else if (auto* list = qobject_cast<ChoiceBox*>(m_controls[index])) {
        const int entry = (list->currentIndex() + direction + list->count()) % list->count();
        emit list->chosen(list->itemData(entry).toString().toStdString());
    }
}

void LessonBar::paintEvent(QPaintEvent*) {
    QColor colour = currentTheme().accent;
    QPainter painter(this);
    painter.fillRect(QRect(0, 0, 4, height()), colour);
    colour.setAlphaF(0.08F);
    painter.fillRect(rect(), colour);
}

} // namespace fftx
