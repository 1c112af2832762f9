#pragma once

#include "controls/Page.h"
#include "controls/PlainText.h"
#include "pages/filter/FilterBoard.h"
#include "pages/filter/MethodRace.h"
#include "paint/Drawing.h"
#include "state/Delay.h"

class QPushButton;

namespace fftx {

/// The input, its spectrum under the mask, the result and the difference, kept in step with the workspace. It computes
/// only while it is in front.
class FilterPage : public Page {
    Q_OBJECT

public:
    explicit FilterPage(Workspace& workspace);

    SettingsForm* makeSidePanel() override;
    bool offers(ExportKind kind) const override { return kind != ExportKind::Spectrum; }
    bool askToSaveFigure() override;
    bool copyFigure() override;
    std::optional<std::string> commandLine(const std::string& program) const override;
    std::optional<std::string> methods() const override;

    /// Whether the plots show the latest settings, from the chosen library.
    bool isSettled() const;
    FilterRunner& runner() { return m_runner; }
    const MethodRace& race() const { return m_race; }

signals:
    /// The settings have gained a filter, perhaps from a project or by undo.
    void wantsToBeSeen();
    void readoutChanged(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    // FilterPage.cpp: from the settings to the plots.
    void refresh();
    /// Whether the newest settings have failed, or were cancelled, before their data came.
    bool lacksData() const;
    /// Keeps the plots as they are, because the data at hand is not that of the settings.
    void holdPlots();
    void load(const Job& job, const FilterSettings& operandChoice);
    void order();
    void showShots(const Shots& shots, bool isPreview);
    void showFailure(const Error& error);

    // FilterPageStrip.cpp: the strip below the plots, and the ways out.
    QLayout* makeStrip();
    void showStatus();
    void askToSaveResult();
    void askToSaveChart();
    void showLackOfData();
    /// Each throws while the plots have nothing of the newest settings to show.
    void requireData() const;
    const FilterJob& shownJob() const;
    const FilterScene& shownScene() const;
    void makeFigure(const std::function<void(const Drawing&, FigureStyle)>& use);

    /// The data with its operand, and what they were loaded for.
    struct Loaded {
        FilterJob job;
        int draft = 0;
        FilterSettings operandChoice;
    };
    /// What the scene was made for, besides the data.
    using SceneKey = std::tuple<FilterOperation, ViewSettings, PrepareSettings, bool>;

    Workspace& m_workspace;
    Brush m_brush;
    /// Counts the workspace's drafts.
    int m_draft = 0;
    std::optional<Loaded> m_loaded;
    bool m_isLoading = false;
    std::optional<FilterScene> m_scene;
    std::optional<SceneKey> m_sceneKey;
    /// The latest request; the job is unset after a failure to make one.
    std::optional<FilterJob> m_job;
    std::vector<std::pair<PlanPointer, Viewport>> m_ordered;
    /// The latest settings that were applied to their own data.
    std::optional<Settings> m_applied;

    /// Of the shots on screen.
    FilterReport m_report;
    QString m_dataName;
    double m_milliseconds = 0;
    bool m_isPreview = false;
    bool m_hasFailed = false;
    /// Keeps the Explore page's timings from competing with the brush.
    std::shared_ptr<void> m_quiet;

    FilterBoard* m_board;
    TextLabel* m_headline = new TextLabel;
    TextLabel* m_origin = new TextLabel(Tone::Muted);
    QPushButton* m_chartButton = nullptr;
    QWidget* m_soundButtons = nullptr;
    QPushButton* m_cancelButton = nullptr;
    QPushButton* m_saveButton = nullptr;
    /// Shorter work would only make Cancel flicker.
    Delay m_longWait;
    Delay m_absence;
    Lane m_loader;
    FilterRunner m_runner;
    MethodRace m_race;
};

} // namespace fftx
