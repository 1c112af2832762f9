#pragma once

#include "bench/SelfTest.h"
#include "controls/PlainText.h"
#include "state/Workspace.h"

class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;
class QTreeWidget;

namespace fftx {

/// Runs the self-test on the chosen device and library. It has a worker of its own, so exploring can go on meanwhile.
class SelfTestPanel : public QWidget {
    Q_OBJECT

public:
    explicit SelfTestPanel(Workspace& workspace);

    void addResult(const SelfTestResult& result);

private:
    QLayout* makeControls();
    void start();
    void finish(const std::optional<Error>& failure);
    void showSummary(const QString& ending);

    Workspace& m_workspace;
    QSpinBox* m_cases = nullptr;
    QSpinBox* m_seed = nullptr;
    QPushButton* m_run = nullptr;
    QProgressBar* m_progress = nullptr;
    TextLabel* m_summary = new TextLabel;
    QTreeWidget* m_results;
    QPlainTextEdit* m_commands;
    QString m_subject;
    std::map<Verdict, int> m_counts;
    /// Set while the test runs.
    std::shared_ptr<void> m_hold;
    WorkerLane m_lane;
};

} // namespace fftx
