#include "plan/StreamedRunner.h"

#include "compute/host/HostCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "plan/ProfileReport.h"
#include "plan/Timing.h"

namespace fftx {

StreamedRunner::StreamedRunner(const RunRequest& request, Arrangement arrangement, const Executor& executor,
                               const Progress& progress)
    : m_request(request), m_pieceRequest(arrangement.piece.value()),
      m_piece(m_pieceRequest, std::move(arrangement), executor, progress) {}

void StreamedRunner::prove(const Remap&, Upload& upload, const Progress& progress) {
    m_piece.prove({}, upload, progress); // The host prepares.
}

void StreamedRunner::run(const Array& source, const Remap& preparation, Upload& upload, const Progress& progress) {
    upload = {}; // The device needs its room.
    const TransformSpec& spec = m_request.spec;
    Remap remap = preparation;
    remap.to = {spec.inputType(), Layout::packed(spec.inputShape(), m_request.order)};
    m_input =
        !m_request.prepares && receivedStorage(source) == remap.to ? source : remapped(*hostCompute(), source, remap);
    stream(progress);
}

Shape StreamedRunner::pieceCounts() const {
    const Shape& size = m_pieceRequest.spec.shape;
    Shape counts(size.size());
    for (std::size_t axis = 0; axis < size.size(); ++axis)
        counts[axis] = (m_request.spec.shape[axis] + size[axis] - 1) / size[axis];
    return counts;
}

StreamedRunner::Totals StreamedRunner::stream(const Progress& progress) {
    const TransformSpec& spec = m_request.spec;
    const Shape& size = m_pieceRequest.spec.shape;
    const Shape counts = pieceCounts();
    m_output = {};
    const Array output = Array::uninitialized(spec.outputType(), spec.outputShape(), m_request.outputOrder);

    Totals totals;
    Shape place(size.size());
    do {
        progress.report("Streaming the batch", totals.pieces++ / static_cast<double>(elementCount(counts)));
        // The last piece steps back to be as large as the others, so that one plan serves all.
        Shape origin(size.size());
        std::vector<Slice> slices(size.size());
        for (std::size_t axis = 0; axis < size.size(); ++axis) {
            origin[axis] = std::min(place[axis] * size[axis], spec.shape[axis] - size[axis]);
            if (counts[axis] > 1)
                slices[axis] = {origin[axis], origin[axis] + size[axis]};
        }
        const auto timed = [&](double& total, const auto& work) {
            const Stopwatch stopwatch;
            work();
            m_piece.finish();
            total += stopwatch.milliseconds();
        };
        Upload upload;
        timed(totals.uploadMs, [&] { m_piece.load(m_input.sliced(slices), {}, upload); });
        timed(totals.transformMs, [&] { m_piece.transform(origin); });
        timed(totals.downloadMs, [&] { m_piece.output().copyTo(output.sliced(slices)); });
    } while (advance(place, counts));
    m_output = output;
    return totals;
}

TimingReport StreamedRunner::time(double, bool, const Progress& progress) {
    constexpr int runs = 3;
    std::vector<double> uploads, transforms, downloads;
    int pieces = 1;
    for (int run = 0; run < runs; ++run) {
        const Totals totals = stream(progress);
        uploads.push_back(totals.uploadMs);
        transforms.push_back(totals.transformMs);
        downloads.push_back(totals.downloadMs);
        pieces = totals.pieces;
    }
    TimingReport report{0, summarize(uploads, runs), summarize(transforms, runs), summarize(downloads, runs)};
    report.planMs = m_piece.planMs(report.transform.medianMs / pieces);
    report.gflops = nominalFlops(m_request.spec) / report.transform.medianMs / 1e6;
    return report;
}

ProfileReport StreamedRunner::profile(double peak, const Progress& progress) {
    // The last piece is still on the device, and stands for all.
    ProfileReport report = m_piece.profile(peak, progress);
    report.pieces = elementCount(pieceCounts());
    for (Launch& launch : report.launches) {
        launch.count *= report.pieces;
        launch.ms *= static_cast<double>(report.pieces);
    }
    return report;
}

} // namespace fftx
