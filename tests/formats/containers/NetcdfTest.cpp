#include "formats/FileTest.h"

#include <netcdf.h>

#include <cmath>

namespace fftx {
namespace {

/// The parameter is the library's flag for a version of the format.
class NetcdfFiles : public FileTest, public testing::WithParamInterface<int> {
protected:
    void SetUp() override { ASSERT_EQ(nc_create(pathOf("a.nc").c_str(), GetParam(), &m_file), NC_NOERR); }

    int dimension(const char* name, std::size_t length, bool isUnlimited = false) {
        int id = 0;
        nc_def_dim(m_file, name, isUnlimited ? NC_UNLIMITED : length, &id);
        m_lengths.push_back(length);
        return id;
    }
    /// With fewer values than it has room for, the last rows stay unwritten.
    int variable(const char* name, nc_type type, const std::vector<int>& dimensions, std::vector<double> values) {
        int id = 0;
        nc_def_var(m_file, name, type, int(dimensions.size()), dimensions.data(), &id);
        m_variables.emplace_back(dimensions, std::move(values));
        return id;
    }
    void note(int id, const char* name, const std::string& text) const {
        nc_put_att_text(m_file, id, name, text.size(), text.data());
    }
    void note(int id, const char* name, nc_type type, const std::vector<double>& numbers) const {
        nc_put_att_double(m_file, id, name, type, numbers.size(), numbers.data());
    }
    std::string finish() {
        nc_enddef(m_file);
        for (int id = 0; id < std::ssize(m_variables); ++id) {
            const auto& [dimensions, values] = m_variables[id];
            std::vector<std::size_t> count{values.size()};
            for (std::size_t axis = 1; axis < dimensions.size(); ++axis)
                count[0] /= count.emplace_back(m_lengths[dimensions[axis]]);
            const std::vector<std::size_t> start(count.size());
            EXPECT_EQ(nc_put_vara_double(m_file, id, start.data(), count.data(), values.data()), NC_NOERR);
        }
        nc_close(m_file);
        return pathOf("a.nc");
    }
    static std::vector<double> steps(Index count, double step, double start) {
        std::vector<double> values = countingTo(count);
        std::ranges::transform(values, values.begin(), [=](double i) { return start + step * i; });
        return values;
    }

private:
    int m_file = -1;
    std::vector<std::size_t> m_lengths;
    std::vector<std::pair<std::vector<int>, std::vector<double>>> m_variables;
};

TEST_P(NetcdfFiles, UnpacksValuesAndTakesTheTimeCoordinate) {
    const int time = dimension("time", 20, true);
    const int station = dimension("station", 2);
    note(variable("time", NC_INT, {time}, steps(20, 6, 1051896)), "units", "hours since 1900-01-01 00:00:00.0");
    std::vector<double> stored = steps(40, 100, -2000);
    stored[5] = -999;
    const int temperature = variable("t2m", NC_SHORT, {time, station}, stored);
    note(temperature, "scale_factor", NC_DOUBLE, {0.002});
    note(temperature, "add_offset", NC_DOUBLE, {285});
    note(temperature, "_FillValue", NC_SHORT, {-999});
    note(temperature, "valid_range", NC_FLOAT, {200, 288.7});
    note(temperature, "units", "K");
    const std::string path = finish();

    const LoadedSource read = loadFile(path, {{"gaps", "keep"}});
    const std::vector<double> values = numbersOf(read);
    ASSERT_EQ(values.size(), 40U);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == 5 || i == 39)
            EXPECT_TRUE(std::isnan(values[i])) << i;
        else
            EXPECT_NEAR(values[i], 285 + 0.002 * stored[i], 1e-9) << i;
    }
    EXPECT_EQ(read.data.unit, "K");
    EXPECT_EQ(read.data.channelAxis, 1);
    EXPECT_EQ(read.data.axes[0], (Axis{"time", 6 * 3600, 0, "s"}));
    EXPECT_EQ(read.info.startDate, 1577836800); // 2020-01-01
    EXPECT_NEAR(numbersOf(loadFile(path, {{"excerpt-start", "10"}, {"excerpt-length", "2"}})).at(1), 285.2, 1e-9);
    expectCutsAreNoticed(path);
}

TEST_P(NetcdfFiles, AMapHasItsCoordinatesAndNotItsFlags) {
    const int latitude = dimension("lat", 4);
    const int longitude = dimension("lon", 8);
    note(variable("lat", NC_FLOAT, {latitude}, steps(4, 0.1, 50)), "units", "degrees_north");
    note(variable("lon", NC_DOUBLE, {longitude}, steps(8, -0.5, 10)), "units", "degrees_east");
    variable("a", NC_INT, {latitude, longitude}, countingTo(32));
    const int height = variable("height", NC_SHORT, {latitude, longitude}, steps(32, 1, -3));
    note(height, "_Unsigned", "true");
    note(height, "_FillValue", NC_SHORT, {-1});
    note(height, "ancillary_variables", "a");

    const LoadedSource read = loadFile(finish(), {{"gaps", "keep"}});
    EXPECT_THAT(read.info.variable, testing::EndsWith("height"));
    EXPECT_THAT(numbersOf(read.data.values.sliced({{0, 1}, {0, 5}})),
                ElementsAre(65533, 65534, testing::IsNan(), 0, 1));
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"lat", 0.1, 50, "deg", 0, {}, true}, Axis{"−lon", 0.5, -10, "deg"}));
}

TEST_P(NetcdfFiles, WhatWasNeverWrittenIsMissing) {
    variable("u", NC_FLOAT, {dimension("n", 20)}, std::vector<double>(18, 1));
    EXPECT_EQ(loadFile(finish()).info.gaps.missingValues, 2);
}

TEST_P(NetcdfFiles, UnevenLevelsAreNotGivenAStep) {
    const int level = dimension("level", 4);
    const int x = dimension("x", 8);
    note(variable("level", NC_DOUBLE, {level}, {1, 2, 10, 300}), "units", "m");
    variable("v", NC_DOUBLE, {level, x}, countingTo(32));
    const LoadedSource read = loadFile(finish());
    EXPECT_EQ(numbersOf(read), countingTo(32));
    EXPECT_EQ(read.data.axes[0], (Axis{.name = "level", .runsUpward = true}));
    EXPECT_THAT(read.data.warnings, ElementsAre(HasSubstr("uneven")));
}

TEST_P(NetcdfFiles, LongitudesMayCrossTheMeridian) {
    const int longitude = dimension("lon", 4);
    note(variable("lon", NC_DOUBLE, {longitude}, {358, 359, 0, 1}), "units", "degrees_east");
    variable("v", NC_DOUBLE, {dimension("y", 8), longitude}, countingTo(32));
    EXPECT_EQ(loadFile(finish()).data.axes[1], (Axis{"lon", 1, 358, "deg"}));
}

TEST_P(NetcdfFiles, RefusesMincAndAbsurdCounts) {
    note(variable("image", NC_SHORT, {dimension("xspace", 20)}, countingTo(20)), "varid", "MINC standard variable");
    EXPECT_THAT(refusalOf(finish()), HasSubstr("MINC"));
    EXPECT_THAT(refusalOf(write("b.nc", std::string("CDF\1\0\0\0\0\0\0\0\n\x70\0\0\0", 16))), HasSubstr("impossible"));
}

INSTANTIATE_TEST_SUITE_P(Versions, NetcdfFiles, testing::Values(0, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4));

} // namespace
} // namespace fftx
