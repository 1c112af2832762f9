#include "app/CommandTest.h"
#include "documents/CopyAs.h"

#include <zip.h>

namespace fftx {
namespace {

using testing::HasSubstr;

class ReadingCommands : public CommandTest {
protected:
    /// Into "a.npz".
    void pack(const std::vector<std::string>& names) const {
        zip_t* zip = zip_open(path("a.npz").c_str(), ZIP_CREATE, nullptr);
        for (const std::string& name : names)
            zip_file_add(zip, name.c_str(), zip_source_file(zip, path(name).c_str(), 0, 0), 0);
        zip_close(zip);
    }
};

TEST_F(ReadingCommands, EachNamesTheArrayThatItTook) {
    writeArray("big.npy", {64});
    writeArray("small.npy", {32});
    pack({"small.npy", "big.npy"});

    for (const std::string command :
         {"spectrum", "transform", "plot -o a.png", "filter --lowpass 0.1", "convert -o a.npy"}) {
        const ProgramResult result =
            shell("fx " + command + " a.npz --json" + (command.starts_with("convert") ? "" : " --backend fftw"));
        ASSERT_EQ(result.status, 0) << command << result.err;
        EXPECT_EQ(result.json()["variable"], "big") << command;
        EXPECT_THAT(result.err, HasSubstr(R"(Took "big" (64) of the 2 arrays)")) << command;
    }
    EXPECT_EQ(shell("fx convert a.npz --variable big -o a.npy").err, "");
}

TEST_F(ReadingCommands, TimesWithNoHeadingAreNamed) {
    ASSERT_EQ(shell("printf '0,1\\n.5,3\\n1,2\\n1.5,1\\n' >a.csv && (echo time,U; cat a.csv) >b.csv").status, 0);
    EXPECT_THAT(shell("fx convert a.csv -o a.npy").err,
                HasSubstr(R"(Took Column 0 of "a.csv", which has no headings, as the times in s.)"));
    EXPECT_EQ(shell("fx convert a.csv --time-column 0 --time-unit s -o a.npy").err, "");
    EXPECT_THAT(shell("fx convert b.csv -o a.npy").err, HasSubstr("have no unit, and were taken as seconds"));
    EXPECT_EQ(shell("fx convert b.csv --time-unit s -o a.npy").err, "");
}

TEST_F(ReadingCommands, ANameThatIsNotUtf8IsReadQuotedAndProtected) {
    writeArray("a.npy", {64});
    const std::string name = shellQuoted("M\xE4rz '1'.npy");
    ASSERT_EQ(shell("mv a.npy " + name + " && ln -s " + name + " link.npy").status, 0);
    EXPECT_EQ(shell("fx info " + name + " --json").json()["shape"], nlohmann::json{64});
    EXPECT_THAT(shell("fx convert " + name + " -o link.npy").err, HasSubstr("would replace an input"));
    EXPECT_EQ(shell("fx plot " + name + " --backend fftw -o {name}.png").status, 0);
    shell("rm " + name); // Qt could not.
}

TEST_F(ReadingCommands, APeakAcrossTimeAndSpaceHasNoSingleFrequency) {
    const auto saveMember = [&](const std::string& name, const Shape& shape, const std::function<double(double)>& at) {
        const Array values = Array::uninitialized(DType::Float64, shape);
        for (Index i = 0; i < values.size(); ++i)
            values.data<double>()[i] = at(double(i));
        saveNpy(path(name), values);
    };
    saveMember("t.npy", {64}, [](double i) { return 0.25 * i; });
    saveMember("x_mm.npy", {32}, [](double i) { return 0.5 * i; });
    saveMember("u.npy", {64, 32}, [](double i) {
        return 2 * std::cos(M_PI / 4 * std::floor(i / 32)) + std::cos(M_PI / 2 * std::fmod(i, 32));
    });
    pack({"t.npy", "x_mm.npy", "u.npy"});
    const nlohmann::json said = shell("fx spectrum a.npz --backend fftw --json").json();
    EXPECT_EQ(said["component_units"], (nlohmann::json{"Hz", "1/mm"}));
    EXPECT_TRUE(said["peaks"][0]["frequency"].is_null());
    EXPECT_NEAR(std::abs(said["peaks"][0]["components"][0].get<double>()), 0.5, 1e-4);
    EXPECT_NEAR(said["peaks"][1]["frequency"], 0.5, 1e-4);
    EXPECT_THAT(shell("fx spectrum a.npz --backend fftw").out, HasSubstr(" mHz, 0 /mm"));
}

TEST_F(ReadingCommands, ConvertDoesNotPassNumpyOffAsAnotherFormat) {
    writeArray("a.npy", {64});
    EXPECT_EQ(shell("fx convert a.npy -o b.CSV").status, 2);
    EXPECT_EQ(contents("b.CSV"), "missing");
    EXPECT_EQ(shell("fx convert a.npy -o b").status, 0);
}

TEST_F(ReadingCommands, FilteredIqIsSavedAsStereo) {
    const Array frames = Array::uninitialized(DType::Float64, {64, 2});
    for (Index i = 0; i < 64; ++i) {
        frames.at<double>({i, 0}) = 0.5 * std::cos(M_PI * double(i) / 8);
        frames.at<double>({i, 1}) = -0.5 * std::sin(M_PI * double(i) / 8);
    }
    saveSound(path("a.wav"), frames, 8000, false);
    ASSERT_EQ(shell("fx filter a.wav --iq on --lowpass 2000 --boundary wrap --backend fftw -o b.wav").status, 0);
    const nlohmann::json peak = shell("fx spectrum b.wav --iq on --backend fftw --json").json()["peaks"][0];
    EXPECT_NEAR(peak["frequency"], -500, 1);
    EXPECT_NEAR(peak["value"], 0.5, 0.005);
}

} // namespace
} // namespace fftx
