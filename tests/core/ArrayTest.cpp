#include "core/Layouts.h"
#include "core/Text.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace fftx {
namespace {

Array countingArray(const Shape& shape, Order order = Order::C) {
    Array array = Array::uninitialized(DType::Int32, shape, order);
    std::iota(array.data<std::int32_t>(), array.data<std::int32_t>() + array.size(), 0);
    return array;
}

std::vector<int> countingValues(const Array& array) {
    const Array packed = array.copy(DType::Int32);
    return {packed.data<std::int32_t>(), packed.data<std::int32_t>() + packed.size()};
}

TEST(Array, SlicesAsNumPyDoes) {
    const Array line = countingArray({6});
    const auto slice = [&](std::string_view text) { return countingValues(line.sliced(parseSlices(text))); };
    EXPECT_THAT(slice("1:4"), testing::ElementsAre(1, 2, 3));
    EXPECT_THAT(slice("::-2"), testing::ElementsAre(5, 3, 1));
    EXPECT_THAT(slice("-2:"), testing::ElementsAre(4, 5));
    EXPECT_THAT(slice("4:0:-3"), testing::ElementsAre(4, 1));
    EXPECT_THAT(slice("-99:99:4"), testing::ElementsAre(0, 4));
    EXPECT_THAT(slice("99::-9223372036854775808"), testing::ElementsAre(5));
    EXPECT_THAT(slice("-1"), testing::ElementsAre(5));
    EXPECT_THROW(slice("3:3"), Error);
    EXPECT_THROW(slice("6"), Error);
    EXPECT_THROW(slice(":,:"), Error);
}

TEST(Array, CopiesAnyViewIntoAnyOrder) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 60; ++trial) {
        Shape shape(1 + random() % 4);
        std::vector<Slice> slices;
        for (Index& length : shape) {
            length = 1 + static_cast<Index>(random() % (shape.size() < 3 ? 200 : 9));
            slices.push_back({{}, {}, std::array{1, 1, 2, -1, -3}[random() % 5]});
        }
        const Array view = countingArray(shape, static_cast<Order>(random() % 2)).sliced(slices);
        const Array copy = view.copy(DType::Complex128, static_cast<Order>(random() % 2));
        Shape position(shape.size());
        do {
            ASSERT_EQ(copy.at<std::complex<double>>(position), static_cast<double>(view.at<std::int32_t>(position)));
        } while (advance(position, view.shape()));
    }
}

TEST(Array, RollsAsNumPyDoes) {
    EXPECT_THAT(countingValues(rolled(countingArray({5}), {2})), testing::ElementsAre(3, 4, 0, 1, 2));
    EXPECT_THAT(countingValues(rolled(countingArray({2, 3}), {1, -1})), testing::ElementsAre(4, 5, 3, 1, 2, 0));
}

TEST(Array, RefusesAbsurdShapesBeforeAllocating) {
    for (const Shape& shape : {Shape{1 << 20, 1 << 20, 1 << 20}, Shape{Index{1} << 40, Index{1} << 40}}) {
        try {
            Array::uninitialized(DType::Complex128, shape);
            ADD_FAILURE() << formatShape(shape);
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::TooLarge);
        }
    }
}

TEST(Layout, KnowsGapsAndOverlaps) {
    EXPECT_TRUE(isDense({{2, 3, 4}, {1, 8, 2}}));
    EXPECT_FALSE(isDense({{2, 3}, {4, 1}}));
    EXPECT_TRUE(isNonOverlapping({{2, 3}, {4, -1}}));
    EXPECT_FALSE(isNonOverlapping({{2, 3}, {2, 1}}));
}

} // namespace
} // namespace fftx
