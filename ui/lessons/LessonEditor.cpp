#include "lessons/LessonEditor.h"

#include "controls/PlainText.h"
#include "documents/SettingWords.h"
#include "lessons/LessonPanel.h"
#include "lessons/PointedControl.h"

#include <QAction>
#include <QDockWidget>
#include <QLineEdit>
#include <QMainWindow>

#include <algorithm>

namespace fftx {
namespace {

bool showSameView(const LessonStep& first, const LessonStep& second) {
    return first.settings == second.settings && first.pinned == second.pinned && first.held == second.held &&
           first.page == second.page;
}

} // namespace

class LessonEditor::Edit : public QUndoCommand {
public:
    Edit(LessonEditor& editor, const QString& label, Lesson after, int index, bool isTyping)
        : QUndoCommand(label), m_editor(editor), m_before(editor.m_parts.player.lesson()), m_after(std::move(after)),
          m_indexBefore(editor.m_parts.player.index()), m_indexAfter(index), m_isTyping(isTyping) {}

    void redo() override { m_editor.show(m_after, m_indexAfter); }
    void undo() override { m_editor.show(m_before, m_indexBefore); }

    int id() const override { return m_isTyping ? 0 : -1; }
    bool mergeWith(const QUndoCommand* other) override {
        const auto* next = static_cast<const Edit*>(other);
        if (next->text() != text() || next->m_indexAfter != m_indexAfter)
            return false;
        m_after = next->m_after;
        return true;
    }

private:
    LessonEditor& m_editor;
    Lesson m_before;
    Lesson m_after;
    int m_indexBefore;
    int m_indexAfter;
    bool m_isTyping;
};

LessonEditor::LessonEditor(Parts parts)
    : m_parts(std::move(parts)), m_file(m_parts.workspace, m_parts.player, m_parts.window),
      m_recovery(m_parts.workspace), m_dock(std::make_unique<QDockWidget>(tr("Lesson editor"), &m_parts.window)) {
    m_dock->setObjectName("lesson-editor");
    m_dock->setFeatures(QDockWidget::DockWidgetClosable);
    m_parts.window.addDockWidget(Qt::RightDockWidgetArea, m_dock.get());
    m_dock->hide();
    constexpr int undoSteps = 200;
    m_history.setUndoLimit(undoSteps);

    LessonPlayer& player = m_parts.player;
    player.setGuard([this](const std::function<void()>& proceed) {
        finishTyping();
        m_file.settle([this, proceed] {
            m_dock->hide();
            m_history.clear();
            proceed();
            m_file.startAfresh();
            noteChange();
        });
    });
    connect(&player, &LessonPlayer::stepChanged, this, &LessonEditor::changed);
    connect(&m_file, &LessonFile::settled, this, &LessonEditor::noteChange);
    connect(&m_file, &LessonFile::superseded, this, [this](const Lesson& lesson, const QString& label) {
        change(label, lesson, std::min(m_parts.player.index(), static_cast<int>(lesson.steps.size()) - 1));
        noteChange();
    });
    connect(&m_recovery, &LessonRecovery::foundChanged, this, &LessonEditor::offerRecovery);
    addActions();
}

LessonEditor::~LessonEditor() {
    m_parts.player.setGuard([](const std::function<void()>& proceed) { proceed(); });
}

void LessonEditor::addActions() {
    const auto add = [this](const char* name, const QString& text, const QKeySequence& keys,
                            const std::function<void()>& action) {
        auto* added = m_actions.emplace_back(new QAction(text, &m_parts.window));
        added->setObjectName(name);
        added->setShortcut(keys);
        connect(added, &QAction::triggered, this, action);
        return added;
    };
    add("new-lesson", tr("Ne&w Lesson from This View"), {}, [this] { newLesson(); });
    QAction* edit = add("edit-lesson", tr("&Edit This Lesson"), {}, [this] { showPanel(); });
    add("add-step", tr("&Add This View as a Step"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, [this] { addStep(); });
    const std::array whileOpen{
        edit, add("save-lesson", tr("&Save Lesson"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(); }),
        add("save-lesson-as", tr("Save &Lesson As…"), {}, [this] { saveAs(); })};
    QAction* recover = add("recover-lesson", tr("Recover &Unsaved Lesson"), {}, [this] {
        if (const Lesson* found = m_recovery.found())
            startUnsaved(*found, true);
    });
    const auto enable = [this, whileOpen, recover] {
        for (QAction* action : whileOpen)
            action->setEnabled(m_parts.player.step() != nullptr);
        recover->setVisible(m_recovery.found() != nullptr);
    };
    connect(this, &LessonEditor::changed, this, enable);
    connect(&m_recovery, &LessonRecovery::foundChanged, this, enable);
    enable();
}

QWidget* LessonEditor::dock() const {
    return m_dock.get();
}

bool LessonEditor::isEditing() const {
    return !m_dock->isHidden() || m_file.isModified();
}

bool LessonEditor::mayQuit(const std::function<void()>& retry) {
    finishTyping();
    if (!m_file.isModified())
        return true;
    m_file.settle(retry);
    return false;
}

void LessonEditor::finishTyping() {
    if (auto* field = qobject_cast<QLineEdit*>(m_parts.window.focusWidget()); field && m_dock->isAncestorOf(field))
        emit field->editingFinished();
}

void LessonEditor::save() {
    settleView([this] { m_file.save(); });
}

void LessonEditor::saveAs() {
    settleView([this] { m_file.saveAs(); });
}

void LessonEditor::settleView(const std::function<void()>& then) {
    finishTyping();
    if (m_dock->isHidden() || !hasViewMoved())
        return then();
    const auto update = [this, then] {
        updateStep();
        then();
    };
    m_file.ask("lesson-view-moved", tr("The view has changed since it was made this step."),
               {{tr("Update the Step"), update}, {tr("Keep the Step as It Was"), then}});
}

void LessonEditor::offerRecovery() {
    Notices& notices = m_parts.workspace.notices();
    // The menu goes on offering it, where another message has the banner.
    if (!m_recovery.found() || notices.current().contains(Topic::Action))
        return;
    const Remedy recover{tr("Recover"), [this] { m_actions.last()->trigger(); }};
    const Remedy discard{tr("Discard"), [this, &notices] {
                             m_recovery.discardFound();
                             notices.clear(Topic::Action);
                         }};
    notices.post(
        Topic::Action,
        {Severity::Note,
         tr("The lesson “%1” had unsaved changes when FFT Explorer ended.").arg(toQt(m_recovery.found()->title)),
         {recover, discard}});
}

void LessonEditor::showPanel() {
    if (!m_panel) {
        m_dock->setWidget(m_panel = new LessonPanel(*this));
        m_parts.window.resizeDocks({m_dock.get()}, {m_panel->sizeHint().width()}, Qt::Horizontal);
    }
    // From here on, a built-in lesson is the author's copy.
    m_parts.player.replace(m_parts.player.lesson(), m_parts.player.index(), false);
    m_dock->show();
    emit changed();
    m_panel->setFocus();
}

CapturedStep LessonEditor::capture(const LessonStep& base) const {
    return stepFromView(m_parts.workspace, m_parts.frontPage(), base);
}

void LessonEditor::newLesson() {
    m_parts.workspace.attempt([this] {
        const CapturedStep first = capture({.settings = {.view = {.isPlain = true}}});
        finishTyping();
        m_file.settle([this, first] {
            startUnsaved({tr("Untitled lesson").toStdString(), {first.step}}, false);
            emit noted(first.losses.join(' '));
        });
    });
}

void LessonEditor::startUnsaved(const Lesson& lesson, bool wasRecovered) {
    m_file.settle([this, lesson, wasRecovered] {
        m_parts.workspace.notices().clear(Topic::Action);
        m_parts.player.open(lesson);
        m_file.startAfresh(false);
        if (wasRecovered)
            m_recovery.adoptFound();
        showPanel();
        noteChange();
    });
}

void LessonEditor::change(const QString& label, Lesson lesson, int index, bool isTyping) {
    if (lesson != m_parts.player.lesson())
        m_history.push(new Edit(*this, label, std::move(lesson), index, isTyping));
}

void LessonEditor::show(const Lesson& lesson, int index) {
    // New words must not undo what the author is trying with the sliders.
    m_parts.player.replace(lesson, index, !showSameView(lesson.steps.at(index), *m_parts.player.step()));
    emit noted({});
    noteChange();
}

void LessonEditor::noteChange() {
    m_file.isModified() ? m_recovery.keep(m_parts.player.lesson()) : m_recovery.forget();
    emit changed();
}

void LessonEditor::setTitle(const QString& title) {
    Lesson lesson = m_parts.player.lesson();
    lesson.title = (title.trimmed().isEmpty() ? tr("Untitled lesson") : title.trimmed()).toStdString();
    change(tr("Title"), std::move(lesson), m_parts.player.index(), true);
}

void LessonEditor::editStep(const QString& label, const std::function<void(LessonStep&)>& edit, bool isTyping) {
    if (!m_parts.player.step())
        return;
    Lesson lesson = m_parts.player.lesson();
    try {
        edit(lesson.steps.at(m_parts.player.index()));
    } catch (const Error& error) {
        emit noted(toQt(withoutFlags(error.what())));
        return;
    }
    change(label, std::move(lesson), m_parts.player.index(), isTyping);
}

void LessonEditor::addStep() {
    if (!m_parts.player.step())
        return newLesson();
    m_parts.workspace.attempt([this] {
        finishTyping();
        LessonStep base = *m_parts.player.step();
        base.text.clear();
        base.controls.clear();
        const CapturedStep added = capture(base);
        Lesson lesson = m_parts.player.lesson();
        const int index = m_parts.player.index() + 1;
        lesson.steps.insert(lesson.steps.begin() + index, added.step);
        change(tr("Add step"), std::move(lesson), index);
        showPanel();
        emit noted(added.losses.join(' '));
    });
}

void LessonEditor::updateStep() {
    std::optional<CapturedStep> captured;
    editStep(tr("Update step"), [&](LessonStep& step) { step = captured.emplace(capture(step)).step; });
    if (captured)
        emit noted(captured->losses.join(' '));
}

bool LessonEditor::hasViewMoved() const {
    try {
        const LessonStep* step = m_parts.player.step();
        return step && !showSameView(capture(*step).step, *step);
    } catch (const Error&) {
        return true;
    }
}

void LessonEditor::removeStep() {
    Lesson lesson = m_parts.player.lesson();
    if (lesson.steps.size() < 2)
        return;
    lesson.steps.erase(lesson.steps.begin() + m_parts.player.index());
    const int index = std::min(m_parts.player.index(), static_cast<int>(lesson.steps.size()) - 1);
    change(tr("Remove step"), std::move(lesson), index);
}

void LessonEditor::moveStep(int by) {
    Lesson lesson = m_parts.player.lesson();
    const int index = m_parts.player.index() + by;
    if (index < 0 || index >= std::ssize(lesson.steps))
        return;
    std::swap(lesson.steps[index], lesson.steps[index - by]);
    change(tr("Move step"), std::move(lesson), index);
}

void LessonEditor::addControl(const PointedControl& pointed) {
    const LessonControl& control = pointed.control;
    m_parts.workspace.edit(toQt(control.label), [&](Settings& settings) { settings = pointed.settings; });
    QStringList notes;
    editStep(tr("Add control"), [&](LessonStep& step) {
        const auto isSame = [&](const LessonControl& other) {
            return other.setting == control.setting && other.parameter == control.parameter &&
                   other.part == control.part && other.choices.empty() == control.choices.empty();
        };
        if (std::ranges::any_of(step.controls, isSame))
            throw Error(ErrorCode::Usage, "The step has that control already.");
        if (step.controls.size() >= mostLessonControls)
            throw Error(ErrorCode::Usage, "The step has no room for another control.");
        const bool isOfOtherSignal = step.settings.source.generator.name != pointed.settings.source.generator.name;
        const bool isOfOtherPage = step.page.starts_with("filter") != (m_parts.frontPage().name == "filter");
        if (isOfOtherSignal || isOfOtherPage || !fitsSettings(control, step.settings)) {
            const CapturedStep captured = capture(step);
            step = captured.step;
            notes = QStringList{tr("The step now shows this view, which the control belongs to.")} + captured.losses;
        }
        step.controls.push_back(control);
        control.tryOn(step.settings);
        holdPinAgainstControls(step);
    });
    if (!notes.isEmpty())
        emit noted(notes.join(' '));
}

void LessonEditor::setControl(std::size_t index, const LessonControl& control) {
    const auto edit = [&](LessonStep& step) {
        if (index >= step.controls.size())
            return;
        control.tryOn(step.settings);
        const LessonControl before = std::exchange(step.controls[index], control);
        if (before.minimum == control.minimum && before.maximum == control.maximum)
            return;
        // The step must start on a value that its slider can come back to.
        const double start = control.numberIn(step.settings).value_or(control.minimum);
        if (const double within = std::clamp(start, control.minimum, control.maximum); within != start) {
            Settings moved = step.settings;
            control.setNumber(moved, within);
            if (step.pinned)
                step.pinned = step.comparisonWith(moved);
            step.settings = moved;
        }
    };
    editStep(tr("Control %1").arg(index + 1), edit, true);
}

void LessonEditor::removeControl(std::size_t index) {
    editStep(tr("Remove control"), [index](LessonStep& step) {
        const std::string setting = step.controls.at(index).setting;
        std::erase(step.held, setting.empty() ? "generate" : setting);
        step.controls.erase(step.controls.begin() + static_cast<std::ptrdiff_t>(index));
        holdPinAgainstControls(step);
    });
}

} // namespace fftx
