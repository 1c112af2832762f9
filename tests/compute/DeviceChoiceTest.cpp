#include "compute/opencl/DeviceMerit.h"
#include "support/Oracle.h"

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

DeviceInfo gpuNamed(const std::string& name, const std::string& vendor, int units) {
    return {.name = name, .vendor = vendor, .type = DeviceType::Gpu, .computeUnits = units};
}

void expectEachAhead(const std::vector<DeviceInfo>& better, const std::vector<DeviceInfo>& worse) {
    for (const DeviceInfo& first : better) {
        for (const DeviceInfo& second : worse) {
            EXPECT_EQ(chooseDevice({first, second}).name, first.name);
            EXPECT_EQ(chooseDevice({second, first}).name, first.name);
        }
    }
}

TEST(DeviceChoice, PrefersDiscreteThenIntegratedThenTheProcessorThenSoftware) {
    const std::string amd = "Advanced Micro Devices, Inc.";
    const std::string intel = "Intel(R) Corporation";
    const std::vector<DeviceInfo> discrete{gpuNamed("NVIDIA GeForce GT 1030", "NVIDIA Corporation", 3),
                                           gpuNamed("gfx1034", amd, 6),
                                           gpuNamed("Intel(R) Graphics [0xe20b]", intel, 160),
                                           gpuNamed("AMD Radeon RX 6500M (radeonsi, navi24, LLVM 19.1.7)", "AMD", 8),
                                           gpuNamed("Intel(R) Arc(TM) A380 Graphics", intel, 128),
                                           gpuNamed("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", "Intel", 1)};
    const std::vector<DeviceInfo> integrated{gpuNamed("gfx1151", amd, 20), gpuNamed("Mali-G610", "ARM", 4),
                                             gpuNamed("AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 19.1.7)", "AMD", 12),
                                             gpuNamed("AMD Radeon Graphics (renoir, LLVM 15.0.6)", "AMD", 8),
                                             gpuNamed("Intel(R) Arc(TM) Graphics", intel, 192)};
    const std::vector<DeviceInfo> processors{
        {.name = "pthread-skylake", .vendor = "GenuineIntel", .type = DeviceType::Cpu, .computeUnits = 2}};
    const std::vector<DeviceInfo> software{
        {.name = "llvmpipe (LLVM 15.0.6, 256 bits)", .vendor = "Mesa", .type = DeviceType::Cpu, .computeUnits = 8},
        {.name = "Intel(R) FPGA Emulation Device", .vendor = intel, .computeUnits = 64},
        gpuNamed("zink Vulkan 1.3(llvmpipe (LLVM 19.1.7, 256 bits))", "Mesa", 64),
        gpuNamed("softpipe", "Mesa", 64),
        gpuNamed("SwiftShader Device (Subzero)", "Google", 64),
        gpuNamed("Microsoft Basic Render Driver", "Microsoft", 64),
        gpuNamed("Oclgrind Simulator", "Oclgrind", 64)};
    expectEachAhead(discrete, integrated);
    expectEachAhead(integrated, processors);
    expectEachAhead(processors, software);
    for (const auto* devices : {&discrete, &integrated, &processors, &software}) {
        for (const DeviceInfo& device : *devices)
            EXPECT_EQ(isRealGpu(device), devices == &discrete || devices == &integrated) << device.name;
    }
}

TEST(DeviceChoice, TakesAnIndexATypeOrPartOfAName) {
    EXPECT_EQ(chooseDevice(workstationDevices(), "1").index, 1);
    EXPECT_EQ(chooseDevice(workstationDevices(), "CPU").index, 0);
    EXPECT_EQ(chooseDevice(workstationDevices(), "geforce").index, 2);
    EXPECT_EQ(chooseDevice(workstationDevices(), "4060").index, 2);
}

TEST(DeviceChoice, AWholeNameBeatsPartOfABetterDevices) {
    const std::vector<DeviceInfo> devices{
        {.index = 0, .name = "AMD EPYC", .computeUnits = 2},
        {.index = 1, .name = "cpu-haswell-AMD EPYC", .openClVersion = "OpenCL 3.0 PoCL HSTR", .computeUnits = 4}};
    EXPECT_EQ(chooseDevice(devices, "AMD EPYC").index, 0);
    EXPECT_EQ(chooseDevice(devices, "EPYC").index, 1);
    EXPECT_EQ(chooseDevice(devices, "PoCL").index, 1);
}

TEST(DeviceChoice, RefusesWhatIsMissingOrUnusable) {
    EXPECT_EQ(errorCodeOf([] { chooseDevice(workstationDevices(), "radeon"); }), ErrorCode::Unsupported);
    EXPECT_EQ(errorCodeOf([] { chooseDevice(workstationDevices(), "3"); }), ErrorCode::Unsupported);
    EXPECT_EQ(errorCodeOf([] { chooseDevice({}); }), ErrorCode::Unsupported);
}

} // namespace
} // namespace fftx
