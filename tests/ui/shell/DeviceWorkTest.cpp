#include "WindowTest.h"

#include "controls/CodeEditor.h"
#include "pages/devices/SelfTestPanel.h"
#include "panels/CodeExamples.h"

#include <QDialog>
#include <QTreeWidget>

#include <csignal>

namespace fftx {

using testing::HasSubstr;

/// One small transform throughout, since every new plan is a compile.
class DeviceWork : public WindowTest {
protected:
    void launchOn(const std::string& backend) {
        launch({{"backend", backend}, {"generate", "impulse:position=0"}, {"shape", "16"}, {"type", "c2c"}});
    }

    void applyCode(const QString& editor, const QString& code) {
        if (!find("code-dock").isVisible())
            press(Qt::CTRL | Qt::Key_K);
        type(editor, code);
        click("code-apply");
    }

    /// Leaves the worker busy for good, and returns once the window offers Cancel.
    void startEndlessCode() {
        launchOn("fftw");
        awaitState(RunState::Done);
        applyCode("pre", "volatile int spin = 1;\nwhile (spin) v.x += 1;");
        ASSERT_TRUE(eventually([this] { return find("cancel-button").isVisible() || runner().failure(); }));
        ASSERT_EQ(banner(), "");
        ASSERT_NE(runner().workerProcessId(), 0);
    }
};

TEST_F(DeviceWork, APreviewComesFirstAndTheDeviceReplacesIt) {
    launchOn("fftw");
    awaitState(RunState::Done);
    const Array expected = outcome().result.output;

    // With the worker frozen, only the preview can draw.
    const auto worker = static_cast<pid_t>(runner().workerProcessId());
    ASSERT_GT(worker, 0);
    ASSERT_EQ(kill(worker, SIGSTOP), 0);
    choose("backend", "clfft");
    EXPECT_TRUE(eventually([this] { return runner().state() == RunState::Previewing; }));
    EXPECT_THAT(label("result-status"), HasSubstr("FFTW preview, compiling for"));
    ASSERT_EQ(kill(worker, SIGCONT), 0);

    awaitState(RunState::Done);
    EXPECT_THAT(label("result-status"), HasSubstr("clFFT on"));
    EXPECT_THAT(label("result-error"), HasSubstr(", ok"));
    EXPECT_THAT(label("result-speed-up"), HasSubstr("with transfers"));
    EXPECT_THAT(label("result-speed-up-detail"), HasSubstr("thread"));
    EXPECT_LT(relativeGap(outcome().result.output, expected), 1e-6);

    trigger("kernel-source");
    ASSERT_TRUE(eventually([this] { return m_window->findChild<QDialog*>("text-viewer") || !banner().empty(); }));
    EXPECT_THAT(find("text-viewer").findChild<QPlainTextEdit*>()->toPlainText().toStdString(), HasSubstr("__kernel"));
}

TEST_F(DeviceWork, AKilledWorkerCostsOneMessage) {
    ASSERT_NO_FATAL_FAILURE(startEndlessCode());
    const auto worker = runner().workerProcessId();
    ASSERT_EQ(kill(static_cast<pid_t>(worker), SIGKILL), 0);
    awaitState(RunState::Failed);
    EXPECT_EQ(runner().failure().value().code(), ErrorCode::Crashed);
    EXPECT_EQ(workspace().notices().current().size(), 1);
    EXPECT_THAT(label("result-status"), HasSubstr("Previous result"));

    press(QKeySequence::Undo);
    awaitState(RunState::Done);
    EXPECT_EQ(banner(), "");
    EXPECT_NE(runner().workerProcessId(), worker);
    EXPECT_THAT(label("result-error"), HasSubstr(", ok"));
}

TEST_F(DeviceWork, CancelStopsEndlessCode) {
    ASSERT_NO_FATAL_FAILURE(startEndlessCode());
    click("cancel-button");
    ASSERT_TRUE(eventually([this] { return !runner().isBusy(); }));
    EXPECT_EQ(runner().state(), RunState::Cancelled);
    EXPECT_EQ(banner(), "") << "A cancel is no error.";
    EXPECT_THAT(label("result-status"), HasSubstr("cancelled"));
}

TEST_F(DeviceWork, EditedCodeReplacesEndlessCode) {
    ASSERT_NO_FATAL_FAILURE(startEndlessCode());
    applyCode("pre", "v *= 3;");
    awaitPicture();
    EXPECT_NEAR(std::abs(outcome().result.output.value({5})), 3, 1e-6);
}

TEST_F(DeviceWork, ClosingMidJobLeavesNoWorker) {
    ASSERT_NO_FATAL_FAILURE(startEndlessCode());
    const auto worker = static_cast<pid_t>(runner().workerProcessId());
    closeWindow();
    EXPECT_NE(kill(worker, 0), 0);
}

TEST_F(DeviceWork, ACompileErrorMarksTheUsersLine) {
    launchOn("fftw");
    applyCode("post", "v.y = 0;\nv.x = nonsense;");
    awaitState(RunState::Failed);
    EXPECT_THAT(label("code-message"), HasSubstr("nonsense"));
    EXPECT_THAT(find<CodeEditor>("post").markedLines(), testing::Each(2));
    EXPECT_FALSE(find<CodeEditor>("post").markedLines().empty());
    EXPECT_TRUE(find<CodeEditor>("pre").markedLines().empty());
}

TEST_F(DeviceWork, TheExamplesDoWhatTheySay) {
    launchOn("fftw");
    awaitPicture();
    const std::vector<CodeExample> examples = codeExamples(outcome().result.resolved.spec);
    const std::string weights = writeCosine("weights.npy", 16, 1).toStdString();
    workspace().edit("Examples", [&](Settings& settings) {
        settings.source.generator.parameters["position"] = 2;
        settings.userDataPath = weights;
        settings.transform.pre = examples.at(0).code + examples.at(1).code;
        settings.transform.post = examples.at(2).code + examples.at(3).code;
    });
    awaitPicture();
    EXPECT_TRUE(find("code-dock").isVisible());

    const double weight = std::exp(-30 * 0.375 * 0.375) * std::sqrt(0.5);
    const Array expected = Array::zeros(DType::Float64, {16});
    for (const Index bin : {0, 1, 15})
        expected.at<double>({bin}) = weight * weight;
    EXPECT_LT(relativeGap(outcome().result.output, expected), 1e-5);
}

TEST_F(DeviceWork, ComparesCallbacksWithSeparateKernels) {
    launchOn("fftw");
    applyCode("pre", "v *= 3;");
    choose("backend", "clfft");
    awaitState(RunState::Done);
    EXPECT_THAT(label("result-status-detail"), HasSubstr("callbacks"));
    click("code-compare");
    ASSERT_TRUE(eventually([this] { return !runner().isBusy(); }));
    EXPECT_THAT(label("code-message"), testing::ContainsRegex("As callbacks: [0-9].*As separate kernels: [0-9]"));
}

TEST_F(DeviceWork, TheDevicesPageListsDevicesAndRunsTheSelfTest) {
    launchOn("fftw");
    awaitState(RunState::Done);
    auto& panel = find<SelfTestPanel>();
    m_window->showPage("devices");
    EXPECT_EQ(find<QTreeWidget>("device-list").topLevelItemCount(), runner().inventory().value().devices.size());

    type("selftest-cases", "3");
    click("selftest-run");
    ASSERT_TRUE(eventually([this] { return !label("selftest-summary").starts_with("Running"); }));
    EXPECT_THAT(label("selftest-summary"), HasSubstr("Finished. 3 passed, 0 wrong"));
    EXPECT_FALSE(find("selftest-commands").isVisible());

    panel.addResult({.seed = 9, .verdict = Verdict::Wrong, .command = "fft-explorer selftest --seed 9 --cases 1"});
    EXPECT_TRUE(find("selftest-commands").isVisible());
    EXPECT_THAT(find<QPlainTextEdit>("selftest-commands").toPlainText().toStdString(), HasSubstr("--seed 9"));
}

} // namespace fftx
