#include "pages/devices/SelfTestPanel.h"

#include "state/Edits.h"
#include "theme/Theme.h"

#include <QFontDatabase>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace fftx {

SelfTestPanel::SelfTestPanel(Workspace& workspace)
    : m_workspace(workspace), m_results(new QTreeWidget), m_commands(new QPlainTextEdit) {
    m_summary->setObjectName("selftest-summary");
    m_summary->setTone(Tone::Muted);
    m_summary->setText(tr("Random transforms of every kind and layout, checked against a higher precision."));

    m_results->setAccessibleName(tr("Self-test cases"));
    m_results->setRootIsDecorated(false);
    m_results->setUniformRowHeights(true);
    m_results->setHeaderLabels({tr("Seed"), tr("Verdict"), tr("Error"), tr("Limit"), tr("Route"), tr("Case")});
    m_results->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance('0') * 9);

    m_commands->setObjectName("selftest-commands");
    m_commands->setAccessibleName(tr("Commands that repeat the failures"));
    m_commands->setReadOnly(true);
    m_commands->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_commands->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(makeControls());
    layout->addWidget(m_summary);
    layout->addWidget(m_results, 2);
    layout->addWidget(m_commands, 1);
}

QLayout* SelfTestPanel::makeControls() {
    auto* controls = new QHBoxLayout;
    m_run = new QPushButton(tr("Run self-test"));
    m_run->setObjectName("selftest-run");
    m_run->setToolTip(plainTip(tr("Tests the chosen device and library. Each case compiles its own kernels, which "
                                  "takes seconds on a CPU device.")));
    connect(m_run, &QPushButton::clicked, this, [this] { m_hold ? m_lane.stop() : start(); });
    controls->addWidget(m_run);

    const auto addNumber = [&](const char* name, const QString& label, const QString& tip, int value) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        describeControl(box, label, tip);
        box->setRange(1, 999999);
        box->setValue(value);
        controls->addWidget(new QLabel(label));
        controls->addWidget(box);
        return box;
    };
    const SelfTestOptions defaults;
    m_cases = addNumber("selftest-cases", tr("Cases"), tr("How many transforms to try."), defaults.cases);
    m_seed = addNumber("selftest-seed", tr("Seed"), tr("The same seed gives the same cases."), int(defaults.seed));

    m_progress = new QProgressBar;
    m_progress->setAccessibleName(tr("Self-test progress"));
    m_progress->setFormat("%v / %m");
    controls->addWidget(m_progress, 1);
    return controls;
}

void SelfTestPanel::start() {
    const DeviceSettings& settings = m_workspace.settings().device;
    const auto device = chosenDevice(m_workspace.inventory(), settings);
    const Backend backend = settings.backend.value_or(device ? Backend::ClFft : Backend::Fftw);
    m_subject = toQt(displayName(backend));
    if (device && backend != Backend::Fftw)
        m_subject = tr("%1 on %2").arg(m_subject, toQt(device->name));

    m_counts.clear();
    m_results->clear();
    m_commands->clear();
    m_commands->hide();
    m_progress->setRange(0, m_cases->value());
    m_progress->setValue(0);
    m_run->setText(tr("Stop"));
    m_hold = m_workspace.runner().scheduler().holdMeasurements();
    showSummary(tr("Running…"));

    const SelfTestOptions options{settings, m_cases->value(), static_cast<std::uint64_t>(m_seed->value())};
    m_lane.startOnWorker(
        [this, options](Pipeline& worker, const Lane::Context& context) {
            const auto onResult = [&](const SelfTestResult& result) {
                context.deliver([this, result] { addResult(result); });
            };
            runSelfTest(worker, options, onResult, context.progress);
        },
        [this](const std::optional<Error>& failure) { finish(failure); });
}

void SelfTestPanel::addResult(const SelfTestResult& result) {
    ++m_counts[result.verdict];
    const bool hasError = result.verdict == Verdict::Passed || result.verdict == Verdict::Wrong;
    const auto ifRun = [&](const QString& text) { return hasError ? text : QString(); };
    auto* row = new QTreeWidgetItem(m_results, {QString::number(result.seed), toQt(nameOf(result.verdict)),
                                                ifRun(QString::number(result.relativeL2, 'e', 1)),
                                                ifRun(QString::number(result.limit, 'e', 1)),
                                                ifRun(toQt(nameOf(result.route))), toQt(result.description)});
    row->setForeground(1, result.verdict == Verdict::Passed ? currentTheme().good : currentTheme().bad);
    if (result.verdict != Verdict::Passed) {
        m_commands->appendPlainText(QString("# %1\n%2").arg(toQt(result.problem).simplified(), toQt(result.command)));
        m_commands->show();
    }
    m_progress->setValue(m_results->topLevelItemCount());
    showSummary(tr("Running…"));
}

void SelfTestPanel::finish(const std::optional<Error>& failure) {
    m_hold.reset();
    m_lane.releaseWorker();
    m_run->setText(tr("Run self-test"));
    showSummary(failure ? tr("Stopped.") : tr("Finished."));
    if (failure)
        m_workspace.report(*failure);
    else if (m_counts[Verdict::Passed] == m_results->topLevelItemCount())
        m_summary->setTone(Tone::Good);
}

void SelfTestPanel::showSummary(const QString& ending) {
    m_summary->setText(tr("%1 %2 passed, %3 wrong, %4 crashed, %5 refused, with %6")
                           .arg(ending)
                           .arg(m_counts[Verdict::Passed])
                           .arg(m_counts[Verdict::Wrong])
                           .arg(m_counts[Verdict::Crashed])
                           .arg(m_counts[Verdict::Refused])
                           .arg(m_subject));
    m_summary->setTone(m_counts[Verdict::Passed] < m_results->topLevelItemCount() ? Tone::Bad : Tone::Normal);
}

} // namespace fftx
