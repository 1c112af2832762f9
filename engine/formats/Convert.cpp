#include "formats/Convert.h"

#include "analysis/Accuracy.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "formats/Save.h"
#include "jobs/Preparation.h"
#include "pipeline/StreamedFilter.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// Blocks of a few megabytes that follow each other in `order`, and hold the `whole` axes entire.
Shape blockShapeFor(const Shape& shape, Order order, const std::vector<int>& whole) {
    Shape block(shape.size(), 1);
    for (const int axis : whole)
        block[axis] = shape[axis];
    const int rank = int(shape.size());
    for (int i = 0; i < rank; ++i) {
        const int axis = order == Order::C ? rank - 1 - i : i;
        block[axis] = std::clamp((Index(1) << 20) * block[axis] / elementCount(block), block[axis], shape[axis]);
    }
    return block;
}

/// A decoder may have to unpack a whole picture for any part of it.
std::vector<int> axesOfPictures(const SourceInfo& info, const Shape& shape) {
    std::vector<int> axes;
    Index values = 1;
    for (int axis = int(shape.size()) - 1, sides = 0; axis >= 0 && sides < 2; --axis) {
        sides += shape[axis] > 16 ? 1 : 0;
        values *= shape[axis];
        axes.push_back(axis);
    }
    const bool isPacked = info.formatName == "tiff" || info.formatName == "dicom";
    return isPacked && values <= Index(1) << 27 ? axes : std::vector<int>();
}

class BlockConverter {
public:
    BlockConverter(Job job, bool isPrepared, const SourceInfo& info)
        : m_job(std::move(job)), m_converted{info, m_job.data.shape(), m_job.data.dtype(), m_job.data.warnings},
          m_order(m_job.data.source->order()) {
        if (!isPrepared) {
            m_whole = axesOfPictures(info, m_converted.shape);
            return;
        }
        m_job.transform.axes = axesToTransform(m_job.data, m_job.transform.axes);
        const ResolvedJob resolved = resolveJob(m_job);
        m_converted.shape = resolved.spec.inputShape();
        m_converted.dtype = resolved.spec.inputType();
        m_order = resolved.order;
        m_segmentAxis = resolved.segmentAxis;
        m_prepares = m_segmentAxis >= 0 || preparesValues(m_job.prepare, resolved) ||
                     m_converted.shape != resolved.source.shape();
        m_whole = m_prepares ? resolved.spec.axes : axesOfPictures(info, m_converted.shape);
    }

    /// False if one block would be most of the data.
    bool canStream() const {
        return elementCount(blockShapeFor(m_converted.shape, m_order, m_whole)) <= elementCount(m_converted.shape) / 2;
    }

    Conversion save(const std::string& path, const Progress& progress) {
        saveNpy(path, m_converted.shape, m_order, [&](const BlockVisitor& visit) { produce(visit, progress); });
        if (m_hasMissingValues)
            m_converted.warnings.emplace_back("Values are missing (NaN or Inf). The rows are taken as they stand.");
        return m_converted;
    }

private:
    void produce(const BlockVisitor& visit, const Progress& progress) {
        const Shape& shape = m_converted.shape;
        const Shape size = blockShapeFor(shape, m_order, m_whole);
        Shape counts(shape.size());
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            counts[axis] = (shape[axis] + size[axis] - 1) / size[axis];
        const Layout blocks = Layout::packed(counts, m_order);
        for (Index index = 0, total = elementCount(counts); index < total; ++index) {
            progress.report("Converting " + m_job.data.name, double(index) / double(total));
            Block block;
            for (std::size_t axis = 0; axis < shape.size(); ++axis) {
                block.start.push_back(index / blocks.strides[axis] % counts[axis] * size[axis]);
                block.count.push_back(std::min(size[axis], shape[axis] - block.start.back()));
            }
            const Array values = m_prepares ? prepared(block, progress) : read(block, progress);
            visit(block.start, values.dtype() == m_converted.dtype ? values : values.copy(m_converted.dtype, m_order));
        }
        progress.throwIfCancelled();
    }

    Array read(const Block& block, const Progress& progress) {
        Array values = m_job.data.source->read(block, progress);
        if (isFloating(values.dtype()) && !m_hasMissingValues) {
            const ValueSurvey survey = surveyValues(values);
            m_hasMissingValues = survey.nanCount + survey.infiniteCount > 0;
        }
        return values;
    }

    Array prepared(Block block, const Progress& progress) {
        if (const int axis = m_segmentAxis; axis >= 0) {
            const Index segment = m_job.prepare.segment;
            const Index hop = segment - m_job.prepare.overlap.value_or(segment / 2);
            block.start[axis] *= hop;
            block.count[axis] = (block.count[axis] - 1) * hop + segment;
            block.start.erase(block.start.begin() + axis + 1);
            block.count.erase(block.count.begin() + axis + 1);
        } else {
            for (const int whole : m_whole)
                block.count[whole] = m_job.data.shape()[whole];
        }
        const ResolvedJob part = resolveJob({plainDataset(read(block, progress)), m_job.prepare, m_job.transform});
        return preparedOnHost(m_job.prepare, part,
                              {m_converted.dtype, Layout::packed(part.spec.inputShape(), m_order)});
    }

    Job m_job;
    Conversion m_converted;
    Order m_order;
    std::vector<int> m_whole;
    int m_segmentAxis = -1;
    bool m_prepares = false;
    bool m_hasMissingValues = false;
};

Conversion convertInMemory(Loader& loader, const Settings& settings, bool isPrepared, const std::string& path,
                           const Progress& progress) {
    Dataset data;
    if (isPrepared) {
        Job job = loader.job(settings, progress);
        job.device = {.backend = Backend::Fftw};
        job.transform.pre = job.transform.post = {};
        data = {.values = makeLocalPipeline()->fetch(job, Stage::Input, progress), .warnings = job.data.warnings};
    } else {
        data = loader.load(settings, progress).data;
    }
    progress.throwIfCancelled();
    saveNpy(path, data.values);
    return {loader.latestInfo(), data.shape(), data.dtype(), data.warnings};
}

} // namespace

Conversion convertToNpy(const Settings& settings, bool isPrepared, const std::string& path, const Progress& progress) {
    Settings used = settings;
    if (!isPrepared) {
        used.prepare = {};
        // Nothing is added up, so no value is too large.
        used.transform.precision = used.transform.precision.value_or(Precision::Single);
    }
    Loader loader(isPrepared ? WorkingCopies::Spectrum : WorkingCopies::None);
    const bool makesHermitian = isPrepared && (used.transform.kind == Kind::C2R || used.transform.length);
    std::string obstacle;
    if (const std::optional<Job> job = loader.streamedJob(used, progress);
        job && isWorthStreaming(job->data) && !makesHermitian) {
        try {
            if (BlockConverter converter(*job, isPrepared, loader.latestInfo()); converter.canStream())
                return converter.save(path, progress);
            obstacle = isPrepared ? "It cannot be prepared in blocks, unless it is cut into segments (--segment)." : "";
        } catch (const NeedsResidentData& error) {
            obstacle = error.problem();
        }
    }
    return withObstacleNamed(obstacle, [&] { return convertInMemory(loader, used, isPrepared, path, progress); });
}

} // namespace fftx
