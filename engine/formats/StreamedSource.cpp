#include "formats/StreamedSource.h"

#include "compute/Compute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>

namespace fftx {
namespace {

/// The elements that are taken along one axis of the file.
struct AxisPick {
    Index start = 0;
    Index step = 1;
    Index count = 0;
    /// In place of start and step, for channels that are not evenly spaced.
    std::vector<Index> listed;

    Index at(Index k) const { return listed.empty() ? start + k * step : listed[k]; }
    bool isRun() const { return listed.empty() && step == 1; }
    Index lowest() const { return listed.empty() ? std::min(at(0), at(count - 1)) : std::ranges::min(listed); }
    Index highest() const { return listed.empty() ? std::max(at(0), at(count - 1)) : std::ranges::max(listed); }

    /// Every `stride`th of these from the `first`.
    AxisPick part(Index first, Index length, Index stride = 1) const {
        AxisPick result{at(first), length > 1 ? at(first + stride) - at(first) : 1, length};
        bool isEven = result.step != 0;
        for (Index k = 0; k < length && !listed.empty(); ++k) {
            result.listed.push_back(at(first + k * stride));
            isEven &= result.listed.back() == result.start + k * result.step;
        }
        if (isEven)
            result.listed.clear();
        return result;
    }
};
using AxisPicks = std::vector<AxisPick>;

int droppedAxisOf(const SourceSelection& selection) {
    return selection.channels.size() == 1 ? selection.channelAxis : -1;
}

AxisPicks picksOf(const SourceSelection& selection) {
    AxisPicks picks;
    Shape unsliced;
    for (int axis = 0; axis < std::ssize(selection.excerpt.start); ++axis) {
        AxisPick& pick = picks.emplace_back(AxisPick{selection.excerpt.start[axis], 1, selection.excerpt.count[axis]});
        if (axis == selection.channelAxis && !selection.channels.empty()) {
            for (const Index channel : selection.channels)
                pick.listed.push_back(pick.start + channel);
            pick = pick.part(0, std::ssize(pick.listed));
        }
        if (axis != droppedAxisOf(selection))
            unsliced.push_back(pick.count);
    }
    Layout::packed(unsliced).sliced(selection.slices); // Refuses slices that do not fit.
    for (int i = 0, dropped = droppedAxisOf(selection); i < std::ssize(selection.slices); ++i) {
        AxisPick& pick = picks[dropped >= 0 && i >= dropped ? i + 1 : i];
        const Layout taken = Layout::packed({pick.count}).sliced({selection.slices[i]});
        pick = pick.part(taken.offset, taken.shape[0], taken.strides[0]);
    }
    return picks;
}

Shape shapeOfPicks(const AxisPicks& picks, int droppedAxis) {
    Shape shape;
    for (int axis = 0; axis < std::ssize(picks); ++axis) {
        if (axis != droppedAxis)
            shape.push_back(picks[axis].count);
    }
    return shape;
}

Block boxAround(const AxisPicks& picks) {
    Block box;
    for (const AxisPick& pick : picks) {
        box.start.push_back(pick.lowest());
        box.count.push_back(pick.highest() - pick.lowest() + 1);
    }
    return box;
}

Array partOfAxis(const Array& values, int axis, Index first, Index count) {
    Layout layout = values.layout();
    layout.offset += first * layout.strides[axis];
    layout.shape[axis] = count;
    return values.viewed(layout);
}

/// `values` holds the box that starts at `corner`.
void gatherPicks(const Array& values, const Shape& corner, AxisPicks picks, const Array& target) {
    Layout layout = values.layout();
    for (int axis = 0; axis < layout.rank(); ++axis) {
        const AxisPick pick = picks[axis];
        if (!pick.listed.empty()) {
            for (Index k = 0; k < pick.count; ++k) {
                picks[axis] = pick.part(k, 1);
                gatherPicks(values, corner, picks, partOfAxis(target, axis, k, 1));
            }
            return;
        }
        layout.offset += (pick.start - corner[axis]) * layout.strides[axis];
        layout.strides[axis] *= pick.step;
        layout.shape[axis] = pick.count;
    }
    values.viewed(layout).copyTo(target);
}

/// Whether any is NaN or at least as large as `limit`. It works on the high words, so that it vectorises.
template <class Real>
bool reachesLimit(const std::byte* numbers, Index count, Real limit) {
    constexpr std::size_t high = std::endian::native == std::endian::little ? sizeof(Real) - 4 : 0;
    const auto sizeAt = [](const void* number) {
        std::int32_t word = 0;
        std::memcpy(&word, static_cast<const std::byte*>(number) + high, 4);
        return word & 0x7FFFFFFF;
    };
    const std::int32_t most = sizeAt(&limit) - 1;
    std::int32_t signs = 0;
    Index i = 0;
    // GCC vectorises at -O2 only where it knows the count.
    for (constexpr Index group = 64; i + group <= count; i += group) {
        for (Index k = 0; k < group; ++k)
            signs |= most - sizeAt(numbers + (i + k) * sizeof(Real));
    }
    for (; i < count; ++i)
        signs |= most - sizeAt(numbers + i * sizeof(Real));
    return signs < 0;
}

class StreamedSource final : public Source {
public:
    StreamedSource(std::shared_ptr<Source> file, AxisPicks picks, int droppedAxis, ValueChecks checks,
                   SourceIdentity identity)
        : Source(file->dtype(), shapeOfPicks(picks, droppedAxis), file->order()), m_file(std::move(file)),
          m_picks(std::move(picks)), m_droppedAxis(droppedAxis), m_checks(std::move(checks)),
          m_identity(std::move(identity)) {}

