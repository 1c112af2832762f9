#include "panels/MemoryDiagram.h"

#include <gtest/gtest.h>

namespace fftx {

TEST(MemoryDiagram, FindsThePaddingOfInPlaceRealRows) {
    const TransformSpec spec{{4, 6, 8}, {1, 2}, Kind::R2C};
    const BufferSketch input = sketchBuffer(spec, {{4, 6, 8}, {60, 10, 1}}, false, ComplexFormat::Interleaved);
    EXPECT_EQ(input.padding, 2);
    EXPECT_EQ(input.halvedAxis, -1);
    EXPECT_EQ(std::tuple(input.rowAxis, input.columnAxis, input.fastestAxis), std::tuple(1, 2, 2));
}

TEST(MemoryDiagram, ShowsTheHalvedAxisEvenIfMemoryRunsAlongAnother) {
    const TransformSpec spec{{4, 6, 8}, {1, 2}, Kind::R2C};
    const BufferSketch output = sketchBuffer(spec, Layout::packed({4, 6, 5}, Order::F), true, ComplexFormat::Planar);
    EXPECT_EQ(std::tuple(output.rowAxis, output.columnAxis, output.fastestAxis), std::tuple(0, 2, 0));
    EXPECT_EQ(output.padding, 0);
    EXPECT_EQ(output.note, "half of axis 2, two planes");
}

} // namespace fftx
