#include "handout/HandoutDialog.h"

#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "core/Text.h"
#include "handout/Handout.h"
#include "state/Workspace.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// The work has a thread and a worker of its own, which closing the dialog stops. It is modal, since other work in the
/// window would disturb the times that a handout prints.
class HandoutProgress : public QDialog {
public:
    HandoutProgress(Workspace& workspace, const Lesson& lesson, const std::string& path, QWidget* window)
        : QDialog(window), m_workspace(workspace), m_hold(workspace.runner().scheduler().holdMeasurements()) {
        setObjectName("handout-progress");
        setWindowTitle(tr("Save handout"));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(50 * fontMetrics().averageCharWidth());
        auto* activity = new TextLabel;
        activity->setText(tr("Starting"));
        auto* bar = new QProgressBar;
        bar->setAccessibleName(tr("Progress"));
        bar->setTextVisible(false);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(activity);
        layout->addWidget(bar);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::rejected, &m_lane, &Lane::stop);
        connect(&m_lane, &Lane::activityChanged, this, [this, activity, bar] {
            activity->setText(m_lane.activity());
            bar->setValue(qRound(100 * m_lane.fraction()));
        });

        const auto report = std::make_shared<HandoutReport>();
        m_lane.startOnWorker(
            [report, path, lesson, device = workspace.settings().device](Pipeline& worker,
                                                                         const Lane::Context& context) {
                *report = saveHandout(path, lesson, {worker, device, context.progress});
            },
            [this, report, path](const std::optional<Error>& failure) {
                accept();
                if (!failure)
                    announce(path, *report);
                else if (failure->code() != ErrorCode::Cancelled)
                    m_workspace.report(*failure);
            });
    }

private:
    void announce(const std::string& path, const HandoutReport& report) {
        Notices& notices = m_workspace.notices();
        if (!report.warnings.empty())
            notices.post(Topic::Action, {Severity::Note, toQt(fmt::format("{}", fmt::join(report.warnings, "\n")))});
        notices.announce(tr("Saved %1, %2").arg(toQt(path), toQt(formatBytes(static_cast<double>(report.bytes)))));
    }

    Workspace& m_workspace;
    std::shared_ptr<void> m_hold;
    WorkerLane m_lane;
};

QString handoutFileName(const Lesson& lesson) {
    static const QRegularExpression word(R"([\p{L}\p{N}]+)");
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(toQt(lesson.title).left(60).toLower()))
        words.append(match.captured());
    // The dialog adds the ending of the format that is chosen.
    return words.isEmpty() ? "handout" : words.join('-');
}

} // namespace

void askToSaveHandout(Workspace& workspace, const Lesson& lesson, QWidget* window) {
    const FileQuestion question{QObject::tr("Save handout"),
                                {QObject::tr("Web page with sliders (*.html)"), QObject::tr("PDF document (*.pdf)")},
                                handoutFileName(lesson)};
    askForFile(window, workspace.preferences(), question, [&workspace, lesson, window](const QString& path) {
        if (workspace.attempt([&] { checkHandoutRequest(path.toStdString(), lesson); }))
            (new HandoutProgress(workspace, lesson, path.toStdString(), window))->open();
    });
}

} // namespace fftx
