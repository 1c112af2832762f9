#include "controls/FoldingSection.h"

#include "theme/Theme.h"

#include <QAbstractButton>
#include <QPainter>
#include <QVBoxLayout>

namespace fftx {

class FoldingSection::Header : public QAbstractButton {
public:
    explicit Header(const QString& title) {
        setText(title);
        setAccessibleName(title);
        setToolTip(FoldingSection::tr("Fold or unfold this section. Folded, it shows what is set inside."));
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return {0, fontMetrics().height() * 9 / 5}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = currentTheme();
        QPainter painter(this);
        painter.setPen(theme.hairline());
        painter.drawLine(rect().topLeft(), rect().topRight());

        const int unit = fontMetrics().height();
        const QColor ink = hasFocus() ? theme.accent : theme.text;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(unit * 0.9, height() / 2.0 + 0.5);
        painter.rotate(isChecked() ? 90 : 0);
        painter.scale(unit, unit);
        painter.setPen(QPen(hasFocus() ? ink : theme.mutedText, 0.1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-0.11, -0.22}, {0.11, 0}, {-0.11, 0.22}}));
        painter.restore();

        QFont titleFont = font();
        titleFont.setWeight(QFont::DemiBold);
        titleFont.setUnderline(hasFocus());
        QRect area = rect().adjusted(unit * 8 / 5, 1, -unit / 2, 0);
        painter.setFont(titleFont);
        painter.setPen(ink);
        painter.drawText(area, Qt::AlignVCenter, text());
        if (isChecked())
            return;

        area.setLeft(area.left() + QFontMetrics(titleFont).horizontalAdvance(text()) + unit);
        painter.setFont(font());
        painter.setPen(theme.accent);
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight,
                         fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, area.width()));
    }
};

FoldingSection::FoldingSection(const QString& title, QWidget* content, QWidget* parent)
    : QWidget(parent), m_header(new Header(title)) {
    auto* body = new QWidget;
    auto* bodyLayout = new QVBoxLayout(body);
    bodyLayout->setContentsMargins(12, 0, 3, 9);
    bodyLayout->addWidget(content);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_header);
    layout->addWidget(body);
    body->hide();

    connect(m_header, &QAbstractButton::toggled, body, &QWidget::setVisible);
    connect(m_header, &QAbstractButton::toggled, this, &FoldingSection::toggled);
}

QString FoldingSection::title() const {
    return m_header->text();
}

bool FoldingSection::isOpen() const {
    return m_header->isChecked();
}

void FoldingSection::setOpen(bool isOpen) {
    m_header->setChecked(isOpen);
}

void FoldingSection::setSummary(const QString& summary) {
    if (summary == m_header->accessibleDescription())
        return;
    m_header->setAccessibleDescription(summary);
    m_header->update();
}

} // namespace fftx
