#include "shell/KeyList.h"

#include <QMenuBar>
#include <QSet>

namespace fftx {
namespace {

using KeyRows = std::vector<std::pair<QString, QString>>;

QString keySection(const QString& title, const KeyRows& rows) {
    QString text;
    for (const auto& [keys, meaning] : rows)
        text += "  " + keys.leftJustified(20) + meaning + '\n';
    return text.isEmpty() ? text : title + '\n' + text + '\n';
}

void collectShortcuts(const QMenu& menu, QSet<const QAction*>& seen, KeyRows& rows) {
    for (const QAction* action : menu.actions()) {
        if (const QMenu* inner = action->menu())
            collectShortcuts(*inner, seen, rows);
        else if (!action->shortcut().isEmpty() && !seen.contains(action))
            rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText), action->iconText());
        seen.insert(action);
    }
}

} // namespace

QString keyList(const QMenuBar& menus) {
    QString text;
    QSet<const QAction*> seen;
    for (const QAction* title : menus.actions()) {
        KeyRows rows;
        collectShortcuts(*title->menu(), seen, rows);
        text += keySection(title->iconText(), rows);
    }
    const auto row = [](const char* keys, const char* meaning) {
        return std::pair(QMenuBar::tr(keys), QMenuBar::tr(meaning));
    };
    return text +
           keySection(QMenuBar::tr("On a plot"),
                      {row("Wheel, + and -", "Zoom"), row("Ctrl+drag", "Zoom to a box"),
                       row("Drag, arrow keys", "Pan, once zoomed"),
                       row("Drag on the input", "Select a range or region (with Shift, once zoomed)"),
                       row("Drag the colour bar", "Change the range"), row("Home or 0", "Show everything"),
                       row("Click, Enter", "Bring a small plot into focus"),
                       row("Enter", "Maximise a large plot, or restore it"),
                       row("Right button", "Hide, save or copy the plot")}) +
           keySection(QMenuBar::tr("While presenting"),
                      {row("Right, Page Down", "Next step"), row("Left, Page Up", "Previous step"),
                       row("Up, Down", "Work the step's first control; with Shift, its second"),
                       row("Esc", "Stop presenting")});
}

} // namespace fftx
