#pragma once

#include "paint/Drawing.h"
#include "paint/FigureDressing.h"

class QPaintDevice;

namespace fftx {

/// Throws if a panel does not suit the result.
std::vector<PlanPointer> plansOfFigure(const Figure& figure);

/// Reads every bin. Throws if the array is not on the host yet.
Frame exactFrame(const PlotSource& source, const FrameRequest& request);

/// A figure that has been laid out and whose pictures have been made. Making one reads the data, while painting is
/// quick. Any thread may do either.
class FigurePage {
public:
    struct Panel {
        QPoint corner;
        PlotGeometry geometry;
        Picture picture;
    };

    /// `scale` is the pixels that pictures get for each unit of the layout. Throws Error.
    FigurePage(const Figure& figure, const FigureStyle& style, double scale);
    /// Of `look`, only the font, the scale bars and the letters count. Beside plots `inFocus`, the others are small.
    FigurePage(const std::vector<PlanPointer>& plans, const Zoom& zoom, const std::string& title,
               const FigureStyle& style, double scale, const Answerer& answer, const FigureSettings& look = {},
               const std::vector<PlotKind>& inFocus = {});

    /// The pixels of the style's size in one unit of the layout.
    static double unitSize(const FigureStyle& style);

    /// `scale` is the device's pixels in one unit.
    void paint(QPaintDevice& device, double scale, bool isVector) const;
    /// Refers to this page, which must have been made at the unitSize() of the style that it is drawn in.
    Drawing drawing() const;

    /// Widens the range of values that `zoom` holds for each panel to cover this page's.
    void addRangesTo(Zoom& zoom) const;

    /// In units of the layout.
    QSizeF size() const { return m_size; }
    const PlotText& title() const { return m_title; }
    const std::vector<Panel>& panels() const { return m_panels; }
    /// Of a page that was made from a Figure.
    const std::vector<EditableText>& texts() const { return m_texts; }

private:
    void compose(const std::vector<PlanPointer>& plans, const Zoom& zoom, const std::string& title,
                 std::vector<PlotDressing> dressings, double scale, const Answerer& answer,
                 const std::vector<PlotKind>& inFocus = {});

    bool m_isDark;
    QSizeF m_size;
    QString m_family;
    PlotText m_title;
    std::vector<EditableText> m_texts;
    std::vector<Panel> m_panels;
};

} // namespace fftx
