#include "fold/ClReducer.h"

#include "compute/opencl/ClCompute.h"
#include "compute/opencl/ClSource.h"
#include "core/Layouts.h"
#include "fold/LaneWeights.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace fftx {
namespace {

constexpr const char* foldKernelText =
#include "Fold.cl.inc"
    ;

/// The sizes of the buffers, in bytes.
struct FoldBuffers {
    FoldBuffers(const FoldSteps& steps, const ClReducerShape& shape)
        : runs((shape.batchSegments + 63) / 64),
          samples(steps.channels * steps.samplesIn(shape.batchSegments) * steps.parts * elementBytes(shape.number)) {
        const Index pair = steps.channels * elementBytes(complexType(steps.precision));
        rows = pair * shape.batchSegments * steps.lanes.front().length;
        fits = pair * shape.batchSegments * 3;
        totals = pair * steps.binsOfAllLanes();
    }

    /// A channel's rows are summed in this many runs, for speed and for accuracy.
    Index runs;
    Index samples;
    Index rows = 0;
    Index fits = 0;
    Index totals = 0;
};

cl_int4 fourInts(Index x, Index y, Index z, Index w = 0) {
    return {{cl_int(x), cl_int(y), cl_int(z), cl_int(w)}};
}

template <class Real>
class ClReducer final : public SegmentReducer {
    using RealPair = std::conditional_t<std::is_same_v<Real, float>, cl_float2, cl_double2>;

public:
    ClReducer(std::shared_ptr<ClCompute> device, FoldSteps steps, const ClReducerShape& shape,
              const std::function<RowFft(Index)>& planRows)
        : m_device(std::move(device)), m_steps(std::move(steps)), m_shape(shape), m_sizes(m_steps, shape),
          m_uploads(createCl<cl::CommandQueue>("Creating a queue", m_device->context(), m_device->device(),
                                               cl_command_queue_properties{0})),
          m_pinned(m_uploads), m_fitRows(kernel("fitRows")), m_prepareRows(kernel("prepareRows")),
          m_sumRuns(kernel("sumRuns")), m_joinRuns(kernel("joinRuns")), m_poolColumns(kernel("poolColumns")),
          m_in(m_device->allocate(m_sizes.rows)), m_out(m_device->allocate(m_sizes.rows)),
          m_fits(m_device->allocate(m_sizes.fits)), m_partials(m_device->allocate(m_sizes.totals * m_sizes.runs)),
          m_totals(m_device->allocate(m_sizes.totals)) {
        for (const FoldLane& lane : m_steps.lanes) {
            if (!m_ffts.contains(lane.length))
                m_ffts[lane.length] = planRows(lane.length);
            const std::vector<Real> weights = complexWeightsOf<Real>(lane, m_steps.segment);
            m_weights.push_back(m_device->constantBuffer(weights.data(), std::ssize(weights) * Index{sizeof(Real)}));
            if (lane.leastOffsetShare && !lane.isBetweenBins) {
                m_offsetLane = m_weights.size() - 1;
                m_offsetRule = pairOf(std::reduce(weights.begin(), weights.end(), 0.0), *lane.leastOffsetShare);
            }
        }
        for (Slot& slot : m_slots)
            slot = {m_device->allocate(m_sizes.samples), m_device->allocate(m_steps.channels * Index{sizeof(cl_int)}),
                    m_device->allocate(rowCount()),
                    m_pinned.take(dtypeOf<Real>(), {2, m_steps.channels, m_steps.binsOfAllLanes()})};
    }
    ClReducer(const ClReducer&) = delete;
    ClReducer& operator=(const ClReducer&) = delete;
    /// Results may still be on their way into its memory.
    ~ClReducer() override { m_device->queue().finish(); }

    Index batchSegments() const override { return m_shape.batchSegments; }
    Array allocate(Index bytes) override { return m_pinned.take(DType::UInt8, {bytes}); }

    void reduce(const SegmentBatch& batch, const Sink& sink) override {
        Slot& slot = m_slots[m_turn];
        deliver(slot, sink); // Only after a failure is there anything.
        const cl_int2 strides = upload(batch, slot);
        slot.sums = {1 / (batch.gain * batch.samples.fullScale)};
        enqueue(batch, slot, strides);
        m_turn = 1 - m_turn;
        deliver(m_slots[m_turn], sink);
    }

