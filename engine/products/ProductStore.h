#pragma once

#include "analysis/FrameCache.h"
#include "products/Product.h"

#include <list>
#include <mutex>

namespace fftx {

/// Computes products where their data lives, and keeps the latest within a budget. One thread at a time uses it, but
/// any may call answerIfReady() meanwhile.
class ProductStore {
public:
    /// Answers for the kinds that only a pipeline can supply.
    using Origin = std::function<Frame(const Question&)>;

    /// Quick frames come from coarser copies, as FrameCache makes them. Exact ones read every bin.
    enum class Framing { Exact, Quick };

    /// Without an origin, such kinds throw ErrorCode::Usage.
    explicit ProductStore(Framing framing = Framing::Exact) : m_framing(framing) {}

    Frame answer(const Question& question, const Origin& origin = {});
    /// Exact, and computes no product: unset unless the array is at hand.
    std::optional<Frame> answerIfReady(const Question& question) const;

    /// Lets go of all that these products do not use.
    void keepOnly(const std::vector<Product>& products);

private:
    struct Entry {
        Product product;
        Array values;
    };

    Array known(const Product& product) const;
    Array valuesOf(const Product& product, const Origin& origin);

    Framing m_framing;
    FrameCache m_frames;
    mutable std::mutex m_mutex;
    /// The most recently used first.
    mutable std::list<Entry> m_entries;
};

} // namespace fftx
