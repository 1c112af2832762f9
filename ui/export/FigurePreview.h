#pragma once

#include "paint/FigureDressing.h"
#include "state/Lane.h"

#include <QWidget>

namespace fftx {

/// A figure scaled to fit, laid out exactly as it will be saved. It is made in the background; the newest wins.
class FigurePreview : public QWidget {
    Q_OBJECT

public:
    FigurePreview();

    /// A bare spectrum ignores the style.
    void setFigure(const Figure& figure, const FigureStyle& style, bool isBare);
    const QImage& image() const { return m_image; }
    /// Those of the latest figure that could be made.
    const std::vector<EditableText>& texts() const { return m_texts; }
    bool isCurrent() const { return !m_lane.isBusy() && !m_isStale; }

signals:
    /// `problem` is empty if the figure can be made; `note` then says what a bare spectrum's pixels hold.
    void made(const QString& problem, const QString& note);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    std::optional<Figure> m_figure;
    FigureStyle m_style;
    bool m_isBare = false;
    bool m_isStale = false;
    QImage m_image;
    std::vector<EditableText> m_texts;
    Lane m_lane;
};

} // namespace fftx
