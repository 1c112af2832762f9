#include "WindowTest.h"
#include "documents/Project.h"
#include "documents/ProjectMigration.h"
#include "fold/Fold.h"
#include "pages/filter/FilterPage.h"
#include "signal/Windows.h"
#include "ui/plots/PlotDriver.h"

#include <QFile>
#include <fmt/format.h>

#include <numbers>

namespace fftx {
namespace {

using testing::HasSubstr;

class LongRecording : public WindowTest {
protected:
    static constexpr Index length = (Index{1} << 27) + 5000;
    static constexpr Index burstStart = Index{4096} * 20000;
    static constexpr double burstAmplitude = 1000;

    /// Zeros that take no room on the disk, but for one segment of a tone in bin 512.
    void open(SettingTexts texts = {}) {
        std::vector<std::int16_t> burst(4096);
        for (std::size_t i = 0; i < burst.size(); ++i)
            burst[i] = static_cast<std::int16_t>(
                std::lround(burstAmplitude * std::cos(std::numbers::pi * static_cast<double>(i) / 4)));
        QFile file(path("long.raw"));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.resize(2 * length) && file.seek(2 * burstStart));
        file.write(reinterpret_cast<const char*>(burst.data()), 2 * std::ssize(burst));
        file.close();
        texts.insert(
            texts.end(),
            {{"file", file.fileName().toStdString()}, {"raw-type", "s16"}, {"scale", "amplitude"}, {"linear", "true"}});
        launch(texts);
        settle();
    }

    void settle() {
        awaitState(RunState::Done);
        ASSERT_TRUE(eventually([this] { return m_window->grid().isSettled(); }));
    }

    static double topOf(const Frame& frame) {
        const Array cells = frame.values.copy(DType::Float64);
        return std::ranges::max(std::span(cells.data<double>(), cells.size()));
    }

