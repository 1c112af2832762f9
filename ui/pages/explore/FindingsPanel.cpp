#include "pages/explore/FindingsPanel.h"

#include "controls/PlainText.h"
#include "pages/explore/FindingsTable.h"

#include <QShortcut>
#include <QVBoxLayout>

namespace fftx {

FindingsPanel::FindingsPanel(Workspace& workspace, PlotGrid& grid)
    : m_workspace(workspace), m_grid(grid), m_column(new QVBoxLayout) {
    setObjectName("findings");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setBackgroundRole(QPalette::Base);
    auto* content = new QWidget;
    content->setLayout(m_column);
    m_column->setContentsMargins(6, 0, 8, 6);
    m_column->setSpacing(0);
    m_column->addStretch();
    setWidget(content);

    m_peaks = addGroup(tr("Peaks"), {tr("Frequency"), tr("Period"), tr("Angle"), tr("Level"), tr("Channel")});
    m_peaks.table->setObjectName("peak-table");
    m_peaks.table->horizontalHeaderItem(2)->setToolTip(
        plainTip(tr("The direction of the wave, from the x axis towards y: clockwise, where rows count downwards. In a "
                    "volume, then its rise out of that plane.")));
    m_peaks.table->setCursor(Qt::PointingHandCursor);
    m_peaks.table->setAccessibleDescription(tr("A click or Enter goes to the peak, and another comes back."));
    const auto goToCurrent = [this] { m_grid.goToPeak(m_peaks.table->currentRow()); };
    connect(m_peaks.table, &QTableWidget::clicked, this, goToCurrent);
    // Not activated(), which some desktops send with every click.
    new QShortcut(Qt::Key_Return, m_peaks.table, this, goToCurrent, Qt::WidgetShortcut);
    connect(&grid, &PlotGrid::findingsChanged, this, &FindingsPanel::showFindings);
    showFindings();
}

FindingsPanel::Group FindingsPanel::addGroup(const QString& title, const QStringList& heads) {
    auto* label = new TextLabel;
    label->setText(title);
    label->setEmphasis(1, true);
    label->setContentsMargins(3, 4, 0, 0);
    label->setMinimumHeight(fontMetrics().height() + 12);
    auto* table = new FindingsTable(heads);
    table->setAccessibleName(title);
    m_column->insertWidget(0, label);
    m_column->insertWidget(1, table);
    auto* remarks = TextLabel::wrapping(Tone::Warning);
    remarks->setContentsMargins(3, 2, 0, 0);
    m_column->insertWidget(2, remarks);
    return {label, table, remarks};
}

void FindingsPanel::showFindings() {
    std::map<std::string, QList<QStringList>> rows;
    std::map<std::string, QStringList> remarks;
    for (const GaugeReading& reading : m_grid.readings()) {
        if (reading.name == "Note" || reading.name == "Not measured")
            remarks[reading.group].append(plainLine(reading.name + ": " + reading.value));
        else
            rows[reading.group].append(QStringList{plainLine(reading.name), plainLine(reading.value)});
        if (m_readings.contains(reading.group))
            continue;
        const Group group = addGroup(plainLine(reading.group), {});
        group.table->setObjectName(plainLine(reading.group).toLower() + "-table");
        m_readings[reading.group] = group;
    }
    const std::optional<Excerpt>& excerpt = m_workspace.draft().automaticExcerpt;
    const auto show = [&](const Group& group) {
        group.title->setVisible(group.table->rowCount() > 0 || !group.remarks->text().isEmpty());
        group.remarks->setVisible(!group.remarks->text().isEmpty());
        group.table->setVisible(group.table->rowCount() > 0);
        group.table->setEnabled(!m_grid.awaitsFindings());
        const QString part = excerpt ? tr("Only %1.").arg(toQt(excerpt->label)) : QString();
        group.table->setRemark((group.remarks->text() + ' ' + part).trimmed());
    };
    for (const auto& [name, group] : m_readings) {
        // The measurement that was asked for last must not lie below the edge.
        if (group.title->isHidden() && rows.contains(name)) {
            for (QWidget* part : std::initializer_list<QWidget*>{group.remarks, group.table, group.title}) {
                m_column->removeWidget(part);
                m_column->insertWidget(0, part);
            }
        }
        group.table->setRows(rows[name]);
        group.remarks->setText(remarks[name].join('\n'));
        show(group);
    }
    showPeaks();
    show(m_peaks);
    if (const QSize size = sizeHint(); std::exchange(m_reportedSize, size) != size)
        m_grid.placeFindings();
}

void FindingsPanel::showPeaks() {
    QList<QStringList> rows;
    for (const PeakRow& peak : m_grid.peaks())
        rows.append(
            {QString(peak.frequency).replace(" cycles/", " /"), peak.period, peak.angle, peak.level, peak.channel});
    m_peaks.table->setRows(rows);
    const PlanPointer plan = m_grid.planOf(PlotKind::Magnitude);
    const bool isAmongOthers = plan && std::ranges::any_of(plan->layers, &Layer::isPinned);
    std::string name = m_workspace.settings().view.traceName;
    if (isAmongOthers && name.empty())
        name = m_workspace.pin().automaticNames().front();
    m_peaks.title->setText(isAmongOthers && !name.empty() ? tr("Peaks of %1").arg(plainLine(name)) : tr("Peaks"));
    if (rows.isEmpty())
        return;
    // Each of the two follows from the other. People quote tones by frequency, and other cycles by period.
    const bool keepsFrequency = rows.front()[0].endsWith("Hz") || rows.front()[1].isEmpty();
    m_peaks.table->setSpareColumn(keepsFrequency ? 1 : 0);
}

QSize FindingsPanel::sizeHint() const {
    QSize size(0, 0);
    const auto cover = [&](const Group& group) {
        const bool hasRemarks = !group.remarks->text().isEmpty();
        if (hasRemarks)
            size = {std::max(size.width(), 1),
                    size.height() + group.remarks->heightForWidth(15 * fontMetrics().height())};
        if (group.table->rowCount() > 0 || hasRemarks)
            size = {std::max(size.width(), group.table->leastWidth()),
                    size.height() + group.title->minimumHeight() + group.table->minimumHeight()};
    };
    for (const auto& entry : m_readings)
        cover(entry.second);
    cover(m_peaks);
    if (size.isEmpty())
        return {};
    // In whole steps, so that changing digits seldom move the plots.
    const int step = 4 * fontMetrics().height();
    const QSize margins = QSize(0, 0).grownBy(m_column->contentsMargins());
    return {std::max(4, (size.width() + margins.width() + step - 1) / step) * step, size.height() + margins.height()};
}

} // namespace fftx
