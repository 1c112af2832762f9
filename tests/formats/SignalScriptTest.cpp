#include "FileTest.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "formats/Save.h"
#include "signal/Generators.h"

#include <QProcess>
#include <fmt/format.h>

namespace fftx {
namespace {

/// Collects scripts, and then runs them all in one Python that can find no other program.
class SignalScripts : public FileTest {
protected:
    std::string add(const std::string& generator, const std::string& shape, SettingTexts texts = {}) {
        texts.insert(texts.begin(), {{"generate", generator}, {"shape", shape}, {"precision", "double"}});
        const Settings settings = settingsFromTexts(texts);
        return add(settings, Loader().job(settings));
    }

    /// The job holds the samples that the script should give.
    std::string add(const Settings& settings, const Job& job) {
        const std::string script = numpyScript(settings, {job, resolveJob(job)}, "/absent/fft-explorer");
        EXPECT_THAT(script, testing::Not(HasSubstr("subprocess")));
        write(fmt::format("{}.py", m_count), script);
        write(fmt::format("{}.txt", m_count),
              fmt::format("{:.200} at {}", formatGenerator(settings.source.generator), formatShape(job.data.shape())));
        saveNpy(pathOf(fmt::format("{}.npy", m_count++)), job.data.values);
        return script;
    }

    void addInNumpy(const std::string& generator, const std::string& shape, const SettingTexts& texts = {}) {
        EXPECT_THAT(add(generator, shape, texts), testing::Not(HasSubstr("no form in NumPy"))) << generator;
    }

