#include "SittingTest.h"
#include "bench/ResultsFile.h"
#include "pages/bench/BenchPage.h"

#include <QPlainTextEdit>
#include <nlohmann/json.hpp>

namespace fftx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class RecentWork : public SittingTest {
protected:
    void paint(const char* strokes = "block,0.02,0.5:0.1:0.2") {
        workspace().edit("Paint", [&](Settings& settings) { settingField("strokes").set(settings, strokes); });
    }

    /// A pin of a file that has since been overwritten, a mask, a zoom, and code that is not applied.
    Settings workOnScope() {
        launch({{"file", writeCosine("scope.npy", 64, 5).toStdString()}});
        awaitPicture();
        trigger("pin");
        writeCosine("scope.npy", 64, 9);
        EXPECT_TRUE(eventually([this] { return std::abs(outcome().result.output.value({9})) > 31; }));
        paint();
        m_window->grid().setZoom(m_zoom);
        find<QPlainTextEdit>("pre").setPlainText("v *= half a thou");
        return settings();
    }

    void expectWorkOnScope(const Settings& work) {
        awaitPicture();
        EXPECT_EQ(settings(), work);
        EXPECT_EQ(m_window->grid().figure().zoom, m_zoom);
        EXPECT_EQ(m_window->pageName(), "filter");
        EXPECT_EQ(find<QPlainTextEdit>("pre").toPlainText(), "v *= half a thou");
        EXPECT_NEAR(std::abs(m_window->grid().figure().pinned.at(0).result.output.value({5})), 32, 1e-9);
    }

    const std::vector<BenchResults>& sizeRuns() { return find<BenchPage>().session().runs(Preset::Sizes); }
    void sweep(const QString& lengths) {
        m_window->showPage("benchmark:sizes");
        type("bench-lengths", lengths);
        click("bench-run");
        ASSERT_TRUE(eventually([this] { return !find<BenchPage>().session().isRunning(); }));
    }

    void openLesson(const QString& title) {
        chooseLesson(title);
        awaitPicture();
    }

    const Zoom m_zoom{{"bins 0 33 0", {3, 12}}};
    const std::string m_scopeEntry = "scope.npy (mask, code, pin)";
};

TEST_F(RecentWork, OutlivesQuittingAndLaterSittings) {
    const Settings work = workOnScope();
    closeWindow();
    launch();
    choose("window", "hann");
    closeWindow();
    launch({{"file", path("scope.npy").toStdString()}});
    awaitPicture();
    m_window->showPage("devices");
    closeWindow();

    launch();
    EXPECT_THAT(recentWork(), ElementsAre("noise (settings)", m_scopeEntry));
    EXPECT_EQ(banner(), "");
    restoreWork(m_scopeEntry);
    expectWorkOnScope(work);
    EXPECT_TRUE(find("pre").isVisible());
    closeWindow();
    EXPECT_EQ(listSittings().size(), 2U) << "Looking at old work is no new work.";
}

TEST_F(RecentWork, IsOfferedAfterACrash) {
    const Settings work = workOnScope();
    // What a crash leaves: the files, and a lock with no living process behind it.
    const QDir folder(sittingsFolder());
    ASSERT_TRUE(eventually([&] { return !folder.entryList({"*.pin.fftx"}).isEmpty(); }));
    awaitSittings();
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
        ASSERT_TRUE(QFile::copy(file.filePath(), folder.filePath("crashed." + file.completeSuffix())));
    closeWindow();
    QFile lock(folder.filePath("crashed.lock"));
    ASSERT_TRUE(lock.open(QIODevice::ReadWrite));
    const QByteArray owner = lock.readAll();
    lock.resize(0);
    lock.write("2147483647" + owner.mid(owner.indexOf('\n')));
    lock.close();

    launch();
    awaitSittings();
    EXPECT_THAT(banner(), HasSubstr("ended unexpectedly"));
    clickButton(find("banner"), "Restore");
    expectWorkOnScope(work);
}

TEST_F(RecentWork, KeepsBenchmarksAndThoseThatASweepReplaced) {
    launch();
    sweep("16");
    const nlohmann::ordered_json first = benchJson(sizeRuns().at(0));
    sweep("32");
    const nlohmann::ordered_json second = benchJson(sizeRuns().at(0));
    closeWindow();

    launch();
    restoreWork("noise (benchmarks)");
    EXPECT_EQ(m_window->pageName(), "benchmark");
    paint();
    const Settings painted = settings();
    restoreWork("earlier sweep, sizes (benchmarks)");
    ASSERT_EQ(sizeRuns().size(), 2U);
    EXPECT_EQ(benchJson(sizeRuns()[0]), second);
    EXPECT_EQ(benchJson(sizeRuns()[1]), first);
    EXPECT_EQ(settings(), painted);
}

