#pragma once

#include <QWidget>

class QHBoxLayout;
class QMenu;
class QMenuBar;
class QToolButton;

namespace fftx {

/// The menus, the tool bar and the hardware in one line, which leaves the height of a small screen to the plots.
/// Where it is narrow, the buttons drop their texts.
class TopBar : public QWidget {
public:
    TopBar();

    QMenuBar& menus() const { return *m_menus; }

    /// An empty `text` shows only the icon. The name is the button's object name.
    QToolButton* addButton(const QString& name, const QString& text, QAction* action);
    QToolButton* addButton(const QString& name, const QString& text, QMenu* menu, const QString& tip);
    void addSeparator();
    /// At the far end.
    void addTrailing(QWidget* widget);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QToolButton* makeButton(const QString& name, const QString& text);
    void fitTexts();

    QMenuBar* m_menus;
    QHBoxLayout* m_tools;
    QHBoxLayout* m_line;
    QList<QToolButton*> m_titled;
};

} // namespace fftx
