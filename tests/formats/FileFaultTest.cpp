#include "formats/FileTest.h"
#include "formats/Save.h"

#include <QDir>
#include <QImage>

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace fftx {
namespace {

class FileFaults : public FileTest {
protected:
    /// Files that are read a part at a time, each of 64 rows.
    std::vector<std::string> lazyFiles() const {
        const Array values = countingArray(DType::Float32, {64, 512});
        saveNpy(pathOf("a.npy"), values);
        saveFloatTiff(pathOf("a.tif"), values);
        return {pathOf("a.npy"), pathOf("a.tif"), write("a.cf32", contentsOf(pathOf("a.npy")).substr(128, 512))};
    }

    static Settings rowsFrom(const std::string& path, const char* start) {
        return settingsFor(path, {{"excerpt-start", start}, {"excerpt-length", "2"}});
    }

    std::vector<std::function<void()>> exports() const {
        const Array image = Array::uninitialized(DType::Float64, {64, 64});
        for (Index i = 0; i < image.size(); ++i)
            image.data<double>()[i] = double(i * i * i % 65521);
        const std::string path = pathOf("out/result");
        return {[=] { saveNpy(path, image); }, [=] { savePng16(path, image, 0, 65535); },
                [=] { saveFloatTiff(path, image); }};
    }

    /// Runs every export in a child process after `hamper` has.
    void expectExportsFailAndLoseNothing(const std::function<void()>& hamper) const {
        QDir().mkpath(pathOf("out").c_str());
        write("out/result", "earlier");
        const auto child = [&] {
            hamper();
            for (const auto& save : exports()) {
                if (refusalOf(save).find("cannot be written") == std::string::npos)
                    std::_Exit(1);
            }
            std::_Exit(0);
        };
        EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
        std::filesystem::permissions(pathOf("out"), std::filesystem::perms::owner_all);
        EXPECT_EQ(contentsOf(pathOf("out/result")), "earlier");
        EXPECT_EQ(QDir(pathOf("out").c_str()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }
};

TEST_F(FileFaults, AFileCutShortWhileOpenIsReportedAndItsDataStays) {
    for (const std::string& path : lazyFiles()) {
        Loader loader;
        const Array shown = loader.load(rowsFrom(path, "30")).data.values;
        const std::vector<double> before = numbersOf(shown);
        std::filesystem::resize_file(path, 100);
        EXPECT_THAT(refusalOf([&] { loader.load(rowsFrom(path, "60")); }), HasSubstr("while it was open")) << path;
        EXPECT_EQ(numbersOf(shown), before);
        EXPECT_TRUE(loader.load(rowsFrom(path, "30")).data.values.isSameView(shown));
    }
}

TEST_F(FileFaults, AFileDeletedWhileOpenCanStillBeRead) {
    for (const std::string& path : lazyFiles()) {
        const std::vector<double> expected = numbersOf(Loader().load(rowsFrom(path, "60")));
        Loader loader;
        loader.load(rowsFrom(path, "0"));
        std::filesystem::remove(path);
        EXPECT_EQ(numbersOf(loader.load(rowsFrom(path, "60"))), expected) << path;
    }
}

TEST_F(FileFaults, AFullDiskLeavesTheEarlierExport) {
    expectExportsFailAndLoseNothing([] {
        // Writes past this size fail, as they do on a full disk.
        const rlimit limit{1000, 1000};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &limit);
    });
}

TEST_F(FileFaults, AReadOnlyFolderLeavesTheEarlierExport) {
    expectExportsFailAndLoseNothing([this] {
        using std::filesystem::perms;
        std::filesystem::permissions(pathOf(""), perms::owner_all | perms::others_exec);
        std::filesystem::permissions(pathOf("out"), perms::owner_read | perms::owner_exec | perms::others_exec);
        // Permissions do not bind root.
        constexpr uid_t nobody = 65534;
        if (geteuid() == 0 && setuid(nobody) != 0)
            std::_Exit(2);
    });
}

TEST_F(FileFaults, ExportsNeedAFolderAndAFileName) {
    const Array values = countingArray(DType::UInt8, {2});
    EXPECT_THAT(refusalOf([&] { saveNpy(pathOf("absent/a.npy"), values); }), HasSubstr("folder exists"));
    EXPECT_THAT(refusalOf([&] { saveNpy(pathOf(""), values); }), HasSubstr("is a folder"));
}

TEST_F(FileFaults, AbsurdPicturesAreRefused) {
    const auto patched = [&](const char* name, std::string_view marker, std::size_t offset, const std::string& size) {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        image.save(pathOf(name).c_str());
        std::string bytes = contentsOf(pathOf(name));
        return write(name, bytes.replace(bytes.find(marker) + offset, size.size(), size));
    };
    const std::vector<std::string> paths{patched("a.png", "IHDR", 4, "\x7F\1\1\1\x7F\1\1\1"),
                                         patched("a.bmp", "BM", 18, bytesOf<std::int32_t>({30000, 30000})),
                                         patched("a.jpg", "\xFF\xC0", 5, "\xF0\1\xF0\1")};
    for (const std::string& path : paths)
        EXPECT_THAT(refusalOf(path), HasSubstr("cut off")) << path;
}

} // namespace
} // namespace fftx
