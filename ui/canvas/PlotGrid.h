#pragma once

#include "paint/Figure.h"
#include "scene/PlotPlan.h"

#include <QWidget>

namespace fftx {

class PlotOverlay;

/// A row of the table of peaks, as plain text. The channel is empty if the data has none.
struct PeakRow {
    QString frequency;
    QString period;
    QString level;
    QString channel;

    bool operator==(const PeakRow&) const = default;
};

/// All the plots of one result. Frames are computed on a background thread and the newest request wins, so no call
/// here waits for the data.
class PlotGrid : public QWidget {
    Q_OBJECT

public:
    explicit PlotGrid(QWidget* parent = nullptr);
    ~PlotGrid() override;

    /// Keeps the zoom if shape and axes are as before. Call it again as more arrays arrive; a plot whose array is
    /// still null keeps its last picture, except the error plot, which says that it is waiting.
    void setResult(const Result& result);
    void setView(const ViewSettings& view);
    /// Overlays or subtracts another result's magnitudes.
    void setPinned(const std::optional<Result>& pinned);

    /// The plots that suit the result, and those of them that the view settings show.
    std::vector<PlotKind> availablePlots() const;
    std::vector<PlotKind> shownPlots() const;
    /// Gives one plot the whole grid; unset shows them all again.
    void setMaximised(std::optional<PlotKind> kind);
    std::optional<PlotKind> maximised() const;
    void resetZoom();

    /// Earlier overlays get the first claim on a drag.
    void addOverlay(std::unique_ptr<PlotOverlay> overlay);
    /// While any holder is left, ranges of values widen but never narrow, so that a change is seen against a still
    /// scale.
    [[nodiscard]] std::shared_ptr<void> holdRanges();
    /// Restores the zoom of a figure(), once the result that it belongs to is set.
    void setZoom(const Zoom& zoom);

    std::vector<AxisSlider> sliders() const;
    /// The peaks that the magnitude plot has found, strongest first.
    std::vector<PeakRow> peaks() const;

    /// What is on screen, zoom included, for export: one plot, or all that are shown.
    Figure figure(std::optional<PlotKind> only = {}) const;

    /// The frames that would fill the plots whose host arrays are still null, for Pipeline::frame().
    std::vector<StageRequest> wantedFrames() const;
    /// Shows one of them. A frame that is no longer wanted is ignored.
    void showFrame(const StageRequest& wanted, const Frame& frame);

    /// True once every plot shows the latest result, view and zoom.
    bool isSettled() const;

signals:
    /// Plain text, never markup; empty when the cursor leaves the data.
    void readoutChanged(const QString& text);
    /// The user changed the view on a plot: hid it, or dragged the colour range. The grid already shows the change.
    void viewEdited(const fftx::ViewSettings& view);
    /// The user dragged a range or region on the input: the new `PrepareSettings::slice`. Empty selects everything.
    void sliceSelected(const std::vector<fftx::Slice>& slice);
    /// The same, while the drag goes on.
    void sliceDragged(const std::vector<fftx::Slice>& slice);
    void slidersChanged();
    void peaksChanged();
    /// From a plot's context menu; unset means all plots.
    void saveRequested(std::optional<fftx::PlotKind> kind);
    void copyRequested(std::optional<fftx::PlotKind> kind);
    /// isSettled() has become true.
    void settled();

protected:
    bool event(QEvent* event) override;

private:
    class Implementation;
    std::unique_ptr<Implementation> m_implementation;
};

} // namespace fftx
