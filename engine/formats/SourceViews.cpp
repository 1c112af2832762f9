#include "formats/SourceViews.h"

#include "core/DTypes.h"
#include "core/Parallel.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace fftx {
namespace {

DType unpackedType(DType stored, const Packing& packing) {
    // Single precision would round small steps away beside a large offset, and cannot hold every scale.
    const double scale = std::abs(packing.scale);
    const bool fitsSingle = precisionOf(stored) == Precision::Single && scale > 1e-20 && scale < 1e20 &&
                            (packing.offset == 0 || (!isFloating(stored) && std::abs(packing.offset) <= 1e5 * scale));
    const Precision precision = fitsSingle ? Precision::Single : Precision::Double;
    return isComplex(stored) ? complexType(precision) : realType(precision);
}

class UnpackedSource final : public Source {
public:
    UnpackedSource(std::shared_ptr<Source> stored, Packing packing)
        : Source(unpackedType(stored->dtype(), packing), stored->shape(), stored->order()), m_stored(std::move(stored)),
          m_packing(std::move(packing)) {
        // Files state the marks of single-precision data in text or in double precision.
        if (m_stored->dtype() != DType::Float32)
            return;
        const auto round = [](double& mark) {
            constexpr double largest = std::numeric_limits<float>::max();
            mark = std::isfinite(mark) ? double(float(std::clamp(mark, -largest, largest))) : mark;
        };
        std::ranges::for_each(m_packing.missing, round);
        round(m_packing.lowestValid);
        round(m_packing.highestValid);
    }

    Array read(const Block& block, const Progress& progress) override {
        Array values = m_stored->read(block, progress).copy(dtype(), order());
        const Index parts = values.size() * (isComplex(dtype()) ? 2 : 1);
        if (precisionOf(dtype()) == Precision::Single)
            unpack(reinterpret_cast<float*>(values.base()), parts);
        else
            unpack(reinterpret_cast<double*>(values.base()), parts);
        return values;
    }

private:
    template <class Real>
    void unpack(Real* parts, Index count) const {
        parallelFor(count, 1, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
                const double stored = parts[i];
                const bool isMissing = stored < m_packing.lowestValid || stored > m_packing.highestValid ||
                                       std::ranges::find(m_packing.missing, stored) != m_packing.missing.end();
                parts[i] = isMissing ? std::numeric_limits<Real>::quiet_NaN()
                                     : Real(stored * m_packing.scale + m_packing.offset);
            }
        });
    }

    std::shared_ptr<Source> m_stored;
    Packing m_packing;
};

Shape rearrangedShape(const Shape& shape, const std::vector<AxisSource>& axes) {
    Shape lengths;
    for (const AxisSource& from : axes)
        lengths.push_back(shape[from.axis]);
    return lengths;
}

Order rearrangedOrder(Order order, const std::vector<AxisSource>& axes) {
    const bool isTransposed = axes.size() > 1 && std::ranges::is_sorted(axes, std::greater(), &AxisSource::axis);
    return isTransposed == (order == Order::C) ? Order::F : Order::C;
}

class RearrangedSource final : public Source {
public:
    RearrangedSource(std::shared_ptr<Source> source, std::vector<AxisSource> axes)
        : Source(source->dtype(), rearrangedShape(source->shape(), axes), rearrangedOrder(source->order(), axes)),
          m_source(std::move(source)), m_axes(std::move(axes)) {}

    Array read(const Block& block, const Progress& progress) override {
        Block stored = Block::whole(m_source->shape());
        for (std::size_t i = 0; i < m_axes.size(); ++i) {
            const auto [axis, isReversed] = m_axes[i];
            stored.start[axis] = isReversed ? shape()[i] - block.start[i] - block.count[i] : block.start[i];
            stored.count[axis] = block.count[i];
        }
        const Array values = m_source->read(stored, progress);
        Layout layout{block.count, {}, values.layout().offset};
        for (const auto [axis, isReversed] : m_axes) {
            const Index stride = values.layout().strides[axis];
            layout.offset += isReversed ? (stored.count[axis] - 1) * stride : 0;
            layout.strides.push_back(isReversed ? -stride : stride);
        }
        const Array view = values.viewed(layout);
        return layout.isPacked(order()) ? view : view.copy(dtype(), order());
    }

private:
    std::shared_ptr<Source> m_source;
    std::vector<AxisSource> m_axes;
};

class CroppedSource final : public Source {
public:
    CroppedSource(std::shared_ptr<Source> source, Block part)
        : Source(source->dtype(), part.count, source->order()), m_source(std::move(source)),
          m_start(std::move(part.start)) {}

    Array read(const Block& block, const Progress& progress) override { return m_source->read(moved(block), progress); }
    void readInto(const Block& block, const Array& target, const Progress& progress) override {
        m_source->readInto(moved(block), target, progress);
    }
    std::optional<StoredSamples> stored() const override { return m_source->stored(); }
    void readStored(const Block& block, void* target) const override { m_source->readStored(moved(block), target); }

private:
    Block moved(Block block) const {
        std::ranges::transform(block.start, m_start, block.start.begin(), std::plus());
        return block;
    }

    std::shared_ptr<Source> m_source;
    Shape m_start;
};

class LockedSource final : public Source {
public:
    explicit LockedSource(std::shared_ptr<Source> source)
        : Source(source->dtype(), source->shape(), source->order()), m_source(std::move(source)) {}

    Array read(const Block& block, const Progress& progress) override {
        const std::lock_guard lock(m_mutex);
        return m_source->read(block, progress);
    }
    void readInto(const Block& block, const Array& target, const Progress& progress) override {
        const std::lock_guard lock(m_mutex);
        m_source->readInto(block, target, progress);
    }
    std::optional<StoredSamples> stored() const override { return m_source->stored(); }
    void readStored(const Block& block, void* target) const override { m_source->readStored(block, target); }

private:
    std::shared_ptr<Source> m_source;
    std::mutex m_mutex;
};

} // namespace

std::shared_ptr<Source> unpackedSource(std::shared_ptr<Source> stored, Packing packing) {
    if (packing == Packing())
        return stored;
    return std::make_shared<UnpackedSource>(std::move(stored), std::move(packing));
}

std::shared_ptr<Source> rearrangedSource(std::shared_ptr<Source> source, std::vector<AxisSource> axes) {
    return std::make_shared<RearrangedSource>(std::move(source), std::move(axes));
}

std::shared_ptr<Source> croppedSource(std::shared_ptr<Source> source, Block part) {
    return std::make_shared<CroppedSource>(std::move(source), std::move(part));
}

std::shared_ptr<Source> lockedSource(std::shared_ptr<Source> source) {
    return std::make_shared<LockedSource>(std::move(source));
}

} // namespace fftx