    Array read(const Block& block, const Progress& progress) override {
        Array values = Array::uninitialized(dtype(), block.count, order());
        readInto(block, values, progress);
        return values;
    }

    void readInto(const Block& block, const Array& target, const Progress& progress) override {
        if (target.shape() != block.count)
            throw Error(ErrorCode::Usage, "A block and its target differ in shape.");
        const AxisPicks picks = picksIn(block);
        if (target.size() == 0)
            return;
        Layout layout = target.layout();
        if (m_droppedAxis >= 0) {
            layout.shape.insert(layout.shape.begin() + m_droppedAxis, 1);
            layout.strides.insert(layout.strides.begin() + m_droppedAxis, 1);
        }
        // The callers report their own progress, of which this block is a small part.
        readPicks(picks, target.viewed(layout), {progress.stop, {}});
        if (isFloating(dtype()) && (m_checks.refusesMissing || m_checks.refusesHuge))
            checkValues(target);
    }

    std::optional<StoredSamples> stored() const override {
        const bool isPlain =
            std::ranges::all_of(m_picks, &AxisPick::isRun) && precisionOf(dtype()) != Precision::Extended;
        return isPlain && !needsScratch(m_picks) ? m_file->stored() : std::nullopt;
    }

    void readStored(const Block& block, void* target) const override {
        const std::optional<StoredSamples> samples = stored();
        if (!samples)
            return Source::readStored(block, target);
        const AxisPicks picks = picksIn(block);
        if (elementCount(block.count) == 0)
            return;
        m_file->readStored(boxAround(picks), target);
        if (isFloating(samples->part))
            checkValues({dtype(), Layout::packed(block.count, order()), target});
    }

    SourceIdentity identity() const override { return m_identity; }

private:
    static constexpr Index scratchValues = Index(1) << 20;
    /// A read costs about as much as passing over this many values.
    static constexpr Index valuesPerRead = 4096;

    AxisPicks picksIn(const Block& block) const {
        AxisPicks picks = m_picks;
        for (int i = 0; i < std::ssize(shape()); ++i) {
            if (block.start[i] < 0 || block.count[i] < 0 || block.count[i] > shape()[i] - block.start[i])
                throw Error(ErrorCode::Usage, "A block lies outside its source.");
            AxisPick& pick = picks[m_droppedAxis >= 0 && i >= m_droppedAxis ? i + 1 : i];
            if (block.count[i] > 0)
                pick = pick.part(block.start[i], block.count[i]);
        }
        return picks;
    }

