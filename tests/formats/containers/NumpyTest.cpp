#include "core/DTypes.h"
#include "documents/FigureProject.h"
#include "formats/FileTest.h"
#include "formats/Save.h"

#include <zip.h>

namespace fftx {
namespace {

using namespace std::string_literals;

class NumpyFiles : public FileTest {
protected:
    static std::string npy(const std::string& type, const std::string& shape, const std::string& elements,
                           const std::string& fortran = "False") {
        const std::string header =
            "{'descr': " + type + ", 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }\n";
        return "\x93NUMPY\1\0"s + char(header.size()) + '\0' + header + elements;
    }

    std::string npz(const std::vector<std::pair<std::string, std::string>>& members) const {
        zip_t* archive = zip_open(pathOf("a.npz").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : members)
            zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        zip_close(archive);
        return pathOf("a.npz");
    }
};

TEST_F(NumpyFiles, ReadsEitherByteOrderAndTypesThatNeedConverting) {
    const auto read = [&](const char* type, const std::string& elements) {
        return numbersOf(loadFile(write("a.npy", npy(type, "2,", elements))));
    };
    EXPECT_THAT(read("'<i2'", "\1\2\xFE\xFF"), ElementsAre(513, -2));
    EXPECT_THAT(read("'>i2'", "\1\2\xFF\xFE"), ElementsAre(258, -2));
    EXPECT_THAT(read("'|b1'", "\1\0"s), ElementsAre(1, 0));
    EXPECT_THAT(read("'>f2'", "\x3E\0\xC0\0"s), ElementsAre(1.5, -2));
    EXPECT_THAT(read("'>c8'", "\x3F\x80\0\0\x40\0\0\0\xC0\x40\0\0\0\0\0\0"s), ElementsAre(1, 2, -3, 0));
}

TEST_F(NumpyFiles, FortranOrderKeepsItsLogicalValues) {
    const LoadedSource read = loadFile(write("a.npy", npy("'|u1'", "2, 3", "\0\3\1\4\2\5"s, "True")));
    EXPECT_EQ(numbersOf(read), countingTo(6));
    EXPECT_TRUE(read.data.values.layout().isPacked(Order::F));
}

TEST_F(NumpyFiles, SavesAndReadsEveryType) {
    for (int type = 0; type <= int(DType::ComplexLongDouble); ++type) {
        if (precisionOf(DType(type)) == Precision::Extended && elementBytes(DType::LongDouble) == 8)
            continue; // NumPy's name for it is then that of a double.
        for (const Order order : {Order::C, Order::F}) {
            const Array saved = countingArray(DType(type), {2, 3, 4}, order);
            saveNpy(pathOf("a.npy"), saved);
            const Array read = loadFile(pathOf("a.npy")).data.values;
            EXPECT_EQ(read.dtype(), saved.dtype());
            EXPECT_EQ(read.layout(), saved.layout());
            EXPECT_EQ(numbersOf(read), numbersOf(saved));
        }
    }
}

TEST_F(NumpyFiles, SavesTheHeaderThatNumpyWould) {
    saveNpy(pathOf("a.npy"), countingArray(DType::Complex64, {3}));
    std::string header = "\x93NUMPY\1\0\x76\0{'descr': '<c8', 'fortran_order': False, 'shape': (3,), }"s;
    header.resize(127, ' ');
    EXPECT_EQ(contentsOf(pathOf("a.npy")), header + "\n" + bytesOf<float>({0, 0, 1, 0, 2, 0}));
}

TEST_F(NumpyFiles, NamesWhatItCannotRead) {
    const auto refusal = [&](const char* type, const char* shape) {
        return refusalOf(write("a.npy", npy(type, shape, std::string(64, '\0'))));
    };
    EXPECT_THAT(refusal("'|O'", "2,"), HasSubstr("Python objects"));
    EXPECT_THAT(refusal("'<U2'", "2,"), HasSubstr("text"));
    EXPECT_THAT(refusal("[('a', '<f4')]", "2,"), HasSubstr("named fields"));
    EXPECT_THAT(refusal("'<f4'", "0, 3"), HasSubstr("no values"));
    EXPECT_THAT(refusal("'<f4'", "-2,"), HasSubstr("no values"));
    EXPECT_THAT(refusal("'<f4'", "1,1,1,1,1,1,1,1,2"), HasSubstr("the limit is 8"));
}

TEST_F(NumpyFiles, RefusesAbsurdSizes) {
    const std::string large = npy("'<f8'", "100000, 100000", "");
    EXPECT_THAT(refusalOf(write("a.npy", large)), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf(npz({{"a.npy", large}})), HasSubstr("shorter than its shape"));
    EXPECT_THAT(refusalOf(write("a.npy", npy("'<f4'", "4294967296, 4294967296", ""))), HasSubstr("claims the shape"));
    EXPECT_THAT(refusalOf(write("a.npy", "\x93NUMPY\2\0\xFF\xFF\xFF\xFF"s)), HasSubstr("header claims"));
}

TEST_F(NumpyFiles, ArchivesOfferTheirArraysAndTakeARate) {
    const std::string path = npz({{"small.npy", npy("'|u1'", "2,", "\7\10")},
                                  {"signal.npy", npy("'|u1'", "4,", "\0\1\2\3"s)},
                                  {"fs.npy", npy("'<f8'", "", bytesOf<double>({250}))},
                                  {"note.npy", npy("'<U1'", "9,", std::string(36, 'a'))}});
    const LoadedSource largest = loadFile(path);
    EXPECT_EQ(numbersOf(largest), countingTo(4));
    EXPECT_EQ(largest.info.variables.size(), 3U);
    EXPECT_EQ(largest.data.axes[0].step, 1 / 250.0);
    EXPECT_THAT(numbersOf(loadFile(path, {{"variable", "small"}})), ElementsAre(7, 8));
    EXPECT_THAT(refusalOf(path, {{"variable", "other"}}), HasSubstr("small, signal, fs"));
    EXPECT_THAT(refusalOf(npz({{"notes.txt", "a"}})), HasSubstr("no NumPy array"));
}

TEST_F(NumpyFiles, AFigureChoosesAnArrayWithoutNamingIt) {
    const std::string path =
        npz({{"signal.npy", npy("'|u1'", "4,", "\0\1\2\3"s)}, {"secret.npy", npy("'|u1'", "2,", "\7\10")}});
    const Project project{{{.path = path, .variable = "secret"}}};
    const std::string text = figureProjectText(project, pathOf("a.png"), 0).text;
    EXPECT_THAT(text, testing::Not(HasSubstr("secret")));
    EXPECT_THAT(numbersOf(loadFile(path, {{"variable", parseProject(text, {}).settings.source.variable}})),
                ElementsAre(7, 8));
}

TEST_F(NumpyFiles, NoticesCuts) {
    saveNpy(pathOf("a.npy"), countingArray(DType::Float32, {10, 10}));
    expectCutsAreNoticed(npz({{"a.npy", contentsOf(pathOf("a.npy"))}}));
    expectCutsAreNoticed(pathOf("a.npy"));
}

} // namespace
} // namespace fftx