    void finish(const Sink& sink) override {
        deliver(m_slots[m_turn], sink);
        deliver(m_slots[1 - m_turn], sink);
    }

private:
    /// What belongs to one of the two batches that may be under way.
    struct Slot {
        BufferPtr numbers;
        BufferPtr channelStarts;
        BufferPtr isUsable;
        Array totals;
        SegmentSums sums;
        std::optional<cl::Event> arrival;
    };

    static RealPair pairOf(double x, double y) { return {{static_cast<Real>(x), static_cast<Real>(y)}}; }
    static const cl::Buffer& handle(const BufferPtr& buffer) { return ClCompute::handle(buffer); }
    Index rowCount() const { return m_steps.channels * m_shape.batchSegments; }

    ClKernel kernel(const char* name) const {
        return m_device->kernel(name, [&](const GroupLimits& limits) {
            Index items = limits.items;
            while (items > 1 && !limits.holds(items * Index{sizeof(RealPair)}))
                items /= 2;
            return KernelText{fmt::format("{}typedef {} number;\n#define PARTS {}\n{}",
                                          clPrecisionPrelude(m_steps.precision), clTypeName(m_shape.number),
                                          m_steps.parts, foldKernelText),
                              items};
        });
    }

    /// Returns the strides of a sample and of a part.
    cl_int2 upload(const SegmentBatch& batch, const Slot& slot) {
        Array numbers = batch.samples.numbers;
        if (numbers.dtype() != m_shape.number || !isDense(numbers.layout()))
            numbers = numbers.copy(m_shape.number);
        const SampleRows rows({numbers}, batch.timeAxis);
        std::vector<cl_int> starts;
        starts.reserve(m_steps.channels);
        for (const Index offset : rows.channelOffsets())
            starts.push_back(cl_int(offset - numbers.layout().offset));
        const auto write = [&](const BufferPtr& target, const void* bytes, Index count) {
            checkCl(m_uploads.enqueueWriteBuffer(handle(target), CL_TRUE, 0, count, bytes), "Uploading");
        };
        write(slot.channelStarts, starts.data(), std::ssize(starts) * Index{sizeof(cl_int)});
        write(slot.isUsable, batch.isUsable.data(), std::ssize(batch.isUsable));
        write(slot.numbers, firstByte(numbers), numbers.size() * elementBytes(numbers.dtype()));
        checkCl(m_uploads.finish(), "Uploading");
        return {{cl_int(rows.sampleStride()), cl_int(rows.partStride())}};
    }

    void enqueue(const SegmentBatch& batch, Slot& slot, cl_int2 strides) {
        const auto capacity = cl_int(m_shape.batchSegments);
        const auto segments = cl_int(batch.segments);
        const auto launchOnSamples = [&](ClKernel& launched, Index groups, const auto&... rest) {
            m_device->launch(launched, groups, handle(slot.numbers), handle(slot.channelStarts), strides,
                             cl_int(m_steps.hop), pairOf(batch.samples.zero, batch.gain), handle(slot.isUsable),
                             capacity, segments, cl_int(m_steps.segment), rest...);
        };
        launchOnSamples(m_fitRows, rowCount(), static_cast<cl_int>(m_steps.detrend), m_weights[m_offsetLane],
                        m_offsetRule, handle(m_fits));
        const Index allBins = m_steps.binsOfAllLanes();
        for (std::size_t index = 0; index < m_steps.lanes.size(); ++index) {
            const FoldLane& lane = m_steps.lanes[index];
            const Index points = rowCount() * lane.length;
            launchOnSamples(m_prepareRows, m_prepareRows.groupsFor(points), handle(m_fits), m_weights[index],
                            fourInts(lane.length, lane.roll, lane.leastOffsetShare ? 1 : 0), cl_int(points),
                            handle(m_in));
            m_ffts[lane.length]({m_in, {}}, {m_out, {}});
            const Index items = m_steps.channels * m_sizes.runs * lane.bins;
            m_device->launch(m_sumRuns, m_sumRuns.groupsFor(items), handle(m_out), capacity, segments,
                             cl_int(m_sizes.runs), fourInts(lane.length, lane.bins, lane.firstBin, allBins),
                             cl_int(items), handle(m_partials));
            if (index == 0 && batch.segmentsPerColumn > 0)
                poolColumns(batch, slot);
        }
        const Index items = m_steps.channels * allBins;
        m_device->launch(m_joinRuns, m_joinRuns.groupsFor(items), handle(m_partials), cl_int(m_sizes.runs),
                         cl_int(allBins), cl_int(items), handle(m_totals));
        slot.arrival = startDownload(m_totals, slot.totals);
        checkCl(m_device->queue().flush(), "Running on the device");
    }

