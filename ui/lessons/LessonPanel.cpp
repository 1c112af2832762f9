#include "lessons/LessonPanel.h"

#include "canvas/PlotBoard.h"
#include "controls/PlainText.h"
#include "lessons/ControlPointer.h"
#include "lessons/LessonControlRow.h"
#include "lessons/LessonEditor.h"
#include "lessons/LessonTextEdit.h"
#include "lessons/PointedControl.h"
#include "theme/Icons.h"

#include <QAction>
#include <QCheckBox>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace fftx {
namespace {

template <class Button>
Button* addEditorButton(QLayout* line, const char* name, const QString& text, const QString& tip,
                        const std::function<void()>& action) {
    auto* button = new Button;
    button->setObjectName(name);
    button->setText(text);
    describeControl(button, text, tip);
    QObject::connect(button, &Button::clicked, button, action);
    line->addWidget(button);
    return button;
}

QHBoxLayout* editorHeading(const QString& title) {
    auto* label = new TextLabel;
    label->setText(title);
    label->setEmphasis(1, true);
    auto* line = new QHBoxLayout;
    line->setSpacing(2);
    line->addWidget(label, 1);
    return line;
}

QToolButton* toolButtonOf(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "-button");
    button->setAccessibleName(action->text());
    button->setAutoRaise(true);
    return button;
}

} // namespace

LessonPanel::LessonPanel(LessonEditor& editor)
    : m_editor(editor), m_title(new QLineEdit), m_pointer(new ControlPointer(editor.parts().sideBar)),
      m_note(TextLabel::wrapping()), m_viewCheck(std::chrono::milliseconds(300), [this] { showWhetherViewMoved(); }) {
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    m_title->setObjectName("editor-title");
    describeControl(m_title, tr("Title"), tr("The lesson's title."));
    connect(m_title, &QLineEdit::textEdited, &editor, &LessonEditor::setTitle);
    m_note->setObjectName("editor-note");
    m_note->hide();

    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(8, 4, 8, 6);
    layout->setSpacing(4);
    auto* title = new QHBoxLayout;
    title->addWidget(new QLabel(tr("Title")));
    title->addWidget(m_title, 1);
    for (const bool isUndo : {true, false}) {
        QAction* action = isUndo ? editor.history().createUndoAction(this) : editor.history().createRedoAction(this);
        action->setObjectName(isUndo ? "editor-undo" : "editor-redo");
        action->setIcon(iconOf(isUndo ? Icon::Undo : Icon::Redo));
        title->addWidget(toolButtonOf(action));
    }
    layout->addLayout(title);
    layout->addLayout(makeSteps(), 1);
    layout->addLayout(makeText(), 1);
    layout->addLayout(makeControls());
    layout->addWidget(m_note);
    layout->addLayout(makeSaving());
    setWidget(column);
    setFocusProxy(m_text);

    connect(&editor, &LessonEditor::changed, this, &LessonPanel::showLesson);
    connect(&editor, &LessonEditor::noted, this, &LessonPanel::showNote);
    const auto checkView = [this] { m_viewCheck.start(); };
    Workspace& workspace = editor.parts().workspace;
    connect(&workspace, &Workspace::refreshed, this, checkView);
    connect(&workspace.pin(), &Pins::changed, this, checkView);
    for (const PlotBoard* board : editor.parts().window.findChildren<PlotBoard*>())
        connect(board, &PlotBoard::settled, this, checkView);
}

LessonPanel::~LessonPanel() {
    delete m_pointer;
}

QSize LessonPanel::sizeHint() const {
    return {fontMetrics().horizontalAdvance('0') * 36, 0};
}

