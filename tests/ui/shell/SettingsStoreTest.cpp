#include "state/SettingsStore.h"

#include <gtest/gtest.h>

namespace fftx {
namespace {

SettingsStore::Edit rateOf(double rateHz) {
    return [rateHz](Settings& settings) { settings.source.rateHz = rateHz; };
}

} // namespace

TEST(SettingsStore, AdjustmentsMergeUntilTheGestureEnds) {
    SettingsStore store({});
    store.adjust("Rate", rateOf(1));
    store.adjust("Rate", rateOf(2));
    store.endAdjustment();
    store.adjust("Rate", rateOf(3));
    store.adjust("Another", rateOf(4));
    store.edit("Another", rateOf(5));
    for (const double rateHz : {4, 3, 2}) {
        store.history().undo();
        EXPECT_EQ(store.settings().source.rateHz, rateHz);
    }
    store.history().undo();
    EXPECT_EQ(store.settings(), Settings());
}

TEST(SettingsStore, EditsThatChangeNothingOrThrowLeaveNoStep) {
    SettingsStore store({});
    store.edit("Nothing", [](Settings&) {});
    const auto halfDone = [](Settings& settings) {
        settings.shiftOutput = true;
        throw Error(ErrorCode::Usage, "No.");
    };
    EXPECT_THROW(store.edit("Bad", halfDone), Error);
    store.adjust("There and back", rateOf(1));
    store.adjust("There and back", [](Settings& settings) { settings.source.rateHz.reset(); });
    EXPECT_EQ(store.history().count(), 0);
    EXPECT_EQ(store.settings(), Settings());
}

} // namespace fftx
