#include "panels/AxesPanel.h"

#include "controls/SegmentedChoice.h"
#include "core/Spec.h"
#include "state/Edits.h"

#include <QHBoxLayout>
#include <QToolButton>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// The file's name for it, or else what it is in an array of this rank.
QString axisTitle(const std::vector<Axis>& axes, int axis) {
    const QString name = toQt(axes[axis].name);
    if (!name.isEmpty() && name != QString("axis %1").arg(axis))
        return name.size() == 1 ? AxesPanel::tr("Along %1").arg(name) : name.left(1).toUpper() + name.mid(1);
    const QStringList fromLast{axes.size() == 1 ? AxesPanel::tr("Samples") : AxesPanel::tr("Columns"),
                               AxesPanel::tr("Rows"), AxesPanel::tr("Slices")};
    return fromLast.value(std::ssize(axes) - 1 - axis, AxesPanel::tr("Stacks"));
}

} // namespace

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
    Row row{new QWidget, new TextLabel, new TextLabel(Tone::Muted), new SegmentedChoice};
    auto* layout = new QHBoxLayout(row.widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(row.name);
    words->addWidget(row.size);
    layout->addLayout(words, 1);
    layout->addWidget(row.choice);

    row.choice->addSegment(QString("transform-%1").arg(axis), tr("FFT"), tr("Turn this axis into a frequency axis."))
        ->setAccessibleName(tr("Transform axis %1").arg(axis));
    row.choice->addSegment(QString("batch-%1").arg(axis), tr("Batch"), {})
        ->setAccessibleName(tr("Batch over axis %1").arg(axis));
    connect(row.choice, &SegmentedChoice::chosen, this, [this, axis](int segment) {
        const auto job = draft().job;
        if (!job)
            return;
        workspace().edit(tr("Axis %1").arg(axis),
                         [&](Settings& settings) { setAxisTransformed(settings, job->data, axis, segment == 0); });
        showAxes(job->data);
    });
    addRow(row.widget);
    m_rows.push_back(row);
}

void AxesPanel::showAxes(const Dataset& data) {
    const std::vector<int> axes = transformedAxes(settings(), data);
    for (int axis = 0; axis < data.view().rank(); ++axis) {
        const Row& row = m_rows[axis];
        const Axis& calibration = data.axes[axis];
        row.name->setText(axisTitle(data.axes, axis));
        row.size->setText(data.view().rank() > 1 ? tr("%1, axis %2").arg(data.shape()[axis]).arg(axis)
                                                 : tr("%1 long").arg(data.shape()[axis]));
        row.name->setToolTip(plainTip(tr("Axis %1 has %2 elements, %3 %4 apart.")
                                          .arg(axis)
                                          .arg(data.shape()[axis])
                                          .arg(calibration.step)
                                          .arg(calibration.unit.empty() ? tr("sample") : toQt(calibration.unit))));
        const bool isTransformed = std::ranges::count(axes, axis) > 0;
        const bool isTheOnlyOne = isTransformed && axes.size() == 1;
        row.choice->setCurrent(isTransformed ? 0 : 1);
        row.choice->segment(1)->setEnabled(!isTheOnlyOne);
        row.choice->segment(1)->setToolTip(
            plainTip(isTheOnlyOne ? tr("At least one axis must be transformed.")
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
