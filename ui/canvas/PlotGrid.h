#pragma once

#include "canvas/PlotBoard.h"
#include "canvas/PlotSets.h"
#include "paint/Figure.h"

namespace fftx {

/// A row of the table of peaks, as plain text. The channel is empty if the data has none.
struct PeakRow {
    QString frequency;
    QString period;
    QString level;
    QString channel;
    QString angle;

    bool operator==(const PeakRow&) const = default;
};

/// All the plots of one result.
class PlotGrid : public PlotBoard {
    Q_OBJECT

public:
    explicit PlotGrid(QWidget* parent = nullptr) : PlotBoard(parent) {}

    /// Keeps the zoom if shape and axes are as before. Call it again as more arrays arrive. While `arraysFollow`, the
    /// plots leave out the peaks, which would hold up the picture.
    void setResult(const Result& result, bool arraysFollow = false);
    /// The same with setPinned(), so that no picture pairs new with old.
    void setResult(const Result& result, bool arraysFollow, std::vector<PinnedTrace> pinned);
    /// Shows no plots until the next result.
    void clear();
    void setView(const ViewSettings& view);
    /// Overlays or subtracts other results' magnitudes.
    void setPinned(std::vector<PinnedTrace> pinned);

    /// The plots that suit the result, and those of them that the view settings show.
    std::vector<PlotKind> availablePlots() const;
    const std::vector<PlotKind>& shownPlots() const { return m_shown.all; }
    const std::vector<PlotKind>& largePlots() const { return m_shown.large; }
    /// Null while there is no result.
    const Scene* scene() const { return m_scene ? &*m_scene : nullptr; }
    /// Null unless it is on show.
    PlanPointer planOf(PlotKind kind) const;
    /// These edit the view: the plots as the user sees them, with this one in focus, or with it shown or hidden.
    void bringIntoFocus(PlotKind kind);
    void togglePlot(PlotKind kind);
    /// Gives one plot the whole grid; unset shows them all again.
    void setMaximised(std::optional<PlotKind> kind);
    std::optional<PlotKind> maximised() const { return m_maximised; }
    void resetZoom() { setZoom({}); }

    /// Earlier overlays get the first claim on a drag.
    void addOverlay(std::unique_ptr<PlotOverlay> overlay) { m_overlays.push_back(std::move(overlay)); }

    std::vector<AxisSlider> sliders() const { return m_sliders; }
    /// The peaks that the magnitude plot has found, strongest first.
    std::vector<PeakRow> peaks() const { return m_peaks; }
    /// The places on that plot of those that lie in the slice on show.
    std::vector<QPointF> peakPlaces() const;
    /// Closes in on one of them, in its own slice; or, if the view is already there, shows everything again.
    void goToPeak(std::size_t rank);
    /// Whether those are of the previous result, until the arrays of this one arrive.
    bool awaitsFindings() const { return m_arraysFollow; }
    const std::vector<GaugeReading>& readings() const { return m_readings; }
    /// The grid takes the widget, and gives it a place below the small plots while its size hint is not empty.
    void setFindingsPanel(QWidget* panel);
    /// To be called when that hint changes.
    void placeFindings() { arrange(); }

    /// What is on screen, zoom included, for export: one plot, or all that are shown.
    Figure figure(std::optional<PlotKind> only = {}) const;

signals:
    /// The user changed the view on a plot: hid it, or dragged the colour range. The grid already shows the change.
    void viewEdited(const fftx::ViewSettings& view);
    /// The user dragged a range or region on the input: the new `PrepareSettings::slice`. Empty selects everything.
    void sliceSelected(const std::vector<fftx::Slice>& slice);
    /// The same, while the drag goes on.
    void sliceDragged(const std::vector<fftx::Slice>& slice);
    void slidersChanged();
    /// The peaks or the readings.
    void findingsChanged();
    /// The scene or the plots on show may be others.
    void replanned();
    /// From a plot's context menu; unset means all plots.
    void saveRequested(std::optional<fftx::PlotKind> kind);
    void copyRequested(std::optional<fftx::PlotKind> kind);
    void curvesRequested(fftx::PlotKind kind);

protected:
    void arrange() override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<PlotKind> visiblePlots() const;
    PicturePointer magnitudePicture() const;
    void replan();
    void showPlans(const std::vector<PlanPointer>& plans, const std::vector<AxisSlider>& sliders);
    PlotCanvas* makeCanvas(PlotKind kind);
    void showFindings(const Picture* picture);
    void editView(const ViewSettings& edited);
    /// The range of levels is a setting, so that it can be undone and saved; other ranges stay in the zoom.
    void adoptColourRange(const PlotPlan& plan);

    std::optional<Result> m_result;
    bool m_arraysFollow = false;
    std::vector<PinnedTrace> m_pinned;
    ViewSettings m_view;
    std::optional<PlotKind> m_maximised;

    std::optional<Scene> m_scene;
    ShownPlots m_shown;
    std::vector<PlanPointer> m_plans;
    std::vector<QRect> m_tilePlaces;
    std::vector<AxisSlider> m_sliders;
    std::vector<PeakRow> m_peaks;
    std::vector<GaugeReading> m_readings;
    QWidget* m_findingsPanel = nullptr;
    std::map<PlotKind, PlotCanvas*> m_canvases;
};

} // namespace fftx
