#include "core/Layouts.h"
#include "core/Spec.h"
#include "pipeline/Pipeline.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

/// By relaxation, with no transform: the array of zero mean whose periodic Laplacian is the data's inner one.
Array relaxedPeriodicPart(const Array& data, const std::vector<int>& axes) {
    using Value = std::complex<double>;
    const Shape& shape = data.shape();
    Array part = Array::zeros(DType::Complex128, shape);
    const Layout layout = part.layout();
    std::vector<Value> wanted(data.size());
    std::vector<std::vector<Index>> neighbours(data.size());
    for (Index i = 0; i < data.size(); ++i) {
        const Shape here = positionAt(shape, i);
        for (const int axis : axes) {
            for (const Index step : {-1, 1}) {
                Shape there = here;
                there[axis] = (here[axis] + step + shape[axis]) % shape[axis];
                neighbours[i].push_back(layout.offsetOf(there));
                if (there[axis] == here[axis] + step)
                    wanted[i] += data.value(there) - data.value(here);
            }
        }
    }
    // Damped Jacobi steps from zero never change the mean.
    auto* const values = part.data<Value>();
    for (int round = 0; round < 600; ++round) {
        const std::vector<Value> before(values, values + data.size());
        for (Index i = 0; i < data.size(); ++i) {
            Value residue = -wanted[i];
            for (const Index neighbour : neighbours[i])
                residue += before[neighbour] - before[i];
            values[i] += 0.8 * residue / static_cast<double>(neighbours[i].size());
        }
    }
    return part;
}

Job smoothedJob(const Array& values, const std::vector<int>& axes, Backend backend = Backend::Fftw) {
    return {.data = plainDataset(values),
            .prepare = {.detrend = Detrend::Smooth},
            .transform = {.axes = axes},
            .device = {.backend = backend}};
}

TEST(PeriodicPart, SolvesMoisansEquationForAnyAxesTypeAndOrder) {
    const std::vector<std::pair<Shape, std::vector<int>>> cases{
        {{9}, {0}},    {{6, 7}, {0, 1}},       {{7, 4}, {1, 0}},    {{2, 5, 6}, {1, 2}}, {{5, 6, 3}, {0, 1}},
        {{5, 3}, {0}}, {{4, 3, 5}, {0, 1, 2}}, {{4, 2, 5}, {0, 2}}, {{1, 6}, {0, 1}},    {{2, 2}, {0, 1}}};
    for (const auto& [shape, axes] : cases) {
        for (const auto& [type, order] : {std::pair(DType::Float64, Order::C), {DType::Complex128, Order::F}}) {
            const Array data = seededNoise(type, shape, 1, order);
            EXPECT_LT(relativeError(makeLocalPipeline()->fetch(smoothedJob(data, axes), Stage::Input),
                                    relaxedPeriodicPart(data, axes)),
                      1e-12)
                << testing::PrintToString(shape);
        }
    }
}

TEST(PeriodicPart, IsThatOfASliceOfCountsOnTheHostAndTheDevice) {
    const Array counts = Array::uninitialized(DType::UInt16, {9, 14});
    for (Index i = 0; i < counts.size(); ++i)
        counts.data<std::uint16_t>()[i] = static_cast<std::uint16_t>(60000 + i * i % 97 + 3 * i);
    const std::vector<Slice> slices{{1, 7}, {{}, {}, -2}};
    const Array expected = relaxedPeriodicPart(counts.sliced(slices), {0, 1});
    for (const Backend backend : {Backend::Fftw, Backend::Direct}) {
        Job job = smoothedJob(counts, {}, backend);
        job.prepare.slice = slices;
        const auto pipeline = makeLocalPipeline();
        EXPECT_LT(relativeError(pipeline->fetch(job, Stage::Input), expected), 1e-6);
        EXPECT_LT(relativeError(pipeline->fetch(job, Stage::Output),
                                directDft(expected.copy(DType::Float64), resolveJob(job).spec)),
                  2e-6);
        job.prepare.detrend = Detrend::None;
        EXPECT_EQ(relativeError(pipeline->fetch(job, Stage::Input), counts.sliced(slices)), 0);
    }
}

TEST(PeriodicPart, LeavesNothingOfOnePointAndRefusesSegments) {
    Job job = smoothedJob(seededNoise(DType::Float64, {8, 1}), {1});
    EXPECT_EQ(makeLocalPipeline()->fetch(job, Stage::Input).value({3, 0}), 0.0);
    job.transform.axes = {0};
    job.prepare.segment = 4;
    EXPECT_EQ(errorCodeOf([&] { resolveJob(job); }), ErrorCode::Usage);
}

} // namespace
} // namespace fftx
