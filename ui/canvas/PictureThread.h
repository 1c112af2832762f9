#pragma once

#include "products/ProductStore.h"
#include "scene/Picture.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace fftx {

/// Who answered a question: FFTW in place of the chosen library, or that library.
enum class Grade { Preview, Final };

struct KnownAnswer {
    Question question;
    Frame frame;
    Grade grade = Grade::Final;
};

const KnownAnswer* findAnswer(const std::vector<KnownAnswer>& answers, const Question& question);

struct PictureOrder {
    /// Names the plot, and counts the changes of its plan and viewport.
    std::size_t plot = 0;
    std::uint64_t revision = 0;
    PlanPointer plan;
    Viewport viewport;
    std::optional<Interval> leastRange;
    PicturePointer previous;
    /// For the products whose arrays are not in this process.
    std::vector<KnownAnswer> given;
};

/// Makes pictures in the background. Each plot has at most one order waiting: a newer one takes its place.
class PictureThread {
public:
    using Deliver = std::function<void(std::size_t plot, std::uint64_t ticket, const PicturePointer&)>;

    /// `deliver` is called on the background thread. A picture that could not be made holds the reason.
    explicit PictureThread(Deliver deliver);

    /// Returns the ticket that the picture will come with.
    std::uint64_t order(PictureOrder order);
    /// Names the products on show. What was kept for any other is let go.
    void keepOnly(std::vector<Product> products);

    std::optional<Frame> answerIfReady(const Question& question) const { return m_store.answerIfReady(question); }

private:
    void work(const std::stop_token& stop);
    Picture fulfil(const PictureOrder& order);

    Deliver m_deliver;
    ProductStore m_store{ProductStore::Framing::Quick};
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<std::pair<PictureOrder, std::uint64_t>> m_orders;
    std::uint64_t m_tickets = 0;
    std::optional<std::vector<Product>> m_shown;
    /// Last, so that it stops before the rest is destroyed.
    std::jthread m_thread;
};

} // namespace fftx
