#include "jobs/EditedBins.h"

#include "documents/Pin.h"
#include "documents/SettingEdits.h"
#include "formats/FileTest.h"
#include "formats/Save.h"
#include "jobs/Generation.h"

#include <numbers>

namespace fftx {
namespace {

class EditedBins : public FileTest {
protected:
    static Array generated(const SettingTexts& texts) { return loadFile("", texts).data.values; }

    /// By the definition, over the length.
    static std::complex<double> binOf(const Array& signal, Index bin) {
        const auto length = static_cast<double>(signal.size());
        std::complex<double> sum;
        for (Index n = 0; n < signal.size(); ++n)
            sum += signal.value({n}) * std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(bin * n) / length);
        return sum / length;
    }

    static void expectBins(const Array& edited, const Array& original,
                           const std::map<Index, std::complex<double>>& changed) {
        for (Index bin = 0; bin < original.size(); ++bin) {
            const std::complex<double> expected = changed.contains(bin) ? changed.at(bin) : binOf(original, bin);
            EXPECT_LT(std::abs(binOf(edited, bin) - expected), 1e-6) << bin;
        }
    }
};

TEST_F(EditedBins, RealDataStaysRealAndItsOtherBinsStay) {
    const Array noise = generated({{"generate", "noise"}, {"shape", "16"}});
    const Array edited =
        generated({{"generate", "noise"}, {"shape", "16"}, {"set-bins", "2:1@90,3:4,5@180,0:2@170,8:3@-20"}});
    EXPECT_EQ(edited.dtype(), DType::Float32);
    const std::complex<double> third = std::polar(2.0, std::arg(binOf(noise, 3)));
    const double fifth = -std::abs(binOf(noise, 5));
    expectBins(
        edited, noise,
        {{2, {0, 0.5}}, {14, {0, -0.5}}, {3, third}, {13, std::conj(third)}, {5, fifth}, {11, fifth}, {0, -2}, {8, 3}});
}

TEST_F(EditedBins, ABinOfComplexDataHasNoTwinAndTheLastWordCounts) {
    expectBins(generated({{"generate", "noise:complex=1"}, {"shape", "15"}, {"set-bins", "-2:5@90,7:0,-2:1"}}),
               generated({{"generate", "noise:complex=1"}, {"shape", "15"}}), {{13, {0, 1}}, {7, 0}});
}

TEST_F(EditedBins, AnEmptyBinRisesAsACosineAndTheSignalIsStillKnownAsGenerated) {
    const Array edited = generated({{"generate", "tone:frequency=3,phase=20"}, {"shape", "50"}, {"set-bins", "7:1"}});
    EXPECT_LT(std::abs(binOf(edited, 7) - 0.5), 1e-6);
    EXPECT_TRUE(hasEditedBins(edited));
    EXPECT_EQ(numbersOf(generateNamed(generationOf(edited).value()).values), numbersOf(edited));
}

TEST_F(EditedBins, AFileIsLeftAsItWasAndNoOtherGetsItsEdits) {
    saveNpy(pathOf("a.npy"), countingArray(DType::Int16, {8}));
    const std::string stored = contentsOf(pathOf("a.npy"));
    Settings settings = settingsFor(pathOf("a.npy"), {{"set-bins", "0:0"}});
    Loader loader;
    EXPECT_FALSE(loader.streamedJob(settings)) << "Ranges of the file would lack the edits.";
    const Array edited = loader.job(settings).data.values;
    EXPECT_THAT(numbersOf(edited), Pointwise(DoubleNear(1e-6), {-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5}));
    EXPECT_TRUE(hasEditedBins(edited));
    EXPECT_TRUE(loader.job(settings).data.values.isSameView(edited));
    EXPECT_THAT(loader.latestInfo().assumptions, Contains(HasSubstr("edited")));
    EXPECT_EQ(contentsOf(pathOf("a.npy")), stored);

    const Array original = loader.job(settingsFor(pathOf("a.npy"))).data.values;
    EXPECT_EQ(numbersOf(original), countingTo(8));
    EXPECT_FALSE(hasEditedBins(original));
    EXPECT_THAT(followedBy(settings, pathOf("b.npy")).source.editedBins, IsEmpty());
    changeSource(settings, {pathOf("b.npy")});
    EXPECT_THAT(settings.source.editedBins, IsEmpty());
}

TEST_F(EditedBins, TheirTextReadsBackAndWhatCannotBeDoneIsRefused) {
    const std::string text = "3:0.5@-90,-4@45,3:0";
    EXPECT_EQ(settingField("set-bins").get(settingsFromTexts({{"set-bins", text}})), text);
    for (const char* bad : {"3", "3:", ":1", "3:-1", "3:1@", "3:nan", "1.5:1", "3:1,", "99999999999:1"})
        EXPECT_THROW(settingsFromTexts({{"set-bins", bad}}), Error) << bad;

    const auto refusal = [](const char* shape, const char* bins) {
        return refusalOf("", {{"generate", "noise"}, {"shape", shape}, {"set-bins", bins}});
    };
    EXPECT_THAT(refusal("16", "9:1"), HasSubstr("bins 0 to 8"));
    EXPECT_THAT(refusal("16", "-1:1"), HasSubstr("bins 0 to 8"));
    EXPECT_THAT(refusal("4x16", "1:1"), HasSubstr("one signal"));
    const std::string gappy =
        write("a.csv", "v\n" + rows(32, [](int n) { return n == 9 ? "nan" : std::to_string(n); }));
    EXPECT_THAT(refusalOf(gappy, {{"set-bins", "1:1"}}), HasSubstr("gaps"));
    EXPECT_THAT(refusalOf(gappy, {{"set-bins", "1:1"}, {"gaps", "keep"}}), HasSubstr("NaN"));
}

} // namespace
} // namespace fftx
