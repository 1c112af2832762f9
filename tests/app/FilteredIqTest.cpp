#include "app/CommandTest.h"
#include "formats/Load.h"

#include <QtEndian>

#include <complex>

namespace fftx {
namespace {

class FilteredIq : public CommandTest {
protected:
    /// A tone 500 Hz below the centre, at 8 kHz.
    void writeCapture(const std::string& name, Index samples = 256) const {
        const Array frames = Array::uninitialized(DType::Float64, {samples, 2});
        for (Index i = 0; i < samples; ++i) {
            frames.at<double>({i, 0}) = 0.5 * std::cos(M_PI * double(i) / 8);
            frames.at<double>({i, 1}) = -0.5 * std::sin(M_PI * double(i) / 8);
        }
        saveSound(path(name), frames, 8000, false);
    }
    ProgramResult filter(const std::string& arguments) const {
        return shell("fx filter --lowpass 2000 --boundary wrap --backend fftw " + arguments);
    }
    double peakIn(const std::string& arguments) const {
        return shell("fx spectrum --backend fftw --json " + arguments).json()["peaks"][0]["frequency"];
    }
};

TEST_F(FilteredIq, AWavKeepsTheCentreAndIsKnownAsIq) {
    for (const auto& [name, centre] :
         {std::pair("a_7100000Hz_iq.wav", 7.1e6), {"a_10489.5MHz_iq.wav", 10489.5e6}, {"a_iq.wav", 0}}) {
        writeCapture(name);
        const ProgramResult result = filter(std::string(name) + " -o b.wav");
        ASSERT_EQ(result.status, 0);
        EXPECT_EQ(result.err, "");
        EXPECT_NEAR(peakIn("b.wav"), centre - 500, 1);
        EXPECT_EQ(Loader().load({{.path = path("b.wav")}}).data.shape(), Shape{256});
    }
}

TEST_F(FilteredIq, TheChunkIsLaidOutAsRadioProgramsReadIt) {
    writeCapture("a_7100000Hz_iq.wav");
    ASSERT_EQ(filter("a_7100000Hz_iq.wav -o b.wav").status, 0);
    const std::string bytes = contents("b.wav");
    const std::size_t chunk = bytes.find("auxi");
    ASSERT_LT(chunk, bytes.find("data"));
    EXPECT_EQ(qFromLittleEndian<quint32>(&bytes[chunk + 4]), 164U);
    EXPECT_EQ(qFromLittleEndian<quint32>(&bytes[chunk + 40]), 7100000U);
    EXPECT_EQ(qFromLittleEndian<quint32>(&bytes[chunk + 44]), 8000U);
}

TEST_F(FilteredIq, AProjectsCentreReplacesTheFiles) {
    writeCapture("a_7100000Hz_iq.wav");
    write("a.fftx", R"({"format": "fft-explorer project", "version": 2,
                        "settings": {"file": "a_7100000Hz_iq.wav", "centre": "144000000.25"}})");
    ASSERT_EQ(filter("--project a.fftx -o b.wav").status, 0);
    EXPECT_EQ(Loader().load({{.path = path("b.wav")}}).data.axes[0].centreFrequency, 144000000.25);
}

TEST_F(FilteredIq, ABandGivenInRadioFrequenciesIsExplained) {
    writeCapture("a_7100000Hz_iq.wav");
    EXPECT_THAT(shell("fx filter a_7100000Hz_iq.wav --bandpass 7100400,7100600 -o b.wav").err,
                testing::HasSubstr("offsets from the centre frequency: 400 in place of 7100400."));
}

TEST_F(FilteredIq, OtherFormatsSayHowToGetTheCentreBack) {
    writeCapture("a_7100000Hz_iq.wav");
    for (const std::string ending : {"flac", "npy", "csv"})
        EXPECT_THAT(filter("a_7100000Hz_iq.wav -o b." + ending).err, testing::HasSubstr("--centre 7100000.")) << ending;
    EXPECT_NEAR(peakIn("b.flac --iq on --centre 7100000"), 7099500, 1);
    EXPECT_THAT(shell("fx convert a_7100000Hz_iq.wav -o b.npy").err, testing::HasSubstr("--centre 7100000."));
}

} // namespace
} // namespace fftx