    double toneLevel() {
        const Layer& layer = PlotDriver(*m_window, "magnitude").picture().plan->layers.front();
        return ProductStore()
            .answer({layer.source.product, FrameRequest{layer.source.section, Quantity::Magnitude, {512, 513}}})
            .values.value({0, 0})
            .real();
    }
};

TEST_F(LongRecording, OneSegmentsBurstShowsInTheOverviewAndZoomReadsItAgain) {
    ASSERT_NO_FATAL_FAILURE(open());
    EXPECT_EQ(outcome().result.fold->segments.at(0), (length - 2048) / 2048);
    const PlotDriver waveform(*m_window, "input");
    const PlotDriver spectrogram(*m_window, "spectrogram");
    EXPECT_NEAR(topOf(spectrogram.picture().frames.front()), burstAmplitude, 1);
    EXPECT_EQ(std::ranges::max(waveform.picture().curves.front().points, {}, &CurvePoint::high).high, burstAmplitude);

    const auto expectAligned = [&] {
        const double sample = burstStart + 2048;
        EXPECT_NEAR(waveform.canvas().x() + waveform.at(sample).x(),
                    spectrogram.canvas().x() + spectrogram.at(burstStart / 2048.0).x(), 0.01);
    };
    expectAligned();
    m_window->grid().setZoom({{waveform.picture().plan->x.zoomKey, {burstStart - 20000.0, burstStart + 20000.0}}});
    ASSERT_NO_FATAL_FAILURE(settle());
    expectAligned();
    const Frame detail = spectrogram.picture().frames.front();
    ASSERT_EQ(detail.values.shape()[1], detail.x.size()) << "One cell for each segment.";
    for (Index cell = 0; cell < detail.x.size(); ++cell) {
        // Its neighbours each hold half of the burst.
        const Index distance = std::abs(detail.x.begin + cell - burstStart / 2048);
        const double level = topOf({.values = detail.values.sliced({{}, {cell, cell + 1}})});
        EXPECT_NEAR(level, distance == 0 ? burstAmplitude : distance == 1 ? burstAmplitude / 2 : 0, 2) << cell;
    }

    m_window->grid().setZoom({{waveform.picture().plan->x.zoomKey, {burstStart - 4.0, burstStart + 12.0}}});
    ASSERT_NO_FATAL_FAILURE(settle());
    const Curve& curve = waveform.picture().curves.front();
    ASSERT_TRUE(curve.isExact);
    for (const CurvePoint& point : curve.points)
        EXPECT_NEAR(
            point.high,
            point.place < burstStart ? 0 : burstAmplitude * std::cos(std::numbers::pi * (point.place - burstStart) / 4),
            0.5);
}

TEST_F(LongRecording, ASelectedRangeIsMeasuredWithinTheWhole) {
    ASSERT_NO_FATAL_FAILURE(open());
    const std::shared_ptr<const Fold> whole = outcome().result.fold;
    const PlotDriver waveform(*m_window, "input");
    waveform.drag(waveform.at(burstStart - 5e6), waveform.at(burstStart + 5e6));
    ASSERT_NO_FATAL_FAILURE(settle());
    EXPECT_EQ(settings().prepare, (PrepareSettings{settings().prepare.slice, 4096}))
        << "Hann's window is not the user's.";
    EXPECT_EQ(outcome().result.job.prepare.window.kind, WindowKind::Hann);
    EXPECT_NEAR(waveform.picture().plan->selection.value_or(QRectF()).width(), 1e7, 5e5);

    type("slice", QString("%1:%2").arg(burstStart).arg(burstStart + 4096));
    ASSERT_NO_FATAL_FAILURE(settle());
    EXPECT_NEAR(toneLevel(), burstAmplitude, 1);
    EXPECT_EQ(outcome().result.whole->fold, whole) << "The overview is not read again.";

    trigger("save-levels");
    answerFileDialog(path("levels.csv"));
    EXPECT_TRUE(QFile::exists(path("levels.csv"))) << banner();

    workspace().pin().add();
    trigger("save-project");
    answerFileDialog(path("work.fftx"));
    closeWindow();
    launch();
    dropFile(path("work.fftx"));
    ASSERT_TRUE(eventually([this] { return workspace().pin().outcome().has_value(); })) << banner();
    ASSERT_NO_FATAL_FAILURE(settle());
    EXPECT_EQ(PlotDriver(*m_window, "magnitude").picture().curves.size(), 2U);
    EXPECT_NEAR(toneLevel(), burstAmplitude, 1);
}

TEST_F(LongRecording, OneChannelAndOtherSegmentsStillCoverAllOfIt) {
    ASSERT_NO_FATAL_FAILURE(open({{"shape", fmt::format("{}x2", length / 2)}, {"time-axis", "0"}, {"channel", "0"}}));
    choose("segment", "2048");
    ASSERT_NO_FATAL_FAILURE(settle());
    ASSERT_TRUE(outcome().result.fold);
    EXPECT_EQ(outcome().result.fold->segments.at(0), (length / 2 - 1024) / 1024);
    EXPECT_EQ(outcome().settings.prepare.window.kind, WindowKind::Hann);
}

TEST_F(LongRecording, AVersion1RangeKeepsItsLackOfAWindow) {
    ASSERT_NO_FATAL_FAILURE(open({{"segment", "4096"}, {"slice", "0:100000"}}));
    Project project{settings()};
    migrateFromVersion1(project);
    EXPECT_EQ(formatWindow(project.settings.prepare.window), "none");
}

TEST_F(LongRecording, TheFilterShowsTheStartAndSavesAllOfTheRange) {
    ASSERT_NO_FATAL_FAILURE(open({{"segment", "4096"},
                                  {"slice", fmt::format("{}:{}", burstStart - 3'000'000, burstStart + 100'000)},
                                  {"lowpass", "0.2"}}));
    m_window->showPage("filter");
    ASSERT_TRUE(eventually([this] { return find<FilterPage>().presenter().isSettled(); }));
    EXPECT_THAT(label("filter-origin"), HasSubstr("the first 2097152 of 3100000 samples"));
    click("filter-save");
    answerFileDialog(path("filtered.npy"));
    ASSERT_TRUE(eventually([this] { return QFile::exists(path("filtered.npy")) || !banner().empty(); }));
    const Array result = readArray(path("filtered.npy"));
    ASSERT_EQ(result.size(), 3'100'000);
    EXPECT_NEAR(result.value({3'002'048}).real(), burstAmplitude, 5);
}

} // namespace
} // namespace fftx
