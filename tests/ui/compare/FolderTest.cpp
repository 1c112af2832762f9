#include "compare/FolderDialog.h"
#include "documents/Project.h"
#include "ui/shell/WindowTest.h"

#include <QDir>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTableWidget>

namespace fftx {
namespace {

class ApplyingToFolder : public WindowTest {
protected:
    void openDialog() {
        writeCosine("b{name}.npy", 64, 9);
        launch({{"file", writeCosine("a.npy", 64, 5).toStdString()}, {"rate", "640"}, {"window", "hamming"}});
        awaitPicture();
        askToProcessFolder(workspace(), m_window->grid(), m_window.get());
    }
    bool says(const char* words) {
        return eventually([&] { return label("folder-status").find(words) != std::string::npos; });
    }
    QByteArray bytesOf(const QString& name) {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
};

TEST_F(ApplyingToFolder, GivesAFigureEachAndOneTableAndGoesOnAfterAFailure) {
    writeFile("ab.npy", "\x93NUMPY");
    writeCosine("unticked.npy", 64, 3);
    writeFile("notes.txt", "no data");
    openDialog();
    auto& files = find<QListWidget>("folder-files");
    ASSERT_EQ(files.count(), 4);
    files.item(3)->setCheckState(Qt::Unchecked);
    click("folder-apply");
    ASSERT_TRUE(says("Saved"));

    EXPECT_THAT(label("folder-status"), testing::HasSubstr("2 of 3 figures and summary.csv"));
    EXPECT_TRUE(find<QPlainTextEdit>("folder-problems").toPlainText().startsWith("ab.npy: "));
    EXPECT_EQ(QDir(path("spectra")).entryList(QDir::Files),
              (QStringList{"a-spectrum.png", "b(name)-spectrum.png", "summary.csv"}));
    const Settings drawn = readProject(path("spectra/b(name)-spectrum.png").toStdString()).value().settings;
    EXPECT_EQ(drawn.source.path, path("b{name}.npy").toStdString());
    EXPECT_EQ(drawn.prepare.window.kind, WindowKind::Hamming);

    // Bins 5 and 9, at 10 Hz each.
    const auto& table = find<QTableWidget>("folder-summary");
    ASSERT_EQ(table.rowCount(), 3);
    for (const auto& [row, hertz] : {std::pair(0, 50.0), {2, 90.0}}) {
        std::vector<double> numbers(table.columnCount());
        for (int column = 0; column < table.columnCount(); ++column)
            numbers[column] = table.item(row, column)->text().toDouble();
        EXPECT_THAT(numbers, testing::Contains(testing::DoubleNear(hertz, 0.1)));
    }
}

TEST_F(ApplyingToFolder, NeverReplacesAnInputAndAsksBeforeReplacingAnythingElse) {
    writeFile("summary.csv", "1\n2\n3\n4\n");
    openDialog();
    type("folder-output", path(""));
    type("folder-pattern", "a.npy *.csv");
    click("folder-apply");
    EXPECT_TRUE(says("would replace an input"));

    type("folder-pattern", "a.npy");
    click("folder-apply");
    ASSERT_TRUE(says("already holds summary.csv"));
    click("folder-cancel");
    EXPECT_EQ(bytesOf("summary.csv"), "1\n2\n3\n4\n");
    click("folder-apply");
    ASSERT_TRUE(says("Replace?"));
    click("folder-replace");
    ASSERT_TRUE(says("Saved 1 of 1"));
    EXPECT_TRUE(bytesOf("summary.csv").contains("a.npy"));
}

TEST_F(ApplyingToFolder, CancelStopsTheWork) {
    QDir(path("")).mkdir("spectra");
    writeFile("spectra/summary.csv", "earlier");
    openDialog();
    click("folder-apply");
    ASSERT_TRUE(says("Replace?"));
    click("folder-replace");
    click("folder-cancel");
    EXPECT_THAT(label("folder-status"), testing::StartsWith("Cancelled."));
    EXPECT_EQ(bytesOf("spectra/summary.csv"), "earlier");
}

} // namespace
} // namespace fftx
