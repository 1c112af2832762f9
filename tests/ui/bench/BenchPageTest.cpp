#include "pages/bench/BenchPage.h"
#include "bench/Fixture.h"
#include "bench/ResultsFile.h"
#include "canvas/ChartView.h"
#include "controls/PlainText.h"
#include "pages/bench/ResultsTable.h"
#include "ui/shell/WindowTest.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QTextEdit>

namespace fftx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Benchmarking : public WindowTest {
protected:
    BenchSession& session() { return find<BenchPage>().session(); }
    ResultsTable& table() { return find<ResultsTable>(); }
    std::string advice() { return find<QTextEdit>("bench-advice").toPlainText().toStdString(); }

    int columnTitled(const QString& title) {
        int column = table().model()->columnCount() - 1;
        while (column > 0 && table().model()->headerData(column, Qt::Horizontal) != title)
            --column;
        return column;
    }
    std::vector<std::string> cells(const QString& title) {
        std::vector<std::string> texts;
        for (int row = 0; row < table().model()->rowCount(); ++row)
            texts.push_back(table().model()->index(row, columnTitled(title)).data().toString().toStdString());
        return texts;
    }
    void runSizes(const QString& lengths) {
        m_window->showPage("benchmark:sizes");
        type("bench-lengths", lengths);
        click("bench-run");
    }
    void awaitSweep() {
        ASSERT_TRUE(eventually([&] { return !session().isRunning(); }));
    }
};

