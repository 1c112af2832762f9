#include "app/CommandTest.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "core/SplitMix.h"
#include "documents/CopyAs.h"
#include "formats/Load.h"
#include "support/Oracle.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cmath>
#include <complex>

namespace fftx {
namespace {

class EmittedPrograms : public CommandTest {
protected:
    ProgramResult emitFor(const std::string& language, const std::string& options) const {
        return shell("fx transform --emit " + language + " --generate " + options);
    }

    /// The noise that the C++ programs transform. For c2r it is the spectrum of real values.
    static Array inputOfPrograms(const TransformSpec& spec) {
        const auto noiseAt = [&](const Shape& position) {
            const auto index = std::uint64_t(Layout::packed(spec.shape).offsetOf(position));
            const auto part = [](std::uint64_t counter) {
                return std::ldexp(double(splitMix(0, counter) >> 11), -53) - 0.5;
            };
            return std::complex(part(2 * index), spec.kind == Kind::R2C ? 0 : part(2 * index + 1));
        };
        const Array input = Array::uninitialized(DType::Complex128, spec.inputShape());
        Shape position(spec.shape.size());
        do {
            Shape twin = position;
            for (const int axis : spec.axes)
                twin[axis] = (spec.shape[axis] - twin[axis]) % spec.shape[axis];
            input.at<std::complex<double>>(position) =
                noiseAt(position) + (spec.kind == Kind::C2R ? std::conj(noiseAt(twin)) : 0.0);
        } while (advance(position, input.shape()));
        return input;
    }

    /// The program passed its own check, and the elements that it printed are those of this transform, times `gain`.
    static void expectRightOutput(const ProgramResult& run, const TransformSpec& given, double gain = 1) {
        ASSERT_EQ(run.status, 0) << run.out << run.err;
        const TransformSpec spec = normalized(given);
        const Array expected = directDft(inputOfPrograms(spec), spec);
        const double size = std::sqrt(double(pointCount(spec))) * double(normScale(spec));
        const double tolerance = size * (spec.precision == Precision::Single ? 1e-5 : 1e-13);
        static const QRegularExpression line(R"(output\[([\d, ]+)\] = (\S+) (\S+)i)");
        int count = 0;
        for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromStdString(run.out))) {
            Shape position;
            for (const QString& index : match.captured(1).split(','))
                position.push_back(index.toInt());
            const std::complex printed(match.captured(2).toDouble(), match.captured(3).toDouble());
            EXPECT_LT(std::abs(printed - gain * expected.value(position)), tolerance) << match.captured().toStdString();
            ++count;
        }
        EXPECT_GE(count, 6);
    }
};

struct RawClFftCase {
    std::string name;
    std::string options;
    TransformSpec spec;
    /// What shows that the layout is the one that was asked for.
    std::vector<std::string> lines;

    friend std::ostream& operator<<(std::ostream& out, const RawClFftCase& own) { return out << own.name; }
};

class EmittedClFft : public EmittedPrograms, public testing::WithParamInterface<RawClFftCase> {};

TEST_P(EmittedClFft, BuildsAsItSaysAndGivesTheTransform) {
    ASSERT_EQ(emitFor("clfft", GetParam().options + " -o transform.cpp").status, 0);
    for (const std::string& line : GetParam().lines)
        EXPECT_THAT(contents("transform.cpp"), testing::HasSubstr(line));
    expectRightOutput(shell(R"sh($(sed -n 's|^//   c++|c++|p' transform.cpp) -O0 && ./transform)sh"), GetParam().spec);
}

INSTANTIATE_TEST_SUITE_P(
    , EmittedClFft,
    testing::Values(
        RawClFftCase{"PaddedInPlace",
                     "noise --shape 3x4x6 --axes 1,2 --placement in --precision single --norm forward",
                     {.shape = {3, 4, 6}, .axes = {1, 2}, .kind = Kind::R2C, .norm = Norm::Forward},
                     {"lengths[] = {6, 4}", "inStrides[] = {1, 8}", "inDistance = 32", "= CLFFT_INPLACE"}},
        RawClFftCase{
            "LoopedWithAScaleThatIsNoFloat",
            "noise:complex=1 --shape 2x6x3 --axes 1 --inverse --precision double --norm ortho --complex planar",
            {{2, 6, 3}, {1}, Kind::C2C, Direction::Inverse, Precision::Double, Norm::Ortho},
            {"loops = 2", "batch = 3", "inLayout = CLFFT_COMPLEX_PLANAR"}},
        RawClFftCase{"OddSlowAxisHalvedAcrossOrders",
                     "noise:complex=1 --shape 3x4 --axes 1,0 --type c2r --length 5 --precision double --out-order F",
                     {.shape = {5, 4}, .axes = {1, 0}, .kind = Kind::C2R, .precision = Precision::Double},
                     {"lengths[] = {5, 4}", "inStrides[] = {4, 1}", "outStrides[] = {1, 5}"}}),
    testing::PrintToStringParamName());

