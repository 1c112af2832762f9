#include "panels/StripTexts.h"
#include "support/NarrowLongDouble.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

TEST(StripTexts, SayWhenTheReferenceIsNoBetter) {
    if (!NarrowLongDouble::works)
        GTEST_SKIP() << "This processor's long double cannot be narrowed.";
    const auto figureIn = [](Precision precision) {
        Outcome outcome;
        outcome.result.resolved.spec.precision = precision;
        outcome.error = ErrorReport{.pass = true};
        return errorFigure(outcome, "");
    };
    EXPECT_NE(figureIn(Precision::Double).tip.contains("no better"), NarrowLongDouble::isWiderOtherwise);
    [[maybe_unused]] const NarrowLongDouble narrow;
    EXPECT_TRUE(figureIn(Precision::Double).tip.contains("no better"));
    EXPECT_TRUE(figureIn(Precision::Double).detail.contains("no better"));
    EXPECT_FALSE(figureIn(Precision::Single).tip.contains("no better"));
}

} // namespace
} // namespace fftx
