#include "settings/SettingFields.h"
#include "support/Oracle.h"

namespace fftx {
namespace {

TEST(FilterFieldsTest, EverySettingSurvivesAsText) {
    const SettingTexts texts{{"operation", "correlate"},
                             {"lowpass", "1000"},
                             {"highpass", "0.5"},
                             {"bandpass", "0,2"},
                             {"bandstop", "45,55"},
                             {"notch", "50,2;-0.1,0.2,0.01"},
                             {"wedge", "-30,20"},
                             {"edge", "butterworth"},
                             {"edge-order", "4"},
                             {"invert", "true"},
                             {"strokes", "block,0.02,0.5:0.1,0.2:0.3;pass,1e-05,0,2:-1,2"},
                             {"keep", "12"},
                             {"phase-from", "brick wall.png"},
                             {"phase-generate", "noise"},
                             {"kernel", "gaussian:1.5"},
                             {"noise-ratio", "1e-3"},
                             {"boundary", "clamp"},
                             {"method", "separable"},
                             {"prepared", "true"}};
    EXPECT_EQ(settingsToTexts(settingsFromTexts(texts)), texts);
}

TEST(FilterFieldsTest, AKernelFileMayHaveAKernelsName) {
    Settings settings;
    settings.filter.kernel = {.kind = KernelKind::File, .path = "box"};
    EXPECT_EQ(settingField("kernel").get(settings), "./box");
    EXPECT_EQ(settingsFromTexts({{"kernel", "box.npy"}}).filter.kernel.value_or(KernelSpec{}).kind, KernelKind::File);
}

TEST(FilterFieldsTest, AGeneratedKernelSurvivesAsTextAndTakesNoFilesName) {
    const SettingTexts texts{{"kernel", "generated:33:formula(x > 0 ? 1 : 0):a=2+noise"}};
    EXPECT_EQ(settingsToTexts(settingsFromTexts(texts)), texts);
    for (const char* name : {"generated", "generated.npy", "file", "chirp"})
        EXPECT_EQ(settingsFromTexts({{"kernel", name}}).filter.kernel,
                  (KernelSpec{.kind = KernelKind::File, .path = name}));
}

TEST(FilterFieldsTest, NonsenseIsWrongUsage) {
    const SettingTexts wrong{{"lowpass", "0"},
                             {"lowpass", "nan"},
                             {"bandpass", "2,1"},
                             {"bandpass", "1"},
                             {"notch", "1"},
                             {"notch", "1,-1"},
                             {"wedge", "10,0"},
                             {"edge-order", "0"},
                             {"keep", "0"},
                             {"strokes", "block,1,0"},
                             {"strokes", "block,1,2:0"},
                             {"strokes", "smear,1,0:0"},
                             {"strokes", ";"},
                             {"strokes", "pass,1,0:"},
                             {"kernel", "box:2.5"},
                             {"kernel", "gaussian:-1"},
                             {"kernel", "sobel:3"},
                             {"lowpass", "1e-300"},
                             {"kernel", "generated:8"},
                             {"kernel", "generated:2.5:chirp"},
                             {"kernel", "generated:8:nothing"},
                             {"noise-ratio", "0"}};
    for (const auto& setting : wrong)
        EXPECT_EQ(errorCodeOf([&] { settingsFromTexts({setting}); }), ErrorCode::Usage) << setting.second;
}

} // namespace
} // namespace fftx
