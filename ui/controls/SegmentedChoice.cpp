#include "controls/SegmentedChoice.h"

#include "controls/PlainText.h"
#include "theme/Theme.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace fftx {

SegmentedChoice::SegmentedChoice() {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->setSpacing(0);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QToolButton* SegmentedChoice::addSegment(const QString& name, const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    describeControl(button, text, tip);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    layout()->addWidget(button);
    connect(button, &QToolButton::clicked, this, [this, index = static_cast<int>(m_segments.size())] {
        setCurrent(m_current);
        emit chosen(index);
    });
    m_segments.append(button);
    return button;
}

void SegmentedChoice::setCurrent(int index) {
    m_current = index;
    for (int i = 0; i < m_segments.size(); ++i)
        m_segments[i]->setChecked(i == index);
}

void SegmentedChoice::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().hairline());
    painter.setBrush(currentTheme().base);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
}

} // namespace fftx
