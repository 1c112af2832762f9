#include "panels/FigureCell.h"

#include <QVBoxLayout>

namespace fftx {

FigureCell::FigureCell(const QString& name, double scale) {
    m_value->setObjectName("result-" + name);
    m_value->setEmphasis(scale, scale > 1);
    m_detail->setObjectName("result-" + name + "-detail");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_value);
    layout->addWidget(m_detail);
}

void FigureCell::showFigure(const StripFigure& figure, bool isFaded) {
    m_value->setText(figure.value);
    m_value->setTone(isFaded ? Tone::Muted : figure.tone);
    m_detail->setText(figure.detail);
    m_detail->setTone(isFaded ? Tone::Muted : figure.detailTone);
    const QString tip = plainTip(m_detail->isHidden() ? figure.detail + '\n' + figure.tip : figure.tip);
    m_value->setToolTip(tip);
    m_detail->setToolTip(tip);
}

} // namespace fftx
