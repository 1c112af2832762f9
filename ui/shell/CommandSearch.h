#pragma once

#include <QDialog>

class QLineEdit;
class QMenuBar;
class QTreeWidget;

namespace fftx {

/// Something that the user can do or set.
struct SearchEntry {
    QString title;
    /// Its menu or section, and its shortcut.
    QString place;
    /// Further words that find it.
    QString help;
    /// Empty while it cannot be used.
    std::function<void()> run;
};

std::vector<SearchEntry> entriesOfMenus(const QMenuBar& menus);
/// Each control below `root`, and each choice that it lists. `reveal` brings a control into view.
std::vector<SearchEntry> entriesOfControls(const QWidget& root, const std::function<void(QWidget*)>& reveal);

/// A field that finds an entry by any of its words, and runs it on Enter.
class CommandSearch : public QDialog {
    Q_OBJECT

public:
    CommandSearch(std::vector<SearchEntry> entries, QWidget* window);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches();
    void runCurrent();

    std::vector<SearchEntry> m_entries;
    QLineEdit* m_field;
    QTreeWidget* m_list;
};

} // namespace fftx
