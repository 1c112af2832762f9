#pragma once

#include "pages/filter/FilterBoard.h"
#include "pages/filter/MethodRace.h"
#include "state/FrameFeed.h"

namespace fftx {

/// Keeps a FilterBoard in step with the workspace while it is in view, and knows what its plots show.
class FilterPresenter : public QObject {
    Q_OBJECT

public:
    /// Of the pictures on screen.
    struct Shown {
        FilterReport report;
        QString dataName;
        double milliseconds = 0;
        bool isPreview = false;
    };

    FilterPresenter(Workspace& workspace, FilterBoard& board);

    void refresh();
    /// For when the board goes out of view.
    void rest();
    void setWantsChart(bool wantsChart);

    /// Whether the plots show the latest settings, from the chosen library.
    bool isSettled() const;
    /// Whether the newest settings have failed, or were cancelled, before their data came.
    bool lacksData() const;
    bool hasResult() const { return !m_hasFailed && m_job && m_scene && !m_shown.report.device.empty(); }
    bool hasFailed() const { return m_hasFailed; }
    const Shown& shown() const { return m_shown; }
    const MethodRace& race() const { return m_race; }
    const FrameFeed& feed() const { return m_feed; }
    /// The latest that was ordered; hasResult() must hold.
    const FilterJob& job() const;
    const FilterScene& scene() const;

    /// Each throws while the plots have nothing of the newest settings to show.
    void requireData() const;
    const FilterJob& currentJob() const;

signals:
    void changed();

private:
    /// Keeps the plots as they are, because the data at hand is not that of the settings.
    void holdPlots();
    void load(const Job& job, const FilterSettings& operandChoice);
    void showAnswers(const Answers& answers, Grade grade, double milliseconds);
    void showFailure(const Error& error);

    /// The data with its operand, and what they were loaded for.
    struct Loaded {
        FilterJob job;
        int draft = 0;
        FilterSettings operandChoice;
    };

    /// What the scene was made for, besides the data.
    using SceneKey = std::tuple<FilterOperation, ViewSettings, PrepareSettings, bool>;

    Workspace& m_workspace;
    FilterBoard& m_board;
    /// Counts the loads of the data, and names the request behind the latest.
    int m_draft = 0;
    std::uint64_t m_draftRequest = 0;
    std::optional<Loaded> m_loaded;
    bool m_isLoading = false;
    bool m_wantsChart = true;
    std::optional<FilterScene> m_scene;
    std::optional<SceneKey> m_sceneKey;
    /// Unset after a failure to make one.
    std::optional<FilterJob> m_job;
    /// The latest settings that were applied to their own data.
    std::optional<Settings> m_applied;
    Shown m_shown;
    bool m_hasFailed = false;

    Lane m_loader;
    FrameFeed m_feed;
    MethodRace m_race;
};

} // namespace fftx
