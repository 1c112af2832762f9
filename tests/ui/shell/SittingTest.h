#pragma once

#include "WindowTest.h"
#include "shell/Sittings.h"

#include <QDir>
#include <QMenu>

namespace fftx {

/// A window that starts with no earlier sittings.
class SittingTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        QDir(sittingsFolder()).removeRecursively();
    }

    void awaitSittings() {
        m_window->sittings().keepNow();
        ASSERT_TRUE(eventually([this] { return !m_window->sittings().isBusy(); }));
    }

    /// The entries of File > Recent Work, without their times.
    std::vector<std::string> recentWork() {
        auto& menu = find<QMenu>("recent-work");
        emit menu.aboutToShow();
        awaitSittings();
        std::vector<std::string> entries;
        for (const QAction* action : menu.actions()) {
            if (action->isEnabled())
                entries.push_back(action->text().section(" – ", 1).toStdString());
        }
        return entries;
    }

    void restoreWork(const std::string& entry) {
        const std::vector<std::string> entries = recentWork();
        ASSERT_THAT(entries, testing::Contains(entry));
        find<QMenu>("recent-work").actions().at(std::ranges::find(entries, entry) - entries.begin())->trigger();
        awaitPicture();
    }
};

} // namespace fftx
