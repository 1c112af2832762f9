#include "support/Oracle.h"

#include <fftexplorer/Device.h>

namespace fftx {
namespace {

std::vector<DeviceInfo> workstationDevices() {
    return {{.index = 0, .name = "Threaded CPU", .type = DeviceType::Cpu, .computeUnits = 256},
            {.index = 1, .name = "Iris", .vendor = "Intel", .type = DeviceType::Gpu, .computeUnits = 96},
            {.index = 2, .name = "GeForce RTX 4060", .type = DeviceType::Gpu, .computeUnits = 24},
            {.index = 3, .name = "Old card", .type = DeviceType::Gpu, .computeUnits = 99, .problem = "No compiler."}};
}

TEST(DeviceChoice, DefaultsToTheBestUsableGpu) {
    EXPECT_EQ(chooseDevice(workstationDevices()).index, 2);
}

TEST(DeviceChoice, TakesAnIndexATypeOrPartOfAName) {
    EXPECT_EQ(chooseDevice(workstationDevices(), "1").index, 1);
    EXPECT_EQ(chooseDevice(workstationDevices(), "CPU").index, 0);
    EXPECT_EQ(chooseDevice(workstationDevices(), "geforce").index, 2);
    EXPECT_EQ(chooseDevice(workstationDevices(), "4060").index, 2);
}

TEST(DeviceChoice, RefusesWhatIsMissingOrUnusable) {
    EXPECT_EQ(errorCodeOf([] { chooseDevice(workstationDevices(), "radeon"); }), ErrorCode::Unsupported);
    EXPECT_EQ(errorCodeOf([] { chooseDevice(workstationDevices(), "3"); }), ErrorCode::Unsupported);
    EXPECT_EQ(errorCodeOf([] { chooseDevice({}); }), ErrorCode::Unsupported);
}

} // namespace
} // namespace fftx
