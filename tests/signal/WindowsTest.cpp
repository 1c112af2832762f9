#include "signal/Windows.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fftx {
namespace {

TEST(WindowWeights, MatchScipysPeriodicWindows) {
    // scipy.signal.get_window(name, 7)[:4]; the rest mirror them.
    const std::map<std::string, std::vector<double>> expected{
        {"hann", {0, 0.18825509907063, 0.61126046697816, 0.95048443395121}},
        {"hamming", {0.08, 0.25319469114498, 0.64235962961991, 0.95444567923511}},
        {"blackman", {0, 0.090453424354128, 0.45918295754596, 0.92036361809991}},
        {"blackmanharris", {6e-05, 0.033391723478151, 0.33283350429857, 0.88936977222328}},
        {"flattop", {-0.000421051, -0.036840781154923, 0.010703716716153, 0.78087391493877}},
        {"kaiser:8.6", {0.001332513997902, 0.091136512928265, 0.45964377459338, 0.92046158325816}},
        {"tukey:0.5", {0, 0.61126046697816, 1, 1}},
    };
    for (auto [name, weights] : expected) {
        weights.insert(weights.end(), {weights[3], weights[2], weights[1]});
        EXPECT_THAT(windowWeights(parseWindow(name), 7), testing::Pointwise(testing::DoubleNear(1e-13), weights))
            << name;
    }
}

TEST(WindowWeights, HaveTheirTextbookNoiseBandwidths) {
    for (const auto& [name, bins] : {std::pair("none", 1.0),
                                     {"hann", 1.5},
                                     {"hamming", 1.3628},
                                     {"blackman", 1.7268},
                                     {"blackmanharris", 2.0044},
                                     {"flattop", 3.7702}}) {
        double sum = 0;
        double squares = 0;
        for (const double weight : windowWeights(parseWindow(name), 1000)) {
            sum += weight;
            squares += weight * weight;
        }
        EXPECT_NEAR(1000 * squares / (sum * sum), bins, 1e-4) << name;
    }
}

TEST(WindowWeights, ReachTheirLimitingCases) {
    const auto weights = [](const char* name, Index length) { return windowWeights(parseWindow(name), length); };
    EXPECT_THAT(weights("tukey:1", 16), testing::Pointwise(testing::DoubleNear(1e-15), weights("hann", 16)));
    EXPECT_THAT(weights("tukey:0", 16), testing::Each(1));
    EXPECT_THAT(weights("kaiser:0", 16), testing::Each(1));
    EXPECT_THAT(weights("hann", 1), testing::ElementsAre(1));
}

TEST(WindowNames, AreParsedAndChecked) {
    EXPECT_EQ(formatWindow(parseWindow("Blackman-Harris")), "blackmanharris");
    EXPECT_EQ(formatWindow(parseWindow("kaiser:12.5")), "kaiser:12.5");
    for (const char* text : {"hand", "hann:2", "tukey:1.5", "kaiser:-1", "kaiser:"})
        EXPECT_THROW(parseWindow(text), Error) << text;
}

} // namespace
} // namespace fftx
