#pragma once

#include "canvas/PlotOverlay.h"
#include "paint/PlotRenderer.h"

#include <QWidget>

namespace fftx {

/// What the plots of one board share.
struct PlotSurroundings {
    PlotRenderer& renderer;
    Zoom& zoom;
    const PlotOverlays& overlays;
    Lookup lookUp;
};

/// One plot on screen: it shows pictures, and turns the mouse and keyboard into changes of a zoom that it shares.
class PlotCanvas : public QWidget {
    Q_OBJECT

public:
    PlotCanvas(const PlotSurroundings& surroundings, QWidget* parent);

    /// The plot to show next. The old picture stays until one of this plan arrives.
    void setPlan(PlanPointer plan);
    const PlanPointer& plan() const { return m_plan; }
    void setPicture(PicturePointer picture);
    const PicturePointer& picture() const { return m_picture; }
    void setImageScales(ImageScales scales);
    /// A small plot stands beside the one in focus, and a click asks for that place.
    void setSmall(bool isSmall);
    /// Rings a place.
    void pointAt(std::optional<QPointF> place);

    /// What a picture of the plan should cover now.
    Viewport wantedViewport() const;
    /// The layout of the picture on show, which must exist, and the widget's pixels in one of its units.
    PlotGeometry shownGeometry() const;
    double unitSize() const;
    bool isZoomed() const;
    void resetZoom();
    /// Reads the values under the cursor anew, if it is here.
    void readAgain();

signals:
    void pictureChanged();
    /// What the cursor asked before is of no more use.
    void readingBegun();
    void zoomChanged();
    /// The user has finished changing the range of colours, which the zoom holds under the plan's value key.
    void colourRangeEdited();
    void readoutChanged(const QString& text);
    /// An overlay has something new to draw on the input plot.
    void overlayChanged();
    /// In the plan's places; a trace's has no meaningful height. It is sent all through a drag, and at its end.
    void regionSelected(const fftx::PlotPlan& plan, const QRectF& region, bool isFinal);
    void selectionCleared();
    void maximiseToggled();
    void focusRequested();

protected:
    bool hasData() const { return m_picture && m_picture->message.empty(); }
    bool isSmall() const { return m_isSmall; }
    /// Moves the cursor, in units.
    void readAt(QPointF point);

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Gesture { Pan, ZoomBox, Select, MoveSelection, ColourRange, Overlay };
    struct Drag {
        Gesture gesture;
        PlanPointer plan;
        /// The layout when the button went down, and points in its units.
        PlotGeometry plot;
        QPointF start;
        QPointF end;
        PlotOverlay* overlay = nullptr;
        bool hasSelected = false;
    };

    /// Laying out measures text, and a drag would have it done many times for each movement of the mouse.
    const PlotGeometry& geometryOf(const PlotPlan& plan) const;
    /// The drag that would start where the event is; unset outside the data and the colour bar.
    std::optional<Drag> dragFor(const QMouseEvent& event) const;
    Qt::CursorShape cursorFor(const Drag& drag) const;
    /// The box being dragged. One that is nearly flat spans the plot's height.
    QRectF draggedBox(const Drag& drag) const;

    void select(Drag& drag, bool isFinal);
    void updateReadout();

    PlotRenderer& m_renderer;
    Zoom& m_zoom;
    const PlotOverlays& m_overlays;
    Lookup m_lookUp;
    /// Of the plan and the picture's plan, for as long as the rest that a layout depends on stays the same.
    mutable std::map<const PlotPlan*, PlotGeometry> m_layouts;
    mutable std::tuple<Zoom, QSize, double, double, ImageScales> m_layoutKey;
    PlanPointer m_plan;
    PicturePointer m_picture;
    ImageScales m_imageScales = ImageScales::Shown;
    bool m_isSmall = false;
    std::optional<QPointF> m_pointedPlace;
    /// Where the left button went down, in pixels.
    std::optional<QPointF> m_pressed;
    std::optional<Drag> m_drag;
    /// The cursor in units, and the place of the bin that it reads.
    std::optional<QPointF> m_cursor;
    std::optional<QPointF> m_readPlace;
    bool m_hasKeyboardUser = false;
};

} // namespace fftx
