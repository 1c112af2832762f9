#include "shell/Presenting.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QScreen>

namespace fftx {
namespace {

/// The screen's height over that of the type: about what a slide has.
constexpr double typeHeightsOnScreen = 40;

} // namespace

Presenting::Presenting(Parts parts, QAction& toggle) : m_parts(std::move(parts)), m_toggle(toggle) {
    connect(&toggle, &QAction::toggled, this, [this](bool isOn) { isOn ? enter() : leave(); });
    connect(&m_parts.player, &LessonPlayer::stepChanged, this, &Presenting::showResultStrip);
    connect(&m_parts.player, &LessonPlayer::stepChanged, this, [this] {
        if (QWidget* focused = m_parts.window.focusWidget(); focused && m_toggle.isChecked())
            focused->clearFocus();
    });
    connect(&m_parts.live, &LiveSession::changed, this, &Presenting::showResultStrip);
}

Presenting::~Presenting() {
    m_toggle.setChecked(false);
}

void Presenting::enter() {
    QMainWindow& window = m_parts.window;
    // First, so that the size to come back to is not one that the large type forced.
    window.setWindowState(window.windowState() | Qt::WindowFullScreen);
    for (QWidget* widget : m_parts.clutter) {
        if (!widget->isHidden())
            m_hidden.push_back(widget);
        widget->hide();
    }
    // A hidden menu bar would take its shortcuts with it.
    window.menuWidget()->setMaximumHeight(0);
    showResultStrip();
    m_parts.appearance.setLeastTypePixels(window.screen()->size().height() / typeHeightsOnScreen);
    qApp->installEventFilter(this);
}

void Presenting::leave() {
    QMainWindow& window = m_parts.window;
    qApp->removeEventFilter(this);
    m_parts.appearance.setLeastTypePixels(0);
    window.menuWidget()->setMaximumHeight(QWIDGETSIZE_MAX);
    for (QWidget* widget : std::exchange(m_hidden, {}))
        widget->show();
    showResultStrip();
    window.setWindowState(window.windowState() & ~Qt::WindowFullScreen);
}

void Presenting::showResultStrip() {
    const LessonStep* step = m_parts.player.step();
    m_parts.resultStrip.setVisible(!m_parts.live.isShown() &&
                                   (!m_toggle.isChecked() || (step && step->showsMeasurements)));
    if (step && step->showsMeasurements)
        m_parts.resultStrip.setUnfolded(true);
}

std::function<void()> Presenting::actionFor(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape)
        return [this] { m_toggle.setChecked(false); };
    LessonPlayer& player = m_parts.player;
    if (!player.step())
        return {};
    const std::size_t control = key.modifiers().testFlag(Qt::ShiftModifier) ? 1 : 0;
    switch (key.key()) {
    // Presenters' remote controls send the page keys.
    case Qt::Key_PageDown:
    case Qt::Key_Right: return [&player] { player.advance(1); };
    case Qt::Key_PageUp:
    case Qt::Key_Left: return [&player] { player.advance(-1); };
    case Qt::Key_Up: return [this, control] { m_parts.lessonBar.nudgeControl(control, 1); };
    case Qt::Key_Down: return [this, control] { m_parts.lessonBar.nudgeControl(control, -1); };
    default: return {};
    }
}

bool Presenting::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    auto* target = qobject_cast<QWidget*>(watched);
    if (!target || target->window() != &m_parts.window)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    // Once a value has been entered, the arrows are the lesson's again.
    if ((key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) && event->type() == QEvent::KeyPress &&
        qobject_cast<QLineEdit*>(target))
        QMetaObject::invokeMethod(target, &QWidget::clearFocus, Qt::QueuedConnection);
    const bool movesTextCursor =
        (key.key() == Qt::Key_Left || key.key() == Qt::Key_Right) && target->testAttribute(Qt::WA_InputMethodEnabled);
    const std::function<void()> action = actionFor(key);
    if (!action || movesTextCursor)
        return false;
    // Accepting the override keeps the key from any shortcut, and brings it back as a press.
    event->accept();
    if (event->type() == QEvent::KeyPress)
        action();
    return true;
}

} // namespace fftx
