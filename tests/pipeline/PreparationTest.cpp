#include "pipeline/Pipeline.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

std::vector<double> realValuesOf(const Array& array) {
    const Array packed = array.copy(DType::Float64);
    return {packed.data<double>(), packed.data<double>() + packed.size()};
}

Job jobOnValues(const std::vector<double>& values, const Shape& shape, Backend backend = Backend::Fftw) {
    return {.data = plainDataset(Array::wrap(values.data(), shape).copy(DType::Float64)),
            .device = {.backend = backend}};
}

std::vector<double> preparedValues(const Job& job) {
    return realValuesOf(makeLocalPipeline()->fetch(job, Stage::Input));
}

TEST(Preparation, PadsAtTheEndInTheOrderOfTheAxes) {
    Job job = jobOnValues({1, 2, 3, 4}, {2, 2});
    job.transform.axes = {1, 0};
    job.prepare.pad = {PadMode::Lengths, {3, 2}};
    EXPECT_THAT(preparedValues(job), ElementsAre(1, 2, 0, 3, 4, 0));
    job.prepare.pad.lengths = {1, 2};
    EXPECT_EQ(errorCodeOf([&] { resolveJob(job); }), ErrorCode::Usage);

    job = jobOnValues(std::vector<double>(309), {309});
    job.prepare.pad.mode = PadMode::PowerOfTwo;
    EXPECT_THAT(resolveJob(job).spec.shape, ElementsAre(512));
    job.prepare.pad.mode = PadMode::Fast;
    EXPECT_THAT(resolveJob(job).spec.shape, ElementsAre(315));
}

TEST(Preparation, ShiftsAndRollsAsNumPyDoes) {
    Job odd = jobOnValues({0, 1, 2, 3, 4}, {5});
    Job even = jobOnValues({0, 1, 2, 3}, {4});
    odd.transform.kind = even.transform.kind = Kind::C2C;
    EXPECT_THAT(realValuesOf(shiftedOutput(odd.data.values, resolveJob(odd).spec)), ElementsAre(3, 4, 0, 1, 2));
    EXPECT_THAT(realValuesOf(shiftedOutput(even.data.values, resolveJob(even).spec)), ElementsAre(2, 3, 0, 1));
    odd.prepare.unshift = even.prepare.unshift = true;
    EXPECT_THAT(preparedValues(odd), ElementsAre(2, 3, 4, 0, 1));
    EXPECT_THAT(preparedValues(even), ElementsAre(2, 3, 0, 1));
    odd.prepare = {.roll = {-6}};
    EXPECT_THAT(preparedValues(odd), ElementsAre(1, 2, 3, 4, 0));
}

TEST(Preparation, DetrendsThenWindowsThenPadsOnTheHostAndTheDevice) {
    // Each row is a line of its own plus (1, -1, -1, 1), which has neither mean nor slope.
    for (const Backend backend : {Backend::Fftw, Backend::Direct}) {
        Job job = jobOnValues({11, 11, 13, 17, -4, -7, -8, -7}, {2, 4}, backend);
        job.transform.axes = {1};
        job.prepare = {.detrend = Detrend::Linear, .window = {WindowKind::Hann}, .pad = {PadMode::Lengths, {5}}};
        EXPECT_THAT(preparedValues(job),
                    Pointwise(DoubleNear(1e-14), {0.0, -0.5, -1.0, 0.5, 0.0, 0.0, -0.5, -1.0, 0.5, 0.0}));
    }
}

TEST(Preparation, CarriesCalibrationThroughSlicesAndPadding) {
    Job job = jobOnValues(std::vector<double>(100), {100});
    job.data.axes = {{.name = "time", .step = 0.001, .unit = "s"}};
    job.prepare = {.slice = {{10, {}, 2}}, .pad = {PadMode::Lengths, {50}}};
    const ResolvedJob resolved = resolveJob(job);
    EXPECT_DOUBLE_EQ(resolved.inputAxes[0].origin, 0.01);
    EXPECT_DOUBLE_EQ(resolved.outputAxes[0].step, 10);
    EXPECT_EQ(resolved.outputAxes[0].unit, "Hz");
}

TEST(JobDefaults, FollowTheDataAndTheDevice) {
    Job job = jobOnValues(std::vector<double>(12), {6, 2});
    job.data.channelAxis = 1;
    const TransformSpec spec = resolveJob(job).spec;
    EXPECT_EQ(spec.kind, Kind::R2C);
    EXPECT_EQ(spec.precision, Precision::Double);
    EXPECT_THAT(spec.axes, ElementsAre(0));
    const ResolvedJob withoutDouble = resolveJob(job, false);
    EXPECT_EQ(withoutDouble.spec.precision, Precision::Single);
    EXPECT_THAT(withoutDouble.warnings, ElementsAre(testing::HasSubstr("no double precision")));
    job.transform.kind = Kind::C2R;
    EXPECT_THAT(resolveJob(job).spec.shape, ElementsAre(10, 2));
}

TEST(JobDefaults, RefuseAShapeBeyondMemoryBeforeAllocating) {
    Job job = jobOnValues({1, 2, 3, 4}, {2, 2});
    job.prepare.pad = {PadMode::Lengths, {Index{1} << 40, Index{1} << 40}};
    EXPECT_EQ(errorCodeOf([&] { resolveJob(job); }), ErrorCode::TooLarge);
}

} // namespace
} // namespace fftx
