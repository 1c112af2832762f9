#pragma once

#include "worker/WorkerPipeline.h"

#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace fftx {

/// Gives each test a cache of its own, and a job whose answer is known.
class FaultFixture : public testing::Test {
protected:
    FaultFixture();
    ~FaultFixture() override;

    /// For the workers and programs that start from now until the end of the test.
    void setVariable(const char* name, const std::string& value);
    std::string pathOf(const std::string& name) const { return m_folder.path().toStdString() + "/" + name; }
    void writeFile(const std::string& name, const std::string& text) const;
    static std::string modulePath(const std::string& name);

    /// Rows of 16 points, of which row r is r + 1 at point 4 and zero elsewhere. 1024 of them are too many for a
    /// message.
    static Job impulseJob(Backend backend, Index rows = 1024);
    static testing::AssertionResult isImpulseSpectrum(const Array& spectrum, Index rows = 1024);
    static testing::AssertionResult givesTheAnswer(Pipeline& pipeline, const Job& job);

    static std::optional<ErrorCode> failureOf(const std::function<void()>& action);
    /// False after a minute.
    static bool comesTrue(const std::function<bool()>& condition);
    /// The system's letter for it, such as T for stopped; X if it is gone.
    static char stateOf(std::int64_t processId);
    /// A zombie has ended.
    static bool isAlive(std::int64_t processId);

    QTemporaryDir m_folder;

private:
    std::vector<std::pair<const char*, QByteArray>> m_savedVariables;
};

} // namespace fftx
