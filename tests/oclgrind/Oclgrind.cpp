#include "oclgrind/Oclgrind.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "oclgrind/Findings.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <limits>

namespace fftx {
namespace {

/// Empty if Oclgrind is not installed.
std::string oclgrindDriver() {
    const QString program = QStandardPaths::findExecutable("oclgrind");
    if (program.isEmpty())
        return {};
    for (const char* folder : {"../lib/oclgrind", "../lib", "../lib64"}) {
        const QFileInfo driver(QDir(QFileInfo(program).dir().filePath(folder)), "liboclgrind-rt-icd.so");
        if (driver.exists())
            return driver.canonicalFilePath().toStdString();
    }
    return {};
}

void makeOnlyDriver(const std::string& driver) {
    static const QTemporaryDir folder;
    std::ofstream(folder.filePath("oclgrind.icd").toStdString()) << driver << '\n';
    qputenv("OCL_ICD_VENDORS", folder.path().toUtf8());
    qunsetenv("OCL_ICD_FILENAMES");
    // What an earlier run remembered would spare kernels their check.
    qputenv("FFT_EXPLORER_CACHE", folder.filePath("cache").toUtf8());
}

void switchOnChecks() {
    for (const char* check : {"OCLGRIND_CHECK_API", "OCLGRIND_DATA_RACES", "OCLGRIND_UNIFORM_WRITES"})
        qputenv(check, "1");
    // Excused findings must not use up the allowance, after which it reports nothing.
    qputenv("OCLGRIND_MAX_ERRORS", "1000000000");
    qputenv("OCLGRIND_NUM_THREADS", "1");
    for (const char* option : {"OCLGRIND_LOG", "OCLGRIND_QUICK", "OCLGRIND_UNINITIALIZED", "OCLGRIND_BUILD_OPTIONS"})
        qunsetenv(option);
}

bool isWithinRounding(double actual, double expected, double epsilon) {
    if (!std::isfinite(expected))
        return std::isnan(expected) ? std::isnan(actual) : actual == expected;
    // OpenCL allows atan2 six units in the last place.
    return std::abs(actual - expected) <= 8 * epsilon * std::max(4.0, std::abs(expected));
}

} // namespace

void Oclgrind::SetUp() {
    const std::string driver = oclgrindDriver();
    if (driver.empty()) {
        ASSERT_FALSE(qEnvironmentVariableIsSet("FFTX_REQUIRE_OCLGRIND")) << "Oclgrind is required, but not installed.";
        GTEST_SKIP() << "Oclgrind is not installed. Debian 12 has it in the package oclgrind; Debian 13 has none.";
    }
    makeOnlyDriver(driver);
    switchOnChecks();
    m_realErrors = std::cerr.rdbuf(&m_log);
    ASSERT_THAT(listDevices(), testing::ElementsAre(testing::Field(&DeviceInfo::platform, "Oclgrind")));
    ASSERT_TRUE(ClCompute::open(listDevices().front())->limits().reducesFrames)
        << "It no longer passes for a GPU, whose paths would go untested.";
}

const std::shared_ptr<ClCompute>& Oclgrind::strictDevice() {
    if (!m_strictDevice) {
        qputenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable");
        qputenv("OCLGRIND_UNINITIALIZED", "1");
        const cl::Context context(clDevices().front());
        qunsetenv("OCLGRIND_UNINITIALIZED");
        m_strictDevice = std::make_shared<ClCompute>(cl::CommandQueue(context, clDevices().front()));
    }
    return m_strictDevice;
}

void Oclgrind::TearDown() {
    if (m_realErrors == nullptr)
        return;
    m_strictDevice.reset();
    std::cerr.rdbuf(m_realErrors);
    const std::vector<std::string> findings = takeFindings();
    if (!findings.empty())
        ADD_FAILURE() << "Oclgrind has " << findings.size() << " findings. The first:\n" << findings.front();
}

std::vector<std::string> Oclgrind::takeFindings() {
    std::vector<std::string> findings = findingsIn(m_log.str());
    m_log.str({});
    return findings;
}

testing::AssertionResult Oclgrind::agree(const Array& onDevice, const Array& onHost) {
    if (onDevice.isNull() != onHost.isNull() || onDevice.shape() != onHost.shape())
        return testing::AssertionFailure() << "The shapes differ.";
    if (onHost.isNull())
        return testing::AssertionSuccess();
    const double epsilon = precisionOf(onHost.dtype()) == Precision::Single ? std::numeric_limits<float>::epsilon()
                                                                            : std::numeric_limits<double>::epsilon();
    Shape at(onHost.rank());
    do {
        const std::complex<double> actual = onDevice.value(at);
        const std::complex<double> expected = onHost.value(at);
        if (!isWithinRounding(actual.real(), expected.real(), epsilon) ||
            !isWithinRounding(actual.imag(), expected.imag(), epsilon))
            return testing::AssertionFailure()
                   << "At " << testing::PrintToString(at) << " the device has " << actual << ", not " << expected;
    } while (advance(at, onHost.shape()));
    return testing::AssertionSuccess();
}

} // namespace fftx