TEST_F(RecentWork, KeepsAMaskThatOtherDataOrAProjectDisplaced) {
    saveProject(path("other.fftx").toStdString(), {settingsFromTexts({{"generate", "tone"}, {"backend", "fftw"}})});
    launch();
    paint();
    const Settings onNoise = settings();
    dropFile(writeCosine("next.npy", 32, 3));
    paint("pass,0.1,0:0.3");
    const Settings onFile = settings();
    dropFile(path("other.fftx"));
    closeWindow();

    launch();
    EXPECT_THAT(recentWork(), ElementsAre("next.npy (mask)", "noise (mask)"));
    restoreWork("noise (mask)");
    EXPECT_EQ(settings(), onNoise);
    restoreWork("next.npy (mask)");
    EXPECT_EQ(settings(), onFile);
}

TEST_F(RecentWork, ClosingALessonReturnsToIt) {
    const Settings work = workOnScope();
    openLesson("Leakage");
    EXPECT_FALSE(workspace().pin().isOn());
    click("lesson-next");
    click("lesson-next");
    openLesson("Filtering and");
    find<QPlainTextEdit>("pre").setPlainText("v = another thou");
    click("lesson-close");
    expectWorkOnScope(work);
    closeWindow();
    const std::vector<SittingSummary> list = listSittings();
    ASSERT_EQ(list.size(), 2U);
    EXPECT_EQ(readSitting(list[0].id).unappliedCode.at(0), "v = another thou");
    EXPECT_EQ(readSitting(list[1].id).unappliedCode.at(0), "v *= half a thou");
}

TEST_F(RecentWork, QuittingInALessonKeepsWhatWasThereAndWhatWasPainted) {
    const Settings work = workOnScope();
    openLesson("Tones");
    paint();
    const Settings painted = settings();
    click("lesson-next");
    closeWindow();

    launch();
    ASSERT_EQ(recentWork().size(), 2U);
    restoreWork(recentWork().front());
    EXPECT_EQ(settings(), painted);
    restoreWork(m_scopeEntry);
    expectWorkOnScope(work);
}

TEST_F(RecentWork, TwoWindowsKeepTheirOwnAndShareRecentFiles) {
    launch();
    paint();
    awaitSittings();
    std::unique_ptr<MainWindow> first = std::move(m_window);
    launch();
    dropFile(writeCosine("second.npy", 8, 1));
    EXPECT_THAT(recentWork(), IsEmpty());
    EXPECT_EQ(banner(), "") << "The first window's work is not lost.";
    m_window = std::move(first);
    ASSERT_TRUE(eventually([this] { return !recentWork().empty(); }));
    dropFile(writeCosine("first.npy", 8, 1));
    closeWindow();
    EXPECT_EQ(Preferences().value("recent").toStringList(), (QStringList{path("first.npy"), path("second.npy")}));
    launch();
    EXPECT_THAT(recentWork(),
                testing::UnorderedElementsAre("first.npy (settings)", "second.npy (settings)", "noise (mask)"));
}

TEST_F(RecentWork, PlainSittingsNeverPushOutAMask) {
    SittingWriter().write({{settingsFromTexts({{"generate", "disc"}, {"lowpass", "0.1"}})}}, 1);
    for (int time = 2; time < 30; ++time)
        SittingWriter().write({{settingsFromTexts({{"generate", "noise"}})}}, time);
    QFile damaged(sittingsFolder() + "/damaged.sitting");
    ASSERT_TRUE(damaged.open(QIODevice::WriteOnly) && damaged.write("{\"form") > 0 && damaged.flush());

    const std::vector<SittingSummary> list = listSittings();
    ASSERT_EQ(list.size(), 21U);
    EXPECT_EQ(list.front().savedMs, 29);
    EXPECT_EQ(list.back().subject, "disc");
    EXPECT_EQ(QDir(sittingsFolder()).entryList(QDir::Files).size(), 22);
}

TEST_F(RecentWork, WritesAPinOnlyWhenItChanges) {
    launch();
    awaitState(RunState::Done);
    trigger("pin");
    awaitSittings();
    const QDir folder(sittingsFolder());
    ASSERT_TRUE(QFile::remove(folder.filePath(folder.entryList({"*.pin.fftx"}).at(0))));
    choose("window", "hann");
    awaitPicture();
    awaitSittings();
    EXPECT_THAT(folder.entryList({"*.pin.fftx"}), IsEmpty());
}

TEST_F(RecentWork, SaysWhenItCannotBeKept) {
    QDir().mkpath(QFileInfo(sittingsFolder()).path());
    QFile obstacle(sittingsFolder());
    ASSERT_TRUE(obstacle.open(QIODevice::WriteOnly));
    launch();
    paint();
    awaitSittings();
    EXPECT_THAT(banner(), HasSubstr("cannot be kept"));
    obstacle.remove();
    closeWindow();
    EXPECT_EQ(listSittings().size(), 1U) << "Closing tries again.";
}

} // namespace
} // namespace fftx