    /// The box around the picks, with short rows taken whole so that they do not cost a read each.
    Block boxToRead(const AxisPicks& picks) const {
        Block box = boxAround(picks);
        const Layout file = Layout::packed(m_file->shape(), order());
        for (int axis = 0; axis < file.rank(); ++axis) {
            if (file.shape[axis] * file.strides[axis] <= valuesPerRead) {
                box.start[axis] = 0;
                box.count[axis] = file.shape[axis];
            }
        }
        return box;
    }

    bool needsScratch(const AxisPicks& picks) const {
        const bool isSmallFile = elementCount(m_file->shape()) <= valuesPerRead;
        return !std::ranges::all_of(picks, &AxisPick::isRun) || (!isSmallFile && boxToRead(picks) != boxAround(picks));
    }

    void readPicks(AxisPicks picks, const Array& target, const Progress& progress) {
        progress.throwIfCancelled();
        if (!needsScratch(picks) && target.dtype() == dtype() && target.layout().isPacked(order()))
            return m_file->readInto(boxAround(picks), target, progress);
        const Block box = boxToRead(picks);
        const Index values = elementCount(box.count);
        if (values <= scratchValues) {
            const std::lock_guard lock(m_scratchMutex);
            if (m_scratch.isNull())
                m_scratch = Array::uninitialized(dtype(), {scratchValues});
            const Array held = m_scratch.viewed(Layout::packed(box.count, order()));
            m_file->readInto(box, held, progress);
            return gatherPicks(held, box.start, picks, target);
        }
        // Halving the slowest axis keeps the reads in the order of the file.
        const int rank = int(picks.size());
        int axis = order() == Order::C ? 0 : rank - 1;
        while (picks[axis].count == 1)
            axis += order() == Order::C ? 1 : -1;
        const AxisPick whole = picks[axis];
        const Index half = whole.count / 2;
        for (const auto& [first, count] : {std::pair(Index(0), half), std::pair(half, whole.count - half)}) {
            picks[axis] = whole.part(first, count);
            readPicks(picks, partOfAxis(target, axis, first, count), progress);
        }
    }

    void checkValues(const Array& values) const {
        if (precisionOf(values.dtype()) == Precision::Extended || !isDense(values.layout())) {
            const Precision precision = std::min(precisionOf(values.dtype()), Precision::Double);
            return checkValues(values.copy(isComplex(values.dtype()) ? complexType(precision) : realType(precision)));
        }
        const Index count = values.size() * (isComplex(values.dtype()) ? 2 : 1);
        const auto reaches = [&](double limit) {
            return precisionOf(values.dtype()) == Precision::Single
                       ? reachesLimit(firstByte(values), count, float(limit))
                       : reachesLimit(firstByte(values), count, limit);
        };
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const bool watchesSize = m_checks.refusesHuge && precisionOf(dtype()) == Precision::Single;
        if (!reaches(watchesSize ? 1e30 : infinity))
            return;
        if (!reaches(infinity))
            throw NeedsResidentData(
                ErrorCode::BadData,
                fmt::format("\"{}\" has values too large to add in single precision.", m_checks.fileName),
                "Use --precision double.");
        if (m_checks.refusesMissing)
            throw NeedsResidentData(
                ErrorCode::BadData,
                fmt::format("\"{}\" has missing values (NaN or Inf), which can be bridged only in memory.",
                            m_checks.fileName),
                "Choose a part that fits (--excerpt-start, --excerpt-length).");
    }

    std::shared_ptr<Source> m_file;
    AxisPicks m_picks;
    int m_droppedAxis;
    ValueChecks m_checks;
    SourceIdentity m_identity;
    std::mutex m_scratchMutex;
    Array m_scratch;
};

} // namespace

std::shared_ptr<Source> streamedSource(std::shared_ptr<Source> file, const SourceSelection& selection,
                                       ValueChecks checks, SourceIdentity identity) {
    return std::make_shared<StreamedSource>(std::move(file), picksOf(selection), droppedAxisOf(selection),
                                            std::move(checks), std::move(identity));
}

} // namespace fftx
