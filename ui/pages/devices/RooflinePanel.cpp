#include "pages/devices/RooflinePanel.h"

#include "canvas/ChartView.h"
#include "core/Text.h"
#include "documents/SettingEdits.h"
#include "panels/FigureCell.h"
#include "pipeline/DeviceFacts.h"
#include "pipeline/Roofline.h"

#include <QHBoxLayout>
#include <QPushButton>

#include <memory>

namespace fftx {

RooflinePanel::RooflinePanel(Workspace& workspace)
    : m_workspace(workspace), m_measurement(workspace.runner().scheduler()), m_measure(new QPushButton),
      m_chart(new ChartView) {
    m_measure->setObjectName("measure-device");
    m_measure->setToolTip(plainTip(tr("Times copies, transfers and multiply-adds on the chosen device.")));
    m_note->setObjectName("measure-note");
    m_chart->setObjectName("roofline");
    m_chart->setPlaceholder(tr("Measure the device to see its roofline."));

    auto* controls = new QHBoxLayout;
    controls->addWidget(m_measure);
    controls->addWidget(m_note, 1);
    auto* figures = new QHBoxLayout;
    for (const DeviceFact& fact : rateFacts({})) {
        m_figures.push_back(new FigureCell(toQt(lowercase(fact.name)).section(' ', 0, 0), 1.15));
        figures->addWidget(m_figures.back(), fact.name.ends_with("precision") ? 5 : 4);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(controls);
    layout->addLayout(figures);
    layout->addWidget(m_chart, 1);

    connect(m_measure, &QPushButton::clicked, this, &RooflinePanel::measureOrStop);
    connect(&workspace, &Workspace::refreshed, this, &RooflinePanel::showRates);
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &RooflinePanel::showRates);
}

void RooflinePanel::showEvent(QShowEvent*) {
    showRates();
}

std::optional<RooflinePanel::DeviceKey> RooflinePanel::chosenKey() const {
    const DeviceSettings& settings = m_workspace.settings().device;
    const auto device = chosenDevice(m_workspace.inventory(), settings);
    return device ? std::optional(DeviceKey(settings.remote, device->index)) : std::nullopt;
}

void RooflinePanel::measureOrStop() {
    const std::optional<DeviceKey> key = chosenKey();
    if (m_measurement.isPending() || !key) {
        m_measurement.withdraw();
        return m_workspace.runner().scheduler().advance();
    }
    const auto rates = std::make_shared<DeviceRates>();
    const auto work = [rates, device = m_workspace.settings().device](Pipeline& worker, const Lane::Context& context) {
        *rates = worker.measureDevice(device, context.progress);
    };
    m_measurement.ask(work, [this, key, rates](const std::optional<Error>& failure) {
        if (!failure)
            m_rates[*key] = *rates;
        else if (failure->code() != ErrorCode::Cancelled)
            m_workspace.report(*failure);
        showRates();
    });
    showRates();
}

void RooflinePanel::showRates() {
    if (!isVisible())
        return;
    const std::optional<DeviceKey> key = chosenKey();
    const DeviceRates* rates = key && m_rates.contains(*key) ? &m_rates.at(*key) : nullptr;
    const bool isPending = m_measurement.isPending();
    m_measure->setText(isPending ? tr("Stop") : rates ? tr("Measure again") : tr("Measure"));
    m_measure->setEnabled(key || isPending);
    m_note->setText(isPending ? tr("Measuring, once other work rests…")
                    : !key    ? tr("There is no OpenCL device to measure.")
                    : rates   ? tr("With buffers of %1. A copy counts the bytes read and those written.")
                                  .arg(toQt(formatBytes(static_cast<double>(rates->bufferBytes))))
                            : tr("The peaks of the chosen device take a few seconds."));

    const std::vector<DeviceFact> facts = rateFacts(rates ? *rates : DeviceRates());
    for (std::size_t i = 0; i < facts.size(); ++i)
        m_figures[i]->showFigure({rates ? toQt(facts[i].value) : "–", toQt(lowercase(facts[i].name))}, isPending);

    const Outcome& outcome = m_workspace.outcome();
    std::optional<TimedTransform> transform;
    if (m_workspace.runner().isCurrent() && outcome.route && outcome.timing)
        transform = {outcome.result.resolved.spec, *outcome.route, *outcome.timing};
    m_chart->setChart(rates ? rooflineChart(*rates, transform) : Chart());
}

} // namespace fftx