    void expectTheProgramsSamples() const {
        const std::string check = R"(
import sys, warnings, numpy as np
warnings.simplefilter("ignore")
for case in range(int(sys.argv[1])):
    names, expected = {}, np.load(f"{case}.npy")
    try:
        exec(open(f"{case}.py").read(), names)
        assert np.iscomplexobj(names["x"]) == np.iscomplexobj(expected) and names["x"].shape == expected.shape
        np.testing.assert_allclose(names["x"], expected, 0, 1e-12)
    except Exception as error:
        print(open(f"{case}.txt").read(), repr(error), file=sys.stderr)
)";
        QProcess python;
        python.setWorkingDirectory(QString::fromStdString(pathOf("")));
        python.setEnvironment({"PATH=/absent"});
        python.start("/usr/bin/python3", {"-c", QString::fromStdString(check), QString::number(m_count)});
        ASSERT_TRUE(python.waitForFinished(120000));
        EXPECT_EQ(python.readAllStandardError().toStdString(), "");
        EXPECT_EQ(python.exitCode(), 0);
        EXPECT_EQ(python.readAllStandardOutput().count("A direct sum differs by"), m_count);
    }

private:
    int m_count = 0;
};

TEST_F(SignalScripts, BuildEveryGeneratorOnAnyAxes) {
    const std::pair<const char*, const char*> layouts[] = {{"37", "0"},   {"12x15", "0,1"},    {"6x9x8", "0,1,2"},
                                                           {"20x3", "0"}, {"2x9x3x10", "1,3"}, {"2x5x6x7", "0,1,2,3"}};
    for (const GeneratorInfo& info : generators()) {
        // Each parameter is once at its default, and once at an awkward value.
        GeneratorSpec moved{info.name, {{"gain", -0.7}}};
        for (const ParameterInfo& parameter : generatorParameters(info.name, {12, 12, 12})) {
            const double value = std::lerp(parameter.minimum, std::min(parameter.maximum, 40.0), 0.37);
            moved.parameters[parameter.name] = parameter.isInteger ? std::ceil(value) : value;
        }
        for (const auto& [shape, axes] : layouts) {
            addInNumpy(info.name, shape, {{"axes", axes}});
            addInNumpy(formatGenerator(moved), shape, {{"axes", axes}});
        }
    }
    expectTheProgramsSamples();
}

TEST_F(SignalScripts, KeepEdgesSumsDrawingsAndPrecision) {
    for (const char* generator :
         {"square:frequency=3,angle=90+sawtooth:frequency=5,angle=60+checkerboard:size=2,angle=45", "square:terms=5",
          "noise:seed=-3+noise:seed=1e15,complex=1,gain=0.1+formula(t)+formula(i*m):gain=2",
          "trace(0.1 1 0.9 -2 0.5 3;0.25 7;;0.7 1 0.7 2)+trace()", "aperture(0.3 0.5 0.5;-0.1 0 0 1 1 0.2 0.9)"}) {
        addInNumpy(generator, "30");
        addInNumpy(generator, "10x30");
    }
    addInNumpy("noise+chirp", "3000", {{"precision", "single"}});
    addInNumpy("formula(t)", "9", {{"rate", "44100"}, {"value-unit", "V"}, {"sensitivity", "20 mV/g"}});
    expectTheProgramsSamples();
}

TEST_F(SignalScripts, TranslateFormulas) {
    EXPECT_THAT(add("formula(exp(-a*t) * sin(2*pi*b*t))", "16"),
                HasSubstr("return np.exp(-a * t) * np.sin(2 * np.pi * b * t)\n"));
    for (const char* text :
         {"(r<0.25)*exp(i*a*r^2)",
          "-t^2 - (-t)^2 + 2^-t^2 + (2^t)^2 + t/(c/b) - (x - y) + 2^3^c - -(-1)*x",
          "(x>0) + (y>0) - (x<y) * (y<0) + -(n==2) + sin(n>3) + (x<y<c)",
          "n && x || z",
          "x > 0",
          "(0.5 && 1) + (a && c)",
          "n < 3 ? 1 : m ? i : log(x)",
          "(n < 3 ? 1 : 2)^-1 + abs(2)^-1 + n^-1",
          "floor((t + 0.1)*10) + floor(10*t/3*3) + mod(t, 0.1) + mod(-1, 3) + rint(n/2) + rect(2*x) + sign(sqrt(x))",
          "min(t, c, x) + max(0, sqrt(x)) + sum(t, x > 0, 1) + avg(i, n) + sinc(x) + sinc(i*x)",
          "asin(x) + acos(x) + atan(n) + atan2(-2*y, x) + sinh(x) + cosh(x) + tanh(n) + tan(x) + cos(pi/4*n)",
          "asinh(x) + acosh(n + 1) + atanh(x) + ln(n + 1) + log2(n + 1) + log10(n + 1) + e + _pi",
          "re(i^n) + im(1/(2i + x)) + arg(x + 1j*y) + abs(conj(x + i)) + e^(i*pi) + (x + i)^c + sqrt(x + 0i)",
          "asin(i*x + 0.1) + acos(i*x) + atan(i*x) + tan(i*x) + log2(i + x) + log10(i + x) + ln(i + x)",
          "asinh(i*x) + acosh(i + x) + atanh(i*x) + sinh(i*x) + cosh(i*x) + tanh(i*x) + sin(i*x) + cos(i*x)",
          "1/0",
          "(-8)^c + (-8)^(1/3)",
          "a/(b - 20) + 1/z",
          "1e15*1e15*1e15*sin(t)/1e45",
          "7"}) {
        addInNumpy(fmt::format("formula({})", text), "30");
        addInNumpy(fmt::format("formula({})", text), "2x8x10", {{"axes", "1,2"}});
    }
    expectTheProgramsSamples();
}

TEST_F(SignalScripts, SetBins) {
    const auto expectEdited = [&](const char* before, const std::vector<BinEdit>& edits, const char* after) {
        Settings settings = settingsFromTexts({{"generate", after}, {"shape", "16"}, {"precision", "double"}});
        const Job job = Loader().job(settings);
        settings.source.generator = parseGenerator(before);
        settings.source.editedBins = edits;
        add(settings, job);
    };
    expectEdited("formula(2*sin(2*pi*3*t) + cos(2*pi*4*t))", {{3, 9}, {4, {}, 90}, {3, 0.5}, {5, 1}},
                 "formula(0.5*sin(2*pi*3*t) - sin(2*pi*4*t) + cos(2*pi*5*t))");
    expectEdited("formula(-1)", {{0, 2}, {8, 3, 170}}, "formula(-2 - 3*cos(pi*n))");
    expectEdited("formula(i)", {{-8, 1}, {8, {}, 90}, {-2, 3, 180}}, "formula(i + i*cos(pi*n) - 3*exp(-4i*pi*t))");
    expectTheProgramsSamples();
}

TEST_F(SignalScripts, HoldTheSamplesOfWhatPythonCouldNotRead) {
    std::string nested = "t + y + m";
    for (int i = 0; i < 250; ++i)
        nested = fmt::format("sin({})", nested);
    for (const char* factor : {"1/n", "i"})
        EXPECT_THAT(add(fmt::format("tone+formula({}*{}):gain=2", factor, nested), "5x2x6", {{"axes", "0,2"}}),
                    HasSubstr("This formula has no form in NumPy"));
    expectTheProgramsSamples();
}

} // namespace
} // namespace fftx
