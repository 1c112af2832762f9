#include "panels/AxesPanel.h"

#include "core/Spec.h"
#include "state/Edits.h"

#include <QHBoxLayout>
#include <QToolButton>
#include <fmt/ranges.h>

namespace fftx {

AxesPanel::AxesPanel(Workspace& workspace) : SettingsForm(workspace) {
    for (int axis = 0; axis < maxRank; ++axis)
        addAxisRow(axis);
    auto* order = addText("axes", tr("Axis order"),
                          tr("The transformed axes, such as 2,1; negative ones count from the end. A real transform "
                             "halves the last one listed."),
                          {});
    auto* words = TextLabel::wrapping(Tone::Muted);
    words->setObjectName("sentence");
    addRow(words);

    onRefresh([this, order, words] {
        const auto& job = draft().job;
        const int rank = job ? job->data.view().rank() : 0;
        for (int axis = 0; axis < maxRank; ++axis)
            showRow(m_rows[axis].widget, axis < rank);
        showRow(order, rank > 1 || !settings().transform.axes.empty());
        words->setText(sentence());
        if (job) {
            showAxes(job->data);
            order->setPlaceholderText(toQt(fmt::format("{}", fmt::join(transformedAxes({}, job->data), ","))));
        }
    });
}

void AxesPanel::addAxisRow(int axis) {
    Row row{new QWidget, new TextLabel};
    auto* layout = new QHBoxLayout(row.widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(row.name, 1);

    const auto addButton = [&](const QString& text, bool isTransformed) {
        auto* button = new QToolButton;
        button->setObjectName(QString(isTransformed ? "transform-%1" : "batch-%1").arg(axis));
        button->setText(text);
        button->setAccessibleName(tr("Axis %1: %2").arg(axis).arg(text));
        button->setCheckable(true);
        button->setAutoRaise(true);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, axis, isTransformed] {
            const auto job = draft().job;
            if (!job)
                return;
            workspace().edit(tr("Axis %1").arg(axis),
                             [&](Settings& settings) { setAxisTransformed(settings, job->data, axis, isTransformed); });
            showAxes(job->data);
        });
        return button;
    };
    row.transform = addButton(tr("Transform"), true);
    row.transform->setToolTip(plainTip(tr("Turn this axis into a frequency axis.")));
    row.batch = addButton(tr("Batch"), false);
    addRow(row.widget);
    m_rows.push_back(row);
}

void AxesPanel::showAxes(const Dataset& data) {
    const std::vector<int> axes = transformedAxes(settings(), data);
    for (int axis = 0; axis < data.view().rank(); ++axis) {
        const Row& row = m_rows[axis];
        const Axis& calibration = data.axes[axis];
        row.name->setText(QString("%1   %2  %3").arg(axis).arg(data.shape()[axis]).arg(toQt(calibration.name)));
        row.name->setToolTip(plainTip(tr("Axis %1 has %2 elements, %3 %4 apart.")
                                          .arg(axis)
                                          .arg(data.shape()[axis])
                                          .arg(calibration.step)
                                          .arg(calibration.unit.empty() ? tr("sample") : toQt(calibration.unit))));
        const bool isTransformed = std::ranges::count(axes, axis) > 0;
        const bool isTheOnlyOne = isTransformed && axes.size() == 1;
        row.transform->setChecked(isTransformed);
        row.batch->setChecked(!isTransformed);
        row.batch->setEnabled(!isTheOnlyOne);
        row.batch->setToolTip(plainTip(isTheOnlyOne ? tr("At least one axis must be transformed.")
                                                    : tr("Run a separate transform for each position on this axis.")));
    }
}

QString AxesPanel::sentence() const {
    const auto& resolved = draft().resolved;
    if (!resolved)
        return workspace().runner().failure() || draft().job ? tr("These settings give no transform.") : QString();
    const TransformSpec& spec = resolved->spec;
    const QString transform = toQt(describeTransform(spec));
    if (spec.kind == Kind::C2C)
        return (spec.direction == Direction::Forward ? tr("%1, complex to complex.") : tr("%1, complex, inverse."))
            .arg(transform);
    return (spec.kind == Kind::R2C ? tr("%1, real to complex, halving axis %2.")
                                   : tr("%1, complex to real, restoring axis %2."))
        .arg(transform)
        .arg(halvedAxis(spec));
}

} // namespace fftx
