#include "WindowTest.h"
#include "documents/SettingWords.h"

#include "documents/Project.h"
#include "formats/Save.h"
#include "ui/plots/PlotDriver.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>

namespace fftx {

using testing::HasSubstr;
using Trouble = WindowTest;

TEST_F(Trouble, ABadFileCostsOneMessageAndKeepsTheResult) {
    launch();
    awaitPicture();
    const Array before = outcome().result.output;
    QFile whole(writeCosine("whole.npy", 64, 1));
    ASSERT_TRUE(whole.open(QIODevice::ReadOnly));

    for (const QString& file : {path("missing.npy"), writeFile("empty.wav", ""), writeFile("cut.npy", whole.read(200)),
                                writeFile("unknown.xyz", QByteArray(99, '\1'))}) {
        dropFile(file);
        awaitState(RunState::Failed);
        EXPECT_EQ(workspace().notices().current().size(), 1);
        EXPECT_EQ(banner(), withoutFlags(runner().failure().value().what()));
        EXPECT_THAT(banner(), testing::Not(HasSubstr("--")));
        EXPECT_NE(runner().failure().value().advice(), "");
        EXPECT_TRUE(outcome().result.output.isSameView(before));
        EXPECT_THAT(label("result-status"), HasSubstr("Previous result"));
    }
    clickButton(find("banner"), "Go back");
    awaitPicture();
    EXPECT_EQ(banner(), "");
    EXPECT_EQ(settings().source.generator.name, "noise");
}

TEST_F(Trouble, ABadFileAtLaunchLeavesAWorkingWindow) {
    launch({{"file", writeFile("damaged.fftx", "{").toStdString()}});
    ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
    EXPECT_THAT(banner(), HasSubstr("damaged"));
    trigger("save-spectrum");
    EXPECT_THAT(banner(), HasSubstr("no result"));
    trigger("generate-chirp");
    awaitPicture();
    EXPECT_EQ(banner(), "");
}

TEST_F(Trouble, BadSettingsAreExplained) {
    launch();
    awaitPicture();
    type("shape", "12 by 4");
    EXPECT_THAT(banner(), testing::StartsWith("Shape: "));
    EXPECT_EQ(find<QLineEdit>("shape").text(), "16x12");

    type("axes", "5");
    awaitState(RunState::Failed);
    EXPECT_THAT(banner(), HasSubstr("5"));
    type("axes", "");
    awaitPicture();

    type("shape", "1000000x1000000");
    awaitState(RunState::Failed);
    EXPECT_EQ(runner().failure().value().code(), ErrorCode::TooLarge);
    EXPECT_EQ(outcome().result.output.shape(), (Shape{16, 7}));
}

TEST_F(Trouble, NanIsReportedAndFailsTheCheck) {
    std::vector<double> values{1, NAN, 3, INFINITY};
    saveNpy(path("nan.npy").toStdString(), Array::wrap(values.data(), {4}));
    launch({{"file", path("nan.npy").toStdString()}, {"gaps", "keep"}});
    awaitState(RunState::Done);
    EXPECT_THAT(banner(), HasSubstr("NaN"));
    EXPECT_THAT(label("result-error"), HasSubstr("FAIL: data not finite"));
    awaitPicture();
    EXPECT_TRUE(PlotDriver(*m_window, "input").picture().hasNan);
    EXPECT_THAT(PlotDriver(*m_window, "magnitude").picture().message, HasSubstr("spoils every bin"));
}

TEST_F(Trouble, ADeadChannelHidesNoOther) {
    std::vector<double> values(4096, NAN);
    for (std::size_t i = 0; i < values.size(); i += 2)
        values[i] = std::sin(0.1 * static_cast<double>(i));
    saveNpy(path("dead.npy").toStdString(), Array::wrap(values.data(), {2048, 2}));
    launch({{"file", path("dead.npy").toStdString()}, {"rate", "1000"}});
    awaitPicture();
    EXPECT_THAT(banner(), HasSubstr("taken as they are, but for 1 signal with no value"));
    const QImage plot = PlotDriver(*m_window, "magnitude").canvas().grab().toImage();
    int markedRows = 0;
    for (int y = plot.height() / 4; y < plot.height(); ++y) {
        const QColor colour = plot.pixelColor(plot.width() / 2, y);
        markedRows += colour.red() - colour.green() > 100 && colour.blue() - colour.green() > 100 ? 1 : 0;
    }
    EXPECT_GT(markedRows, 0);
    EXPECT_LT(markedRows, 10);
}

TEST_F(Trouble, AFailedSaveIsReported) {
    launch();
    awaitPicture();
    workspace().doFileWork([this] { saveNpy(path("no/folder.npy").toStdString(), Array::zeros(DType::Float32, {1})); },
                           [] { ADD_FAILURE() << "The save cannot have succeeded."; });
    awaitFiles();
    EXPECT_THAT(banner(), HasSubstr("folder.npy"));
}

TEST_F(Trouble, MarkupInAFileNameStaysText) {
    launch({{"file", writeCosine("<b>&x.npy", 8, 1).toStdString()}});
    awaitPicture();
    EXPECT_EQ(label("source-name"), "<b>&x.npy");
    EXPECT_EQ(find<QLabel>("source-name").textFormat(), Qt::PlainText);
    EXPECT_THAT(find("source-name").toolTip().toStdString(), HasSubstr("&lt;b&gt;&amp;x.npy"));
}

TEST_F(Trouble, AGermanLocaleChangesNoNumber) {
    const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
    QLocale::setDefault(QLocale::German);
    launch({{"generate", "tone"}, {"shape", "64"}, {"precision", "double"}});
    type("generator-amplitude", "0,5");
    type("rate", "1000.5");
    awaitState(RunState::Done);
    EXPECT_NEAR(std::abs(outcome().result.output.value({10})), 16, 1e-12);
    EXPECT_EQ(settings().source.rateHz, 1000.5);

    const Settings saved = settings();
    trigger("save-project");
    answerFileDialog(path("german.fftx"));
    EXPECT_EQ(readProject(path("german.fftx").toStdString()).value().settings, saved);
}

TEST_F(Trouble, WorksWithNoOpenClPlatform) {
    const QByteArray vendors = qgetenv("OCL_ICD_VENDORS");
    const auto restore =
        qScopeGuard([&] { vendors.isNull() ? qunsetenv("OCL_ICD_VENDORS") : qputenv("OCL_ICD_VENDORS", vendors); });
    const QTemporaryDir nothing;
    qputenv("OCL_ICD_VENDORS", nothing.path().toUtf8());

    launch({{"backend", ""}, {"generate", "noise"}, {"shape", "16"}});
    awaitState(RunState::Done);
    EXPECT_THAT(label("result-status"), HasSubstr("FFTW on"));
    EXPECT_THAT(label("result-error"), HasSubstr(", ok"));
    EXPECT_THAT(banner(), HasSubstr("OpenCL"));
    EXPECT_THAT(label("device-advice"), HasSubstr("driver"));
    const auto& libraries = find<QComboBox>("backend");
    EXPECT_EQ(libraries.currentText(), "FFTW");
    EXPECT_FALSE(libraries.model()->index(libraries.findData("clfft"), 0).flags().testFlag(Qt::ItemIsEnabled));
}

} // namespace fftx