    void poolColumns(const SegmentBatch& batch, Slot& slot) {
        slot.sums.firstColumn = batch.columnOf(0);
        const Index columns = batch.columnOf(batch.segments - 1) - slot.sums.firstColumn + 1;
        const Index inFirst = batch.segmentsPerColumn - batch.firstSegment % batch.segmentsPerColumn;
        slot.sums.columns = m_pinned.take(dtypeOf<Real>(), {m_steps.channels, columns, m_steps.bins()});
        const Index items = slot.sums.columns.size();
        if (!m_columns || m_columns->bytes() < items * Index{sizeof(Real)})
            m_columns = m_device->allocate(items * Index{sizeof(Real)});
        m_device->launch(
            m_poolColumns, m_poolColumns.groupsFor(items), handle(m_out), handle(slot.isUsable),
            cl_int(m_shape.batchSegments), cl_int(batch.segments),
            fourInts(columns, std::min(inFirst, batch.segments), std::min(batch.segmentsPerColumn, batch.segments)),
            fourInts(m_steps.lanes.front().length, m_steps.bins(), 0), cl_int(items), handle(m_columns));
        startDownload(m_columns, slot.sums.columns);
    }

    cl::Event startDownload(const BufferPtr& buffer, const Array& target) const {
        cl::Event event;
        checkCl(m_device->queue().enqueueReadBuffer(handle(buffer), CL_FALSE, 0, target.size() * sizeof(Real),
                                                    target.base(), nullptr, &event),
                "Downloading");
        return event;
    }

    void deliver(Slot& slot, const Sink& sink) {
        const std::optional<cl::Event> arrival = std::exchange(slot.arrival, std::nullopt);
        if (!arrival)
            return;
        checkCl(arrival->wait(), "Running on the device");
        SegmentSums sums = std::exchange(slot.sums, {});
        const Array totals = slot.totals.copy(DType::Float64);
        Layout half = Layout::packed({m_steps.channels, m_steps.binsOfAllLanes()});
        sums.sums = totals.viewed(half);
        half.offset = sums.sums.size();
        sums.maxima = totals.viewed(half);
        sink(sums);
    }

    std::shared_ptr<ClCompute> m_device;
    FoldSteps m_steps;
    ClReducerShape m_shape;
    FoldBuffers m_sizes;
    cl::CommandQueue m_uploads;
    PinnedPool m_pinned;
    ClKernel m_fitRows;
    ClKernel m_prepareRows;
    ClKernel m_sumRuns;
    ClKernel m_joinRuns;
    ClKernel m_poolColumns;
    BufferPtr m_in;
    BufferPtr m_out;
    BufferPtr m_fits;
    BufferPtr m_partials;
    BufferPtr m_totals;
    BufferPtr m_columns;
    std::map<Index, RowFft> m_ffts;
    std::vector<cl::Buffer> m_weights;
    std::size_t m_offsetLane = 0;
    RealPair m_offsetRule = pairOf(0, -1);
    std::array<Slot, 2> m_slots;
    int m_turn = 0;
};

} // namespace

std::pair<Index, Index> clReducerBytes(const FoldSteps& steps, const ClReducerShape& shape) {
    const FoldBuffers sizes(steps, shape);
    const Index mostColumns = sizes.rows / 2;
    return {2 * (sizes.samples + sizes.rows) + sizes.fits + (sizes.runs + 1) * sizes.totals + mostColumns,
            std::max({sizes.samples, sizes.rows, sizes.fits, sizes.runs * sizes.totals})};
}

std::shared_ptr<SegmentReducer> makeClReducer(const std::shared_ptr<ClCompute>& device, const FoldSteps& steps,
                                              const ClReducerShape& shape,
                                              const std::function<RowFft(Index)>& planRows) {
    if (steps.precision == Precision::Single)
        return std::make_shared<ClReducer<float>>(device, steps, shape, planRows);
    return std::make_shared<ClReducer<double>>(device, steps, shape, planRows);
}

} // namespace fftx
