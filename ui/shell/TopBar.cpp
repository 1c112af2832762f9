#include "shell/TopBar.h"

#include "controls/PlainText.h"
#include "theme/Theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QPainter>
#include <QToolButton>

namespace fftx {
namespace {

class ToolSeparator : public QWidget {
public:
    ToolSeparator() { setFixedWidth(11); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter(this).fillRect(width() / 2, 5, 1, height() - 10, currentTheme().hairline());
    }
};

} // namespace

TopBar::TopBar() : m_menus(new QMenuBar), m_tools(new QHBoxLayout), m_line(new QHBoxLayout(this)) {
    setObjectName("top-bar");
    m_menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_line->setContentsMargins(4, 4, 6, 5);
    m_line->setSpacing(4);
    m_line->setSizeConstraint(QLayout::SetNoConstraint);
    m_tools->setSpacing(1);
    m_line->addWidget(m_menus, 0, Qt::AlignVCenter);
    m_line->addLayout(m_tools);
    m_line->addStretch();
}

QToolButton* TopBar::makeButton(const QString& name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    m_tools->addWidget(button);
    if (!text.isEmpty())
        m_titled.append(button);
    return button;
}

QToolButton* TopBar::addButton(const QString& name, const QString& text, QAction* action) {
    QToolButton* button = makeButton(name, text);
    button->setIcon(action->icon());
    connect(button, &QToolButton::clicked, action, &QAction::trigger);
    // Not as its default action, whose text it would take.
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setAccessibleName(action->iconText());
        const bool hasOwnTip = action->toolTip() != action->iconText();
        button->setToolTip(hasOwnTip ? action->toolTip()
                                     : plainTip(QString("%1 (%2)").arg(
                                           action->iconText(), action->shortcut().toString(QKeySequence::NativeText))));
    };
    connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

QToolButton* TopBar::addButton(const QString& name, const QString& text, QMenu* menu, const QString& tip) {
    QToolButton* button = makeButton(name, text);
    button->setIcon(menu->icon());
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    describeControl(button, text, tip);
    return button;
}

void TopBar::addSeparator() {
    m_tools->addWidget(new ToolSeparator);
}

void TopBar::addTrailing(QWidget* widget) {
    m_line->addWidget(widget);
}

void TopBar::fitTexts() {
    const int side = fontMetrics().height() + 3;
    for (QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly))
        button->setIconSize({side, side});
    if (m_titled.isEmpty())
        return;
    // A generous guess, so that texts which have just come back always fit.
    int needed = m_line->sizeHint().width();
    for (const QToolButton* button : m_titled) {
        if (button->toolButtonStyle() == Qt::ToolButtonIconOnly)
            needed += fontMetrics().horizontalAdvance(button->text() + "   ") + 6;
    }
    for (QToolButton* button : m_titled)
        button->setToolButtonStyle(needed <= width() ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
}

bool TopBar::event(QEvent* event) {
    const bool isHandled = QWidget::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        fitTexts();
    return isHandled;
}

void TopBar::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(0, height() - 1, width(), 1, currentTheme().hairline());
}

} // namespace fftx
