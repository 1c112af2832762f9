#include "formats/Load.h"
#include "formats/Save.h"
#include "plan/Tuning.h"
#include "support/NarrowLongDouble.h"
#include "support/Program.h"
#include "worker/FaultFixture.h"

#include <QProcess>

#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

using testing::HasSubstr;

class SystemFaults : public FaultFixture {
protected:
    /// Puts the computer's own drivers in a folder that the loader then reads instead of its usual one.
    void copyDriverEntries() {
        const char* chosen = std::getenv("OCL_ICD_VENDORS");
        std::filesystem::copy(chosen != nullptr ? chosen : "/etc/OpenCL/vendors", pathOf("vendors"));
        setVariable("OCL_ICD_VENDORS", pathOf("vendors"));
    }
    void allowShortages() {
        setVariable("LD_PRELOAD", modulePath("Shortages"));
        setVariable("FFTX_SHORTAGES", m_folder.path().toStdString());
    }
    Array savedArray() const { return Loader().load({.source = {.path = pathOf("out.npy")}}).data.values; }
    std::vector<std::string> transformArguments() const {
        saveNpy(pathOf("in.npy"), impulseJob(Backend::Fftw).data.values);
        return {"transform", pathOf("in.npy"), "--axes", "1", "--json"};
    }
    /// Replaces every cache entry whose name has this start. Returns how many there were.
    int damageCache(const std::string& start, const std::function<std::string(std::string)>& damage) const {
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator(pathOf("cache"))) {
            if (const std::string name = entry.path().filename(); name.starts_with(start)) {
                std::string text;
                std::getline(std::ifstream(entry.path()), text, '\0');
                writeFile("cache/" + name, damage(text));
                ++count;
            }
        }
        return count;
    }
};

TEST_F(SystemFaults, DriverEntriesThatLeadNowhereArePassedOver) {
    const std::vector<DeviceInfo> devices = makeWorkerPipeline()->inventory().devices;
    copyDriverEntries();
    writeFile("vendors/missing.icd", "libUninstalledDriver.so.1\n");
    writeFile("vendors/empty.icd", "");
    writeFile("vendors/garbage.icd", std::string(5000, '\xff'));
    writeFile("vendors/other.icd", "libm.so.6\n");
    const Inventory inventory = makeWorkerPipeline()->inventory();
    ASSERT_EQ(inventory.devices.size(), devices.size());
    EXPECT_EQ(inventory.advice, "");
}