TEST_F(Benchmarking, StreamsRowsThenAdvisesSavesAndCompares) {
    launch({{"generate", "noise"}, {"shape", "31"}});
    const QAbstractItemModelTester tester(&find<ResultsModel>(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    runSizes("31,32");
    awaitSweep();
    EXPECT_THAT(cells("Case"), ElementsAre("r2c single 31", "r2c single 32"));
    EXPECT_THAT(cells("Status"), ElementsAre("ok", "ok"));
    EXPECT_THAT(advice(), HasSubstr("the fastest size at or above 31"));

    trigger("bench-save");
    answerFileDialog(path("mine.json"));
    awaitFiles();
    EXPECT_EQ(loadBenchResults(path("mine.json").toStdString()).rows.size(), 2U);
    trigger("bench-save-chart");
    answerFileDialog(path("chart.png"));
    EXPECT_EQ(QImage(path("chart.png")).size(), QSize(1200, 800));

    dropFile(path("mine.json"));
    ASSERT_TRUE(eventually([&] { return cells("Run").size() == 4; }));
    trigger("bench-keep");
    runSizes("40");
    awaitSweep();
    EXPECT_THAT(cells("Run"), ElementsAre("this computer", "kept run 1", "kept run 1", "mine.json", "mine.json"));
    EXPECT_EQ(find<QComboBox>("bench-new").currentText(), "this computer");
    EXPECT_EQ(label("bench-verdict"), "No case was timed in both runs.");
    trigger("bench-close");
    EXPECT_THAT(cells("Case"), ElementsAre("r2c single 40"));

    table().setCurrentIndex(table().model()->index(0, 1));
    trigger("bench-use-case");
    EXPECT_THAT(settings().source.shape, ElementsAre(40));
    trigger("bench-copy-command");
    EXPECT_EQ(QApplication::clipboard()->text(),
              "fft-explorer bench sizes --generate=noise --shape=40 --type=r2c --axes=0 --precision=single "
              "--backend=fftw --lengths=40 -o bench-sizes.json");
}

TEST_F(Benchmarking, StopKeepsTheRowsSoFar) {
    launch();
    runSizes("8:1000");
    ASSERT_TRUE(eventually([&] { return session().casesDone() > 1; }));
    EXPECT_THAT(label("bench-status"), HasSubstr(" left"));
    click("bench-run");
    awaitSweep();
    EXPECT_GT(cells("Case").size(), 1U);
    EXPECT_THAT(advice(), HasSubstr("not run"));
    EXPECT_EQ(banner(), "");
}

TEST_F(Benchmarking, AServersFileOpensOnItsPresetAndSorts) {
    launch();
    dropFile(toQt(benchFixturePath()));
    ASSERT_TRUE(eventually([&] { return cells("Case").size() == 4; }));
    EXPECT_EQ(m_window->pageName(), "benchmark");
    EXPECT_EQ(find<QComboBox>("bench-preset").currentText(), "Peers");
    table().sortByColumn(columnTitled("Time"), Qt::AscendingOrder);
    EXPECT_THAT(cells("Time"), ElementsAre("47.2 ms", "49.5 ms", "183 ms", ""));
    table().sortByColumn(columnTitled("Time"), Qt::DescendingOrder);
    EXPECT_THAT(cells("Time"), ElementsAre("183 ms", "49.5 ms", "47.2 ms", ""));

    auto& chart = find<ChartView>("bench-chart");
    chart.grab();
    const auto [entry, name] = chart.map().legend.at(0);
    const std::size_t points = chart.map().points.size();
    QTest::mouseClick(&chart, Qt::LeftButton, {}, (entry.center() * chart.unitSize()).toPoint());
    chart.grab();
    EXPECT_EQ(name, "VkFFT");
    EXPECT_EQ(chart.map().points.size(), points - 2); // Its one case, and the mean.
}

TEST_F(Benchmarking, TwoRunsGetAVerdictRatiosAndAChart) {
    BenchResults later = loadBenchResults(benchFixturePath());
    later.started = "2099-01-01T00:00:00Z";
    later.inventory.devices.at(0).driver = "next";
    later.rows.at(0).timing->transform.medianMs *= 20;
    saveBenchResults(path("later.json").toStdString(), later);
    launch();
    dropFile(path("later.json"));
    ASSERT_TRUE(eventually([&] { return cells("Case").size() == 4; }));
    EXPECT_FALSE(find("bench-verdict").isVisible());
    EXPECT_TRUE(table().isColumnHidden(columnTitled("New / old")));

    dropFile(toQt(benchFixturePath()));
    ASSERT_TRUE(eventually([&] { return cells("Case").size() == 8; }));
    EXPECT_THAT(label("bench-verdict"), HasSubstr("Slower in 1 of 3 cases"));
    EXPECT_THAT(cells("New / old"), ElementsAre("20× slower", "1.00×", "1.00×", "unsupported", "", "", "", ""));
    EXPECT_THAT(advice(), HasSubstr(", now next"));
    const Chart chart = find<ChartView>("bench-chart").shownChart();
    EXPECT_EQ(chart.series.at(0).name, "Slower");
    EXPECT_DOUBLE_EQ(chart.series.at(0).points.at(0).x, 20);

    choose("bench-old", "2099-01-01T00:00:00Z/later.json");
    EXPECT_EQ(find<QComboBox>("bench-new").currentText(), "version-1.json");
    EXPECT_THAT(label("bench-verdict"), HasSubstr("Faster in 1 of 3 cases"));
    trigger("bench-close");
    EXPECT_FALSE(find("bench-verdict").isVisible());
}

TEST_F(Benchmarking, BadInputCostsAMessageAndNoResults) {
    launch();
    runSizes("16");
    awaitSweep();
    runSizes("9:3");
    EXPECT_THAT(banner(), HasSubstr("Lengths: 3 is not between 9"));
    dropFile(writeFile("other.json", "{\"a\": 1}"));
    EXPECT_TRUE(eventually([&] { return banner().find("'other.json' cannot be opened") != std::string::npos; }));
    EXPECT_EQ(cells("Case").size(), 1U);
}

TEST(ChartDrawing, PlacesPointsOnLogAxesAndLeavesOutThoseItCannot) {
    ChartView view;
    view.resize(600, 400);
    view.setChart({"<b>&",
                   "",
                   {"N", true},
                   {"t", true},
                   {{"a", {{1, 1, "1"}, {10, 100, "2"}, {100, 1e4, "3"}, {5, 0, "zero"}, {NAN, 1, "nan"}}}}});
    const QImage image = view.grab().toImage();
    const auto& points = view.map().points;
    ASSERT_EQ(points.size(), 3U);
    EXPECT_LT(QLineF((points[0].first + points[2].first) / 2, points[1].first).length(), 0.01);
    EXPECT_GT(points[0].first.y(), points[2].first.y());
    const QPointF centre = points[1].first * view.unitSize() * image.devicePixelRatio();
    EXPECT_EQ(image.pixelColor(centre.toPoint()), currentTheme().series(0));
}

} // namespace
} // namespace fftx
