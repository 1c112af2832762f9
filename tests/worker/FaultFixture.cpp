#include "worker/FaultFixture.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QThread>

#include <fstream>

namespace fftx {

FaultFixture::FaultFixture() {
    setVariable("FFT_EXPLORER_CACHE", pathOf("cache"));
}

FaultFixture::~FaultFixture() {
    for (; !m_savedVariables.empty(); m_savedVariables.pop_back()) {
        const auto& [name, value] = m_savedVariables.back();
        value.isNull() ? qunsetenv(name) : qputenv(name, value);
    }
}

void FaultFixture::setVariable(const char* name, const std::string& value) {
    m_savedVariables.emplace_back(name, qgetenv(name));
    qputenv(name, QByteArray::fromStdString(value));
}

void FaultFixture::writeFile(const std::string& name, const std::string& text) const {
    std::ofstream(pathOf(name), std::ios::binary) << text;
}

std::string FaultFixture::modulePath(const std::string& name) {
    return QCoreApplication::applicationDirPath().toStdString() + "/" + name + ".so";
}

Job FaultFixture::impulseJob(Backend backend, Index rows) {
    const Array values = Array::zeros(DType::Complex64, {rows, 16});
    for (Index row = 0; row < rows; ++row)
        values.data<std::complex<float>>()[16 * row + 4] = static_cast<float>(row + 1);
    return {.data = plainDataset(values), .transform = {.axes = {1}}, .device = {.backend = backend}};
}

testing::AssertionResult FaultFixture::isImpulseSpectrum(const Array& spectrum, Index rows) {
    if (spectrum.shape() != Shape{rows, 16})
        return testing::AssertionFailure() << "wrong shape";
    for (Index row = 0; row < rows; ++row) {
        std::complex<double> expected = static_cast<double>(row + 1);
        for (Index bin = 0; bin < 16; ++bin, expected *= std::complex(0.0, -1.0)) {
            if (!(std::abs(spectrum.value({row, bin}) - expected) <= 1e-6 * std::abs(expected)))
                return testing::AssertionFailure() << "row " << row << ", bin " << bin;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult FaultFixture::givesTheAnswer(Pipeline& pipeline, const Job& job) {
    return isImpulseSpectrum(pipeline.fetch(job, Stage::Output), job.data.values.shape()[0]);
}

std::optional<ErrorCode> FaultFixture::failureOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

bool FaultFixture::comesTrue(const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(60000); !condition(); QThread::msleep(10)) {
        if (deadline.hasExpired())
            return false;
    }
    return true;
}

char FaultFixture::stateOf(std::int64_t processId) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(processId) + "/stat"), status);
    return status.empty() ? 'X' : status.at(status.rfind(')') + 2);
}

bool FaultFixture::isAlive(std::int64_t processId) {
    const char state = stateOf(processId);
    return state != 'X' && state != 'Z';
}

} // namespace fftx