TEST_F(SystemFaults, ADriverWithNoDeviceIsNamed) {
    const std::size_t count = makeWorkerPipeline()->inventory().devices.size();
    copyDriverEntries();
    writeFile("vendors/empty.icd", modulePath("EmptyDriver") + "\n");
    const ProgramResult result = runProgram({"devices", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json devices = result.json()["devices"];
    EXPECT_EQ(devices.size(), count);
    EXPECT_EQ(std::ranges::count_if(devices, [](const auto& device) { return device["default"] == true; }), 1);
    EXPECT_THAT(result.err, HasSubstr("The driver rusticl offers no device."));
    EXPECT_THAT(result.err, HasSubstr("RUSTICL_ENABLE"));
}

TEST_F(SystemFaults, ADriverThatCrashesAsItLoadsLeavesFftwAndIsNamed) {
    copyDriverEntries();
    writeFile("vendors/crashing.icd", modulePath("CrashingDriver") + "\n");
    const auto worker = makeWorkerPipeline();
    EXPECT_THAT(worker->inventory().advice, HasSubstr("A driver crashes as it is loaded (libcrashing"));
    EXPECT_EQ(failureOf([&] { worker->run(impulseJob(Backend::ClFft)); }), ErrorCode::Unsupported);

    std::vector<std::string> arguments = transformArguments();
    arguments.insert(arguments.end(), {"--no-check", "-o", pathOf("out.npy")});
    const ProgramResult result = runProgram(arguments);
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["backend"], "fftw");
    EXPECT_THAT(result.err, HasSubstr("/etc/OpenCL/vendors"));
    EXPECT_TRUE(isImpulseSpectrum(savedArray()));
}

TEST_F(SystemFaults, ExhaustedDeviceMemoryIsAnErrorThatPassesWithTheShortage) {
    allowShortages();
    const auto worker = makeWorkerPipeline();
    const Job job = impulseJob(untunedCandidate().backend);
    for (int round = 0; round < 2; ++round) { // With nothing allocated yet, and with an earlier job in place.
        Job same = round == 0 ? job : impulseJob(untunedCandidate().backend);
        // New values alone would go into the earlier job's buffers, and allocate nothing.
        same.transform.placement = round == 0 ? Placement::OutOfPlace : Placement::InPlace;
        writeFile("device-memory", "");
        EXPECT_EQ(failureOf([&] { worker->fetch(same, Stage::Output); }), ErrorCode::TooLarge);
        std::filesystem::remove(pathOf("device-memory"));
        EXPECT_TRUE(givesTheAnswer(*worker, same));
    }
}

TEST_F(SystemFaults, ALongDoubleWithoutMoreDigitsIsSaidToBeNoBetterAsAReference) {
    if (!NarrowLongDouble::works)
        GTEST_SKIP() << "This processor's long double cannot be narrowed.";
    const auto transform = [](const char* precision, const char* last) {
        return runProgram(
            {"transform", "--generate", "noise", "--shape", "64", "--backend", "fftw", "--precision", precision, last});
    };
    EXPECT_EQ(transform("double", "--json").json()["error"]["reference_is_wider"], NarrowLongDouble::isWiderOtherwise);
    allowShortages();
    writeFile("digits", "");
    EXPECT_EQ(transform("double", "--json").json()["error"]["reference_is_wider"], false);
    EXPECT_THAT(transform("double", "--norm=backward").out, HasSubstr("the reference is no better"));
    EXPECT_THAT(transform("single", "--norm=backward").out,
                testing::AllOf(HasSubstr("pass"), Not(HasSubstr("no better"))));
}

TEST_F(SystemFaults, WithoutSharedMemoryArraysTravelInMessages) {
    allowShortages();
    writeFile("shared-memory", "");
    std::vector<std::string> arguments = transformArguments();
    arguments.insert(arguments.end(), {"--backend", "fftw", "--no-check", "-o", pathOf("out.npy")});
    const ProgramResult result = runProgram(arguments);
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(isImpulseSpectrum(savedArray()));
}

TEST_F(SystemFaults, ALimitOnFileSizeShrinksSharedMemoryAndFailsOnlyTheOutput) {
    const auto runLimited = [&](const QStringList& more) {
        QStringList words{"-c", R"(ulimit -f 64 && exec "$0" "$@")", QString::fromStdString(programPath())};
        for (const std::string& argument : transformArguments())
            words << QString::fromStdString(argument);
        QProcess process;
        process.start("sh", words << "--backend=fftw" << more);
        process.waitForFinished(-1);
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    };
    EXPECT_EQ(runLimited({}), 0);
    writeFile("out.npy", "earlier");
    EXPECT_EQ(runLimited({"--no-check", "-o", m_folder.filePath("out.npy")}), 1);
    EXPECT_EQ(std::filesystem::file_size(pathOf("out.npy")), 7U);
}

const std::vector<std::function<std::string(std::string)>> cacheDamages{
    [](const std::string& text) { return text.substr(0, text.size() / 2); },
    [](const std::string&) { return std::string(4096, '\0') + "\xff(("; },
    [](std::string text) { // Still well formed, but with other numbers in its second half.
        std::replace(text.begin() + std::ssize(text) / 2, text.end(), '0', '7');
        return text;
    }};

TEST_F(SystemFaults, DamagedWisdomIsIgnored) {
    const Job job = impulseJob(Backend::Fftw, 4);
    makeWorkerPipeline()->timeFftw(job);
    for (const auto& damage : cacheDamages) {
        ASSERT_GT(damageCache("fftw-wisdom", damage), 0);
        const auto worker = makeWorkerPipeline();
        EXPECT_TRUE(givesTheAnswer(*worker, job));
        EXPECT_GT(worker->timeFftw(job).transform.runs, 0);
    }
}

TEST_F(SystemFaults, ADamagedOrUnwritableTuningCacheOnlyCostsAnotherTuning) {
    const Job job = impulseJob(Backend::Auto);
    const auto awaitsTuning = [&] { return makeWorkerPipeline()->describe(job).awaitsTuning; };
    makeWorkerPipeline()->tune(job);
    ASSERT_FALSE(awaitsTuning());
    std::string sound;
    damageCache("tuning-", [&](const std::string& text) { return sound = text; });
    for (const auto& damage : cacheDamages) {
        ASSERT_EQ(damageCache("tuning-", [&](const std::string&) { return damage(sound); }), 1);
        EXPECT_TRUE(awaitsTuning());
    }
    writeFile("not-a-folder", "");
    setVariable("FFT_EXPLORER_CACHE", pathOf("not-a-folder"));
    const auto worker = makeWorkerPipeline();
    EXPECT_FALSE(worker->tune(job).awaitsTuning);
    EXPECT_TRUE(givesTheAnswer(*worker, job));
}

} // namespace
} // namespace fftx
