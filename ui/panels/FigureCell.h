#pragma once

#include "panels/StripTexts.h"

namespace fftx {

/// A figure over its detail. The two labels are named "result-NAME" and "result-NAME-detail".
class FigureCell : public QWidget {
public:
    FigureCell(const QString& name, double scale);

    void showFigure(const StripFigure& figure, bool isFaded = false);
    /// Without it, the detail is in the tool tip.
    void showDetail(bool isShown) { m_detail->setVisible(isShown); }

private:
    TextLabel* m_value = new TextLabel;
    TextLabel* m_detail = new TextLabel(Tone::Muted);
};

} // namespace fftx