TEST_F(EmittedPrograms, WhatRawClFftCannotDoIsRefusedWithItsCause) {
    for (const auto& [options, cause] : {std::pair("--shape 4x34", "prime factor 17"),
                                         {"--shape 2x2x2x2", "over 4 axes"},
                                         {"--shape 2x2x2x2 --axes 0,2", "do not fold"},
                                         {"--shape 2x3x4 --axes 2 --out-order F", "do not fold"},
                                         {"--shape 4x1", "only one point"},
                                         {"--shape 4x6 --axes 0 --placement in", "halved axis 0"},
                                         {"--shape 4x6 --type c2c --placement in --out-order F", "one order"},
                                         {"--shape 8 --placement in --complex planar", "interleaved"},
                                         {"--shape 131072x2 --axes 0", "too long to be strided"},
                                         {"--shape 8 --pre 'v *= 2;'", "custom device code"}}) {
        const ProgramResult result = emitFor("clfft", std::string("noise ") + options);
        EXPECT_EQ(result.status, 1) << options;
        EXPECT_EQ(result.out, "");
        EXPECT_THAT(result.err, testing::AllOf(testing::HasSubstr(cause), testing::HasSubstr("--emit cpp")));
    }
}

#ifdef FFTX_CONSUMER_COMPILER
TEST_F(EmittedPrograms, TheLibrarysBuildsAgainstAnInstallationAndKeepsCodeAsText) {
    const std::string buildFolder = QCoreApplication::applicationDirPath().toStdString() + "/..";
    ASSERT_EQ(shell("cmake --install " + shellQuoted(buildFolder) + " --component library --prefix prefix").status, 0);
    const auto buildAndRun = [&](const std::string& options) {
        EXPECT_EQ(emitFor("cpp", options + " -o transform.cpp").status, 0);
        // A program that links a sanitized engine needs the same compiler and flags.
        return shell("export CMAKE_PREFIX_PATH=$PWD/prefix CMAKE_GENERATOR=Ninja CXX=" +
                     shellQuoted(FFTX_CONSUMER_COMPILER) + " CXXFLAGS=" + shellQuoted(FFTX_CONSUMER_FLAGS) + R"sh(
                     [ -e CMakeLists.txt ] || sed -n 's|^//   ||p' transform.cpp >CMakeLists.txt
                     eval "$(sed -n 's|^// Then: ||p' transform.cpp)")sh");
    };
    expectRightOutput(
        buildAndRun("noise:complex=1 --shape 9x2x3 --axes 2,0 --type c2r --length 17 --precision double --norm ortho "
                    "--order F --out-order C --placement in --complex planar --backend fftw"),
        {.shape = {17, 2, 3}, .axes = {2, 0}, .kind = Kind::C2R, .precision = Precision::Double, .norm = Norm::Ortho});
    for (const char* line : {"inputOrder = fftx::Order::F", "outputOrder = fftx::Order::C", "Placement::InPlace",
                             "ComplexFormat::Planar", "Backend::Fftw"})
        EXPECT_THAT(contents("transform.cpp"), testing::HasSubstr(line));

    write("user.csv", "gain\n2.5\n-3\n");
    write("code", "/* \"); )\" \\n ?\?= µ\t1 {} %s */\nv *= user[1];");
    expectRightOutput(
        buildAndRun(R"sh(noise:complex=1 --shape 16 --precision single --user-data user.csv --pre "$(cat code)")sh"
                    " --tuning tiled:4,4/1c/4w"),
        {.shape = {16}}, -3);
    EXPECT_THAT(contents("transform.cpp"), testing::HasSubstr(R"(tuning = "tiled:4,4/1c/4w";)"));
    EXPECT_THAT(emitFor("cpp", "noise:complex=1 --shape 8 --backend auto").out,
                testing::ContainsRegex(R"(tuning = "[a-z]+)"));
}
#endif

TEST_F(EmittedPrograms, PythonRunsFromAnyFolderAndChecksItself) {
    const std::string name = "it's \"a\"\n#.npy";
    const Array input = seededNoise(DType::Complex64, {3, 4, 2});
    saveNpy(path(name), input);
    const ProgramResult run = shell("fx transform " + shellQuoted(name) + R"sh( --emit python -o a.py \
        --axes 0,1 --type c2r --length 6 --norm ortho --out-order F && mkdir b && cd b &&
        { cat ../a.py; echo "np.save('../out.npy', output); assert gap < 1e-14 and output.flags.f_contiguous"; } |
        /usr/bin/python3)sh");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out,
                testing::AllOf(testing::HasSubstr("A direct sum differs by"), testing::HasSubstr("(3, 6, 2) float32")));
    EXPECT_THAT(contents("a.py"), testing::Not(testing::HasSubstr("subprocess.run")));
    const TransformSpec spec{.shape = {3, 6, 2}, .axes = {0, 1}, .kind = Kind::C2R, .norm = Norm::Ortho};
    EXPECT_LT(relativeError(Loader().load({{.path = path("out.npy")}}).data.values, directDft(input, normalized(spec))),
              1e-7);
}

TEST_F(EmittedPrograms, ThePrintedTheSavedAndTheJsonAreOneAndWrongUsageIsNamed) {
    const std::string program = emitFor("cpp", "noise --shape 8").out;
    EXPECT_EQ(emitFor("cpp", "noise --shape 8 --json -o a.cpp").json()["program"], program);
    EXPECT_EQ(contents("a.cpp"), program);
    EXPECT_THAT(emitFor("rust", "noise").err, testing::HasSubstr("clfft"));
    EXPECT_EQ(emitFor("cpp", "noise -o a.npy").status, 2);
    EXPECT_THAT(shell("printf abcd | fx transform - --raw-type u8 --emit python").err,
                testing::HasSubstr("standard input"));
}

} // namespace
} // namespace fftx
