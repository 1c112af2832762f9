#include "LessonClaims.h"
#include "ui/shell/WindowTest.h"
#include "worker/WorkerPipeline.h"

// What a device makes of the work is the lessons' own experiment. These count the work itself.
namespace fftx {
namespace {

double lengthOf(const Settings& settings) {
    return static_cast<double>(settings.source.shape.back());
}

TEST(LessonClaims, NSquaredAgainstNLogN) {
    const auto pointsOf = [](int step) { return lengthOf(lessonStep("N²", step).settings); };
    EXPECT_EQ(std::pow(pointsOf(2) / lengthOf(lessonStep("N²", 2).pinned.value()), 2), 16);
    EXPECT_NEAR(pointsOf(3) / std::log2(pointsOf(3)), 100, 5);
    EXPECT_NEAR(pointsOf(4) / std::log2(pointsOf(4)), 341, 0.5);
    EXPECT_NEAR(std::exp2(20) / 20, 52000, 500);

    Settings settings = lessonStep("N²", 3).pinned.value();
    const Array definition = makeWorkerPipeline()->fetch(lessonJob(settings), Stage::Output);
    settings.device = {};
    EXPECT_LT(relativeGap(definition, lessonResult(settings).output), 2e-6);
}

TEST(LessonClaims, SizeAndLayout) {
    const auto worker = makeWorkerPipeline();
    const auto routeOf = [&](const Settings& settings) { return worker->describe(lessonJob(settings)); };
    const LessonStep& smooth = lessonStep("Why size", 1);
    EXPECT_EQ(routeOf(smooth.pinned.value()).route, Route::Native);
    for (const auto& [title, shape] : smooth.controls.at(0).choices) {
        Settings settings = smooth.settings;
        settingField("shape").set(settings, shape);
        EXPECT_EQ(routeOf(settings).route, Route::Native) << title;
    }
    Settings prime = lessonStep("Why size", 2).settings;
    EXPECT_EQ(routeOf(prime).route, Route::ChirpZ);
    settingField("pad").set(prime, "fast");
    EXPECT_EQ(routeOf(prime).route, Route::Native);
    EXPECT_EQ(routeOf(lessonStep("Why size", 3).pinned.value()).inputLayout.strides.at(1), 1);
    EXPECT_EQ(routeOf(lessonStep("Why size", 3).settings).inputLayout.strides.at(0), 256);
}

TEST(LessonClaims, BoundByMemory) {
    const auto stepOf = [](int number) { return lessonStep("Why a GPU", number); };
    // 5 N log2 N operations, and 8 bytes a point each way.
    EXPECT_EQ(stepOf(1).settings.transform.precision, Precision::Single);
    EXPECT_NEAR(5 * std::log2(lengthOf(stepOf(1).settings)) / 16, 3, 0.15);
    EXPECT_NEAR(std::log2(lengthOf(stepOf(2).settings)) / std::log2(lengthOf(stepOf(2).pinned.value())), 5.0 / 3, 1e-9);
    for (const LessonStep& step : {stepOf(2), stepOf(4)}) {
        EXPECT_EQ(elementCount(step.pinned.value().source.shape), 1 << 23);
        for (const auto& [title, shape] : step.controls.at(0).choices) {
            Settings settings = step.settings;
            settingField("shape").set(settings, shape);
            EXPECT_EQ(elementCount(settings.source.shape), 1 << 23);
            EXPECT_EQ(lengthOf(settings), std::stod(title));
        }
    }
    EXPECT_EQ(stepOf(3).settings.source, stepOf(3).pinned.value().source);
    EXPECT_EQ(stepOf(3).settings.transform.precision, Precision::Double);
}

} // namespace
} // namespace fftx
