#include "core/Memory.h"
#include "documents/Project.h"
#include "formats/FileTest.h"
#include "formats/Paths.h"
#include "formats/Save.h"

#include <hdf5.h>
#include <zlib.h>

#include <filesystem>
#include <random>

namespace fftx {
namespace {

class GzipFiles : public FileTest {
protected:
    std::string packed(const std::string& bytes) const {
        gzFile file = gzopen(pathOf("packing").c_str(), "wb");
        gzwrite(file, bytes.data(), unsigned(bytes.size()));
        gzclose(file);
        return contentsOf(pathOf("packing"));
    }
};

TEST_F(GzipFiles, AnyFormatReadsAsItDoesUnpacked) {
    const Array image = countingArray(DType::Float32, {6, 4});
    saveNpy(pathOf("a.npy"), image);
    saveFloatTiff(pathOf("a.tif"), image);
    saveSound(pathOf("a.wav"), countingArray(DType::Float64, {24, 1}), 8000, false);
    write("a.f64", bytesOf(countingTo(24)));
    const std::array<hsize_t, 2> shape{6, 4};
    const hid_t file = H5Fcreate(pathOf("a.h5").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t space = H5Screate_simple(2, shape.data(), nullptr);
    const hid_t dataset = H5Dcreate2(file, "x", H5T_NATIVE_FLOAT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    H5Dwrite(dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, image.base());
    for (const hid_t handle : {dataset, space, file})
        H5Idec_ref(handle);

    for (const std::string name : {"a.npy", "a.tif", "a.wav", "a.f64", "a.h5"}) {
        const std::string path = write(name + ".GZ", packed(contentsOf(pathOf(name))));
        EXPECT_EQ(numbersOf(loadFile(path)), countingTo(24)) << name;
    }
    expectCutsAreNoticed(pathOf("a.npy.GZ"));
}

TEST_F(GzipFiles, JoinsItsMembersAndChecksThem) {
    std::string bytes = packed("t (ms),v\n0,1\n2,5\n") + packed("4,2\n6,7\n");
    const LoadedSource read = loadFile(write("no-ending", bytes));
    EXPECT_THAT(numbersOf(read), ElementsAre(1, 5, 2, 7));
    EXPECT_EQ(read.data.axes[0].step, 0.002);
    bytes.end()[-6] ^= 1;
    EXPECT_THAT(refusalOf(write("b.csv.gz", bytes)), HasSubstr("fails its checks"));
}

TEST_F(GzipFiles, BareSamplesMayStartLikeIt) {
    EXPECT_THAT(numbersOf(loadFile(write("a.u8", "\x1F\x8B\x08\x01"))), ElementsAre(31, 139, 8, 1));
}

TEST_F(GzipFiles, RefusesAbsurdContentsThatItsTrailerDoesNotOwnTo) {
    constexpr Index member = 1 << 20;
    const std::string zeros = packed(std::string(member, '\0'));
    std::string bytes;
    for (Index total = 0; total <= std::min(Index(2) << 30, hostMemoryBytes() / 8); total += member)
        bytes += zeros;
    EXPECT_THAT(refusalOf(write("a.u8.gz", bytes)), HasSubstr("unpacks to more than the limit"));
    bytes += bytes;
    bytes.replace(bytes.size() - 4, 4, bytesOf<std::uint32_t>({std::uint32_t(bytes.size() * 900)}));
    EXPECT_THAT(refusalOf(write("a.u8.gz", bytes)), HasSubstr("says that it unpacks to"));
}

using FileNames = FileTest;

TEST_F(FileNames, AnyBytesSurviveBeingText) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 2000; ++trial) {
        std::string name = "é";
        for (auto length = random() % 8; length > 0; --length)
            name += char(random() % 2 == 0 ? 0x80 + random() % 128 : 'a' + random() % 26);
        const QString text = pathToText(name);
        ASSERT_EQ(pathFromText(QString::fromStdString(text.toStdString())), name);
        ASSERT_TRUE(text.startsWith(u'é'));
    }
}

TEST_F(FileNames, OneThatIsNotUtf8OpensAndIsKeptByProjects) {
    const std::string path = write("M\xE4rz.csv", "1\n2\n4\n");
    saveProject(pathOf("a.fftx"), {settingsFor(path)});
    const Settings settings = readProject(pathOf("a.fftx")).value_or(Project()).settings;
    EXPECT_EQ(settings.source.path, path);
    EXPECT_THAT(numbersOf(Loader().load(settings)), ElementsAre(1, 2, 4));
    std::filesystem::remove(path); // Qt could not.
}

} // namespace
} // namespace fftx
