#include "canvas/PictureThread.h"

#include "analysis/FrameCache.h"

namespace fftx {
namespace {

std::vector<Array> readyArraysOf(const std::vector<PlanPointer>& plans) {
    std::vector<Array> arrays;
    for (const PlanPointer& plan : plans) {
        for (const Layer& layer : plan->layers) {
            for (const PlotSource* source : {&layer.source, layer.bins ? &*layer.bins : &layer.source}) {
                if (const Array* array = source->array ? source->array->peek() : nullptr)
                    arrays.push_back(*array);
            }
        }
    }
    return arrays;
}

Picture fulfilOrder(const PictureThread::Order& order, FrameCache& cache) {
    const auto frameOf = [&](const PlotSource& source, const FrameRequest& request) {
        if (source.array)
            return cache.frame(source.array->get(), request);
        const Frame* given = source.stage ? findGivenFrame(order.givenFrames, {*source.stage, request}) : nullptr;
        if (!given)
            throw Error(ErrorCode::Usage, "The data has not arrived yet.");
        return *given;
    };
    try {
        Picture picture = makePicture(order.plan, order.viewport, frameOf, order.leastRange);
        // The cursor needs these to tell round-off and levels, and cannot wait for them.
        if (order.plan->strongest)
            order.plan->strongest->get();
        if (order.plan->binScale)
            order.plan->binScale->get();
        return picture;
    } catch (const std::bad_alloc&) {
        return {order.plan, order.viewport, "There is not enough memory for this plot."};
    } catch (const std::exception& error) {
        return {order.plan, order.viewport, error.what()};
    }
}

} // namespace

const Frame* findGivenFrame(const GivenFrames& frames, const StageRequest& request) {
    const auto found = std::ranges::find(frames, request, &GivenFrames::value_type::first);
    return found == frames.end() ? nullptr : &found->second;
}

PictureThread::PictureThread(std::function<void(const PicturePointer&)> deliver)
    : m_deliver(std::move(deliver)), m_thread([this](const std::stop_token& stop) { work(stop); }) {}

void PictureThread::order(Order order) {
    const std::lock_guard lock(m_mutex);
    const auto waiting =
        std::ranges::find(m_orders, order.plan->kind, [](const Order& other) { return other.plan->kind; });
    if (waiting == m_orders.end())
        m_orders.push_back(std::move(order));
    else
        *waiting = std::move(order);
    m_wake.notify_one();
}

void PictureThread::setPlans(std::vector<PlanPointer> plans) {
    const std::lock_guard lock(m_mutex);
    // Orders that stay keep their turn; otherwise a stream of results would redraw only the first plot.
    std::erase_if(m_orders, [&](const Order& order) {
        return std::ranges::none_of(plans, [&](const PlanPointer& plan) { return plan->kind == order.plan->kind; });
    });
    m_newPlans = std::move(plans);
    m_wake.notify_one();
}

void PictureThread::work(const std::stop_token& stop) {
    FrameCache cache;
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, stop, [&] { return m_newPlans || !m_orders.empty(); }) && !stop.stop_requested()) {
        const auto plans = std::exchange(m_newPlans, std::nullopt);
        std::optional<Order> order;
        if (!m_orders.empty()) {
            order = std::move(m_orders.front());
            m_orders.pop_front();
        }
        lock.unlock();
        if (plans)
            cache.keepOnly(readyArraysOf(*plans));
        if (order)
            m_deliver(std::make_shared<const Picture>(fulfilOrder(*order, cache)));
        order.reset();
        lock.lock();
    }
}

} // namespace fftx
