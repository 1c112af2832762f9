#pragma once

#include "canvas/PlotGrid.h"
#include "scene/Picture.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace fftx {

/// Frames that the pipeline made for stages that have not reached the host.
using GivenFrames = std::vector<std::pair<StageRequest, Frame>>;

const Frame* findGivenFrame(const GivenFrames& frames, const StageRequest& request);

/// Makes pictures in the background. Each plot has at most one order waiting: a newer one takes its place.
class PictureThread {
public:
    struct Order {
        PlanPointer plan;
        Viewport viewport;
        GivenFrames givenFrames;
        std::optional<Interval> leastRange;
    };

    /// `deliver` is called on the background thread. A picture that could not be made holds the reason.
    explicit PictureThread(std::function<void(const PicturePointer&)> deliver);

    void order(Order order);
    /// Names the plans on show. What was cached for any other array is let go.
    void setPlans(std::vector<PlanPointer> plans);

private:
    void work(const std::stop_token& stop);

    std::function<void(const PicturePointer&)> m_deliver;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<Order> m_orders;
    std::optional<std::vector<PlanPointer>> m_newPlans;
    /// Last, so that it stops before the rest is destroyed.
    std::jthread m_thread;
};

} // namespace fftx
