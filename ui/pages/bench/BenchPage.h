#pragma once

#include "controls/Page.h"
#include "pages/bench/BenchSession.h"

class QProgressBar;
class QPushButton;

namespace fftx {

class BenchOptions;
class ChoiceBox;
class ResultsView;
class TextLabel;

/// Runs sweeps, and shows their results beside those of other computers.
class BenchPage : public Page {
    Q_OBJECT

public:
    explicit BenchPage(Workspace& workspace);

    BenchSession& session() { return m_session; }

    SettingsForm* makeSidePanel() override;
    /// A preset's name.
    void showTopic(const QString& topic) override;
    bool offers(ExportKind kind) const override { return kind == ExportKind::Figure || kind == ExportKind::Command; }
    bool askToSaveFigure() override;
    bool copyFigure() override;
    std::optional<std::string> commandLine(const std::string& program) const override;
    bool takeFile(const QString& path) override;

private:
    QLayout* makeControls();
    QPushButton* makeResultsButton();
    void showPreset(Preset preset);
    void showState();
    void askToSaveResults();
    void copyCommand();

    Workspace& m_workspace;
    BenchSession m_session;
    Preset m_preset = Preset::Current;
    BenchOptions* m_options;
    ResultsView* m_results;
    ChoiceBox* m_presets;
    QPushButton* m_run;
    QProgressBar* m_progress;
    TextLabel* m_status;
    TextLabel* m_help;
};

} // namespace fftx
