#include "products/ProductStore.h"

#include "core/Memory.h"
#include "core/Parallel.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Unset unless the question can be answered by rescaling a frame of the product's input.
std::optional<product::Rescaling> rescalingFor(const Question& question) {
    const auto ofKind = [](const auto& kind) -> std::optional<product::Rescaling> {
        if constexpr (requires { kind.rescaling(); })
            return kind.rescaling();
        return {};
    };
    const auto rescaling = question.request ? std::visit(ofKind, question.product.kind) : std::nullopt;
    const bool isOfLevels = question.request && question.request->quantity <= Quantity::Decibels;
    return rescaling && (isOfLevels || !rescaling->isOfMagnitude) ? rescaling : std::nullopt;
}

template <class Real, class Change>
Array changedCells(const Array& cells, const Change& change) {
    const Array packed = cells.dtype() == dtypeOf<Real>() ? cells : cells.copy(dtypeOf<Real>());
    Array changed = Array::uninitialized(packed.dtype(), packed.shape());
    parallelFor(packed.size(), 1, [&](Index begin, Index end) {
        std::transform(packed.data<Real>() + begin, packed.data<Real>() + end, changed.data<Real>() + begin, change);
    });
    return changed;
}

Frame rescaledFrame(Frame frame, Quantity quantity, const product::Rescaling& rescaling) {
    for (Array* cells : {&frame.values, &frame.companion}) {
        if (cells->isNull() || (quantity == Quantity::Phase && cells == &frame.values))
            continue;
        const double gain = rescaling.gain;
        const double shift = 20 * std::log10(gain);
        const double power = rescaling.isSquared ? 2 : 1;
        const auto inDecibels = [=]<class Real>(Real cell) { return static_cast<Real>((cell + shift) * power); };
        if (quantity != Quantity::Decibels) // In double, as a gain or a square can leave a float's range.
            *cells =
                changedCells<double>(*cells, [=](double cell) { return cell * gain * (power > 1 ? cell * gain : 1); });
        else if (cells->dtype() == DType::Float32)
            *cells = changedCells<float>(*cells, inDecibels);
        else
            *cells = changedCells<double>(*cells, inDecibels);
    }
    return frame;
}

bool comesFromPipeline(const Product& product) {
    return product.inputs.empty() && product.job() != nullptr;
}

} // namespace

Frame ProductStore::answer(const Question& question, const Origin& origin) {
    const auto& [product, request] = question;
    if (const auto* reread = std::get_if<product::Reread>(&product.kind)) {
        if (!request)
            throw Error(ErrorCode::TooLarge, "A long recording is never in memory as a whole.");
        return origin ? origin(question) : reread->frame(*request, {});
    }
    if (comesFromPipeline(product)) {
        if (!origin)
            throw Error(ErrorCode::Usage, "The result is still on its way.", "Try again in a moment.");
        return origin(question);
    }
    if (!request)
        return Frame::ofWhole(valuesOf(product, origin));
    if (const auto rescaling = rescalingFor(question))
        return rescaledFrame(answer({product.inputs.at(0), request}, origin), request->quantity, *rescaling);
    const Array values = valuesOf(product, origin);
    return m_framing == Framing::Quick ? m_frames.frame(values, *request) : renderFrame(values, *request);
}

std::optional<Frame> ProductStore::answerIfReady(const Question& question) const {
    const auto& [product, request] = question;
    if (const auto rescaling = rescalingFor(question); rescaling && request) {
        const std::optional<Frame> frame = answerIfReady({product.inputs.at(0), request});
        return frame ? std::optional(rescaledFrame(*frame, request->quantity, *rescaling)) : std::nullopt;
    }
    const Array values = known(product);
    if (values.isNull())
        return {};
    return request ? renderFrame(values, *request) : Frame::ofWhole(values);
}

void ProductStore::keepOnly(const std::vector<Product>& products) {
    std::vector<Array> arrays;
    const std::function<void(const Product&)> noteArrays = [&](const Product& product) {
        arrays.push_back(known(product));
        std::ranges::for_each(product.inputs, noteArrays);
    };
    std::ranges::for_each(products, noteArrays);
    m_frames.keepOnly(arrays);

    // Freeing large arrays takes a while, and happens outside the lock.
    std::list<Entry> kept;
    std::list<Entry> dropped;
    const std::lock_guard lock(m_mutex);
    while (!m_entries.empty()) {
        const auto isUser = [&](const Product& product) { return product.uses(m_entries.front().product); };
        std::list<Entry>& fate = std::ranges::any_of(products, isUser) ? kept : dropped;
        fate.splice(fate.end(), m_entries, m_entries.begin());
    }
    m_entries.swap(kept);
}

Array ProductStore::known(const Product& product) const {
    if (const auto* given = std::get_if<product::Given>(&product.kind))
        return given->values;
    const std::lock_guard lock(m_mutex);
    const auto found = std::ranges::find(m_entries, product, &Entry::product);
    if (found == m_entries.end())
        return {};
    m_entries.splice(m_entries.begin(), m_entries, found);
    return found->values;
}

Array ProductStore::valuesOf(const Product& product, const Origin& origin) {
    if (comesFromPipeline(product))
        return answer({product}, origin).values;
    if (Array values = known(product); !values.isNull() || std::holds_alternative<product::Given>(product.kind))
        return values;

    product::Inputs inputs;
    for (const Product& input : product.inputs)
        inputs.push_back(valuesOf(input, origin));
    const auto derive = [&](const auto& kind) -> Array {
        if constexpr (requires { kind.derive(inputs); })
            return kind.derive(inputs);
        throw Error(ErrorCode::Usage, "A job's stage takes no inputs.");
    };
    Array values = std::visit(derive, product.kind);

    constexpr std::size_t mostEntries = 64;
    const Index budget = hostMemoryBytes() / 4;
    const std::lock_guard lock(m_mutex);
    m_entries.push_front({product, values});
    Index bytes = 0;
    std::size_t count = 0;
    m_entries.remove_if([&](const Entry& entry) {
        bytes += entry.values.size() * elementBytes(entry.values.dtype());
        ++count;
        return count > 1 && (bytes > budget || count > mostEntries);
    });
    return values;
}

} // namespace fftx