QLayout* LessonPanel::makeSteps() {
    QHBoxLayout* heading = editorHeading(tr("Steps"));
    m_up = addEditorButton<QToolButton>(heading, "step-up", tr("Up"), tr("Moves this step earlier."),
                                        [this] { m_editor.moveStep(-1); });
    m_down = addEditorButton<QToolButton>(heading, "step-down", tr("Down"), tr("Moves this step later."),
                                          [this] { m_editor.moveStep(1); });
    m_remove = addEditorButton<QToolButton>(heading, "step-remove", tr("Remove"),
                                            tr("Removes this step. The arrow beside the title brings it back."),
                                            [this] { m_editor.removeStep(); });

    m_steps = new QListWidget;
    m_steps->setObjectName("editor-steps");
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_steps->setMinimumHeight(4 * fontMetrics().height());
    connect(m_steps, &QListWidget::currentRowChanged, this, [this](int row) {
        if (LessonPlayer& player = m_editor.parts().player; row != player.index())
            player.showStep(row);
    });

    auto* buttons = new QHBoxLayout;
    addEditorButton<QPushButton>(buttons, "step-add", tr("Add This View"),
                                 tr("Adds what the window shows as a step after this one (Ctrl+Shift+A)."),
                                 [this] { m_editor.addStep(); });
    addEditorButton<QPushButton>(buttons, "step-update", tr("Update Step"),
                                 tr("Makes this step show what the window shows now. Its text stays."),
                                 [this] { m_editor.updateStep(); });
    m_moved = new TextLabel(Tone::Muted);
    m_moved->setObjectName("editor-moved");

    auto* layout = new QVBoxLayout;
    layout->addLayout(heading);
    layout->addWidget(m_steps, 1);
    layout->addLayout(buttons);
    layout->addWidget(m_moved);
    return layout;
}

QLayout* LessonPanel::makeText() {
    m_text = new LessonTextEdit;
    m_text->setObjectName("editor-text");
    m_text->setAccessibleName(tr("The step's text"));
    m_text->setPlaceholderText(tr("Two or three sentences: what to look at, and what to try."));
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_text->setMinimumHeight(5 * fontMetrics().height());
    connect(m_text, &LessonTextEdit::edited, this, [this] {
        m_shownText.second = m_text->markup();
        m_editor.editStep(
            tr("Text"), [this](LessonStep& step) { step.text = m_shownText.second; }, true);
    });

    QHBoxLayout* heading = editorHeading(tr("Text"));
    for (QAction* action : m_text->formatActions()) {
        QToolButton* button = toolButtonOf(action);
        // Only these two are set, so that the size still follows the application's.
        QFont sample;
        sample.setBold(action->data() == "b");
        sample.setItalic(action->data() == "i");
        button->setFont(sample);
        heading->addWidget(button);
    }
    auto* layout = new QVBoxLayout;
    layout->addLayout(heading);
    layout->addWidget(m_text, 1);
    return layout;
}

QLayout* LessonPanel::makeControls() {
    auto* layout = new QVBoxLayout;
    layout->addLayout(editorHeading(tr("Controls for the class")));
    for (std::size_t index = 0; index < mostLessonControls; ++index) {
        auto* row = m_rows.emplace_back(new LessonControlRow(static_cast<int>(index)));
        connect(row, &LessonControlRow::edited, this, [this, index](const LessonControl& control) {
            showNote({});
            m_editor.setControl(index, control);
        });
        connect(row, &LessonControlRow::removed, this, [this, index] { m_editor.removeControl(index); });
        connect(row, &LessonControlRow::refused, this, &LessonPanel::showNote);
        layout->addWidget(row);
    }
    m_point = addEditorButton<QPushButton>(layout, "control-point", tr("Point at a Control…"),
                                           tr("Then click a slider, list or switch in the side bar."), [] {});
    m_point->setCheckable(true);
    connect(m_point, &QPushButton::toggled, this, [this](bool isOn) {
        if (isOn)
            emit m_editor.wantsSideBar();
        m_pointer->setVisible(isOn);
        showNote(isOn ? tr("Click an outlined control in the side bar. Esc cancels.") : QString());
        m_note->setTone(Tone::Normal);
    });
    connect(m_pointer, &ControlPointer::cancelled, this, [this] { m_point->setChecked(false); });
    connect(m_pointer, &ControlPointer::pointed, this, &LessonPanel::takePointed);

    m_measurements = addEditorButton<QCheckBox>(
        layout, "step-measurements", tr("Present the time and error"),
        tr("Keeps the line of measurements on screen while this step is presented."), [this] {
            m_editor.editStep(tr("Time and error"),
                              [this](LessonStep& step) { step.showsMeasurements = m_measurements->isChecked(); });
        });
    return layout;
}

