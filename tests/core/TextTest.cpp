#include "core/Text.h"

#include <gtest/gtest.h>

namespace fftx {

TEST(Text, ReadsShapesAsPeopleTypeThem) {
    for (const char* text : {"4x16", "4X16", " 4 x 16 ", "4 × 16"})
        EXPECT_EQ(parseShape(text), (Shape{4, 16})) << text;
    for (const char* text : {"", "4x", "0x4", "-4", "4.5", "1,024", "1x1x1x1x1x1x1x1x1", "99999999999999999999"})
        EXPECT_THROW(parseShape(text), Error) << text;
}

TEST(Text, RefusesNumbersThatItWouldMisread) {
    EXPECT_EQ(parseNumber("+2.5e3"), 2500);
    for (const char* text : {"2,5", "2.5 Hz", "nan", "inf", "", "+-1"})
        EXPECT_THROW(parseNumber(text), Error) << text;
}

TEST(Text, WritesSlicesAsTheyWereRead) {
    EXPECT_EQ(formatSlices(parseSlices("[2:4, ::2, ::-1]")), "2:4,::2,::-1");
    EXPECT_THROW(parseSlices("::0"), Error);
    EXPECT_THROW(parseSlices("1:2:3:4"), Error);
}

TEST(Text, ChoosesUnits) {
    EXPECT_EQ(formatMilliseconds(0.3124), "312 µs");
    EXPECT_EQ(formatMilliseconds(12.44), "12.4 ms");
    EXPECT_EQ(formatMilliseconds(2100), "2.10 s");
    EXPECT_EQ(formatBytes(1.5 * (1 << 30)), "1.5 GiB");
}

} // namespace fftx
