#include "WindowTest.h"
#include "controls/QuantityField.h"
#include "documents/Examples.h"
#include "panels/DevicePicker.h"

#include <QDirIterator>
#include <QListWidget>
#include <QTextBrowser>

namespace fftx {
namespace {

class FindingTheWay : public WindowTest {
protected:
    void search(const QString& words) {
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        auto* field = find("command-search").findChild<QLineEdit*>();
        QTest::keyClicks(field, words);
        QTest::keyClick(field, Qt::Key_Return);
        ASSERT_TRUE(eventually([this] { return !m_window->findChild<QWidget*>("command-search"); }));
    }
};

TEST_F(FindingTheWay, AFewLettersRunAnActionMakeAChoiceOrReachAField) {
    launch({{"generate", "tone"}, {"shape", "256"}});
    awaitPicture();
    search("thd");
    EXPECT_TRUE(settings().view.measuresDistortion);
    search("win flat");
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::FlatTop);
    search("ifftshift");
    EXPECT_TRUE(settings().prepare.unshift);
    press(Qt::Key_F9);
    search("rate");
    EXPECT_EQ(m_window->focusWidget(), &find("rate"));
    EXPECT_TRUE(find("rate").isVisible());
}

TEST_F(FindingTheWay, OnlyTheFirstStartOffersExamplesAndOneKeepsTheLibrary) {
    launch({});
    m_window->greetOnFirstStart();
    for (const char* name : {"start-open", "start-live", "start-lessons"})
        EXPECT_TRUE(find(name).isVisible()) << name;
    click("example-2");
    awaitPicture();
    EXPECT_EQ(settings().source, examples().at(2).settings.source);
    EXPECT_EQ(settings().device.backend, Backend::Fftw);
    EXPECT_TRUE(m_window->grid().isVisible());

    closeWindow();
    launch({});
    m_window->greetOnFirstStart();
    EXPECT_TRUE(m_window->grid().isVisible());
    trigger("show-start");
    EXPECT_FALSE(m_window->grid().isVisible());
    dropFile(writeCosine("tone.npy", 64, 5));
    awaitPicture();
    EXPECT_TRUE(m_window->grid().isVisible());
}

TEST_F(FindingTheWay, HelpOpensTheManualWhichListsEveryPage) {
    launch();
    press(Qt::Key_F1);
    const QWidget& manual = find("manual");
    const auto* text = manual.findChild<QTextBrowser*>();
    EXPECT_TRUE(text->toPlainText().startsWith("Common tasks"));
    const auto* pages = manual.findChild<QListWidget*>();
    QStringList listed;
    for (int row = 0; row < pages->count(); ++row)
        listed.append(':' + pages->item(row)->data(Qt::UserRole).toUrl().path());
    for (QDirIterator page(":/manual/docs", {"*.md"}); page.hasNext();)
        EXPECT_TRUE(listed.contains(page.next())) << page.fileName().toStdString();

    QTest::keyClicks(manual.findChild<QLineEdit*>(), "oclgrind");
    EXPECT_TRUE(text->toPlainText().startsWith("Contributing"));
}

TEST(QuantityFields, TakeOtherMultiplesOfTheirUnitAndLeaveTheRestToBeRefused) {
    QuantityField field;
    const auto read = [&](const char* unit, const char* text) {
        field.setUnit(unit);
        field.setText(text);
        return field.bareText().toStdString();
    };
    EXPECT_EQ(read("Hz", "48k"), "48000");
    EXPECT_EQ(read("Hz", "2.4 MHz"), "2400000");
    EXPECT_EQ(read("Hz", "5 mHz,1e3"), "0.005,1e3");
    EXPECT_EQ(read("Hz", "440"), "440");
    EXPECT_EQ(read("Hz", "3 kV"), "3 kV");
    EXPECT_EQ(read("µm", "200 nm"), "0.2");
    EXPECT_EQ(read("dB", "−60 dB"), "-60");
    EXPECT_EQ(read("samples", "64x64"), "64x64");
}

TEST(DeviceNames, LoseTheirClutterButNotTheirModel) {
    EXPECT_EQ(plainDeviceName("pthread-haswell-AMD EPYC 7B13 64-Core Processor"), "AMD EPYC 7B13 (PoCL)");
    EXPECT_EQ(plainDeviceName("cpu-skylake-avx512-Intel(R) Core(TM) i7-1165G7 @ 2.80GHz"),
              "Intel Core i7-1165G7 (PoCL)");
    EXPECT_EQ(plainDeviceName("NVIDIA H100 80GB HBM3"), "NVIDIA H100 80GB HBM3");
}

} // namespace
} // namespace fftx