QLayout* LessonPanel::makeSaving() {
    m_state = new TextLabel(Tone::Muted);
    m_state->setObjectName("editor-state");
    auto* line = new QHBoxLayout;
    line->addWidget(m_state, 1);
    addEditorButton<QToolButton>(line, "editor-save", tr("Save"), tr("Saves the lesson (Ctrl+Shift+S)."),
                                 [this] { m_editor.save(); });
    addEditorButton<QToolButton>(line, "editor-save-as", tr("Save As…"), tr("Saves it under another name."),
                                 [this] { m_editor.saveAs(); });
    return line;
}

void LessonPanel::takePointed(QWidget* control) {
    if (!control)
        return showNote(tr("That cannot be a lesson's control. Click one that is outlined."));
    try {
        const PointedControl pointed = lessonControlFor(*control, m_editor.parts().workspace.settings());
        m_point->setChecked(false);
        m_editor.addControl(pointed);
    } catch (const Error& error) {
        showNote(QString::fromUtf8(error.what()));
    }
}

void LessonPanel::showNote(const QString& text) {
    m_note->setText(text);
    m_note->setTone(Tone::Warning);
    m_note->setVisible(!text.isEmpty());
}

void LessonPanel::showLesson() {
    const LessonPlayer& player = m_editor.parts().player;
    widget()->setEnabled(player.step() != nullptr);
    if (!player.step())
        return;
    const Lesson& lesson = player.lesson();
    const QString title = toQt(lesson.title);
    const bool isBeingRetyped = m_title->hasFocus() && m_title->text().trimmed().isEmpty();
    if (title != m_title->text().trimmed() && !isBeingRetyped) {
        m_title->setText(title);
        m_title->setCursorPosition(0);
    }

    // The items are kept, as one of them may be in the middle of a click.
    const QSignalBlocker blocker(m_steps);
    const auto count = static_cast<int>(lesson.steps.size());
    while (m_steps->count() > count)
        delete m_steps->takeItem(count);
    for (int row = 0; row < count; ++row) {
        if (row == m_steps->count())
            m_steps->addItem(QString());
        constexpr int mostCharacters = 120;
        const QString text = toQt(lessonPlainText(lesson.steps[row].text)).left(mostCharacters).simplified();
        m_steps->item(row)->setText(QString("%1. %2").arg(row + 1).arg(text.isEmpty() ? tr("(no text yet)") : text));
    }
    m_steps->setCurrentRow(player.index());
    m_up->setEnabled(player.index() > 0);
    m_down->setEnabled(player.index() + 1 < count);
    m_remove->setEnabled(count > 1);
    showStep();
}

void LessonPanel::showStep() {
    const LessonPlayer& player = m_editor.parts().player;
    const LessonStep& step = *player.step();
    if (const std::pair text{player.index(), step.text}; std::exchange(m_shownText, text) != text) {
        m_text->setMarkup(step.text);
        showNote({});
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        m_rows[index]->setVisible(index < step.controls.size());
        if (index < step.controls.size())
            m_rows[index]->showControl(step.controls[index], step.settings);
    }
    m_point->setVisible(step.controls.size() < mostLessonControls);
    m_point->setChecked(false);
    m_measurements->setChecked(step.showsMeasurements);

    const bool isModified = m_editor.file().isModified();
    m_state->setText(isModified                ? tr("Not saved")
                     : player.path().isEmpty() ? tr("A copy")
                                               : QFileInfo(player.path()).fileName());
    m_state->setTone(isModified ? Tone::Warning : Tone::Muted);
    m_viewCheck.start();
}

void LessonPanel::showWhetherViewMoved() {
    m_moved->setText(isVisible() && m_editor.hasViewMoved() ? tr("Update Step keeps the changed view.") : QString());
}

bool LessonPanel::event(QEvent* event) {
    if (event->type() == QEvent::Hide && m_point)
        m_point->setChecked(false);
    // In here, the usual key saves the lesson and not a project.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save))
        return QScrollArea::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress)
        m_editor.save();
    return true;
}

} // namespace fftx
