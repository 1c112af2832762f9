#pragma once

#include "canvas/PictureThread.h"
#include "canvas/PlotCanvas.h"

namespace fftx {

/// Plots that share a zoom, and the making of their pictures. That happens on a background thread and the newest
/// request wins, so no call here waits for data. What does not follow from arrays in this process must be supplied.
class PlotBoard : public QWidget {
    Q_OBJECT

public:
    /// What to ask a pipeline, and the pictures that wait for its answers.
    struct Need {
        std::vector<Question> questions;
        std::vector<PictureOrder> orders;
    };

    ~PlotBoard() override;

    /// All that has not been answered at this grade or better.
    Need need(Grade grade) const;
    /// The plots may have moved on meanwhile: the pictures still show, which keeps a drag live, but never over newer
    /// ones. Returns false if all were too late.
    bool supply(const Need& need, const std::vector<Frame>& frames, Grade grade);
    /// Makes all of it needed again.
    void forgetAnswers();

    /// True once every plot shows its latest plan and zoom.
    bool isSettled(Grade least = Grade::Final) const;

    const Zoom& zoom() const { return m_zoom; }
    void setZoom(const Zoom& zoom);
    /// While any holder is left, ranges of values widen but never narrow, so that a change is seen against a still
    /// scale.
    [[nodiscard]] std::shared_ptr<void> holdRanges();

signals:
    /// Plain text, never markup; empty when the cursor leaves the data.
    void readoutChanged(const QString& text);
    /// need() has something new: for a picture, or only for the cursor.
    void needed(bool isForPicture);
    /// isSettled() has become true.
    void settled();

protected:
    explicit PlotBoard(QWidget* parent);

    PlotSurroundings surroundings() {
        return {m_renderer, m_zoom, m_overlays, [this](const Question& asked) { return lookUp(asked); }};
    }
    /// Takes a canvas that was made with surroundings().
    void adopt(PlotCanvas* canvas);
    /// To be called after giving canvases plans or places. Those without a plan are left out.
    void orderPictures();
    /// Places the canvases.
    virtual void arrange() = 0;

    bool event(QEvent* event) override;

    Zoom m_zoom;
    PlotOverlays m_overlays;

private:
    struct Tile {
        /// The board owns it.
        PlotCanvas* canvas = nullptr;
        /// What it should show, and the questions in that which only a pipeline can answer.
        PictureOrder wanted;
        std::vector<Question> questions;
        /// The latest order that went to the thread.
        std::pair<std::uint64_t, Grade> ordered;
        std::uint64_t orderedTicket = 0;
        std::uint64_t shownTicket = 0;
    };

    std::optional<Frame> lookUp(const Question& question);
    /// With what is known so far.
    PictureOrder orderFor(const Tile& tile) const;
    void place(PictureOrder order);
    void receive(std::size_t plot, std::uint64_t ticket, const PicturePointer& picture);
    void dropUnusedAnswers();

    PlotRenderer m_renderer;
    std::vector<Tile> m_tiles;
    /// The newest first.
    std::vector<KnownAnswer> m_known;
    std::vector<Question> m_cursorQuestions;
    bool m_hasPutOffPictures = false;
    int m_rangeHolds = 0;
    /// Last, so that it stops before the rest is destroyed.
    PictureThread m_thread;
};

} // namespace fftx
