#include "canvas/PictureThread.h"

namespace fftx {

const KnownAnswer* findAnswer(const std::vector<KnownAnswer>& answers, const Question& question) {
    const auto found = std::ranges::find_if(answers, [&](const KnownAnswer& known) {
        return known.question.request == question.request && known.question.product == question.product;
    });
    return found == answers.end() ? nullptr : &*found;
}

PictureThread::PictureThread(Deliver deliver)
    : m_deliver(std::move(deliver)), m_thread([this](const std::stop_token& stop) { work(stop); }) {}

std::uint64_t PictureThread::order(PictureOrder order) {
    const std::lock_guard lock(m_mutex);
    // An order keeps the turn of the one that it replaces; otherwise a stream of results would redraw only one plot.
    const auto waiting = std::ranges::find(m_orders, order.plot, [](const auto& other) { return other.first.plot; });
    (waiting == m_orders.end() ? m_orders.emplace_back() : *waiting) = {std::move(order), ++m_tickets};
    m_wake.notify_one();
    return m_tickets;
}

void PictureThread::keepOnly(std::vector<Product> products) {
    const std::lock_guard lock(m_mutex);
    m_shown = std::move(products);
    m_wake.notify_one();
}

Picture PictureThread::fulfil(const PictureOrder& order) {
    const auto answer = [&](const Question& question) {
        const KnownAnswer* given = findAnswer(order.given, question);
        return given ? given->frame : question.product.isReread() ? Frame() : m_store.answer(question);
    };
    try {
        Picture picture = makePicture(order.plan, order.viewport, answer, order.leastRange, order.previous);
        // The cursor needs this to tell round-off, and cannot wait for it.
        if (const auto& strongest = order.plan->strongest; strongest && !strongest->job())
            m_store.answer({*strongest});
        return picture;
    } catch (const std::bad_alloc&) {
        return {order.plan, order.viewport, "There is not enough memory for this plot."};
    } catch (const std::exception& error) {
        return {order.plan, order.viewport, error.what()};
    }
}

void PictureThread::work(const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, stop, [&] { return m_shown || !m_orders.empty(); }) && !stop.stop_requested()) {
        auto shown = std::exchange(m_shown, std::nullopt);
        std::pair<PictureOrder, std::uint64_t> next;
        if (!m_orders.empty()) {
            next = std::move(m_orders.front());
            m_orders.pop_front();
        }
        lock.unlock();
        if (shown)
            m_store.keepOnly(*shown);
        if (next.first.plan)
            m_deliver(next.first.plot, next.second, std::make_shared<const Picture>(fulfil(next.first)));
        next = {};
        shown.reset();
        lock.lock();
    }
}

} // namespace fftx
