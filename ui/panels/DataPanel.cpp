#include "panels/DataPanel.h"

#include "analysis/Units.h"
#include "core/Text.h"
#include "panels/FileControls.h"
#include "panels/GeneratorControls.h"
#include "signal/Generators.h"
#include "state/Edits.h"

#include <QFileInfo>
#include <QMenu>

namespace fftx {

QMenu* makeGeneratorMenu(Workspace& workspace, QWidget* parent) {
    auto* menu = new QMenu(DataPanel::tr("&Generate"), parent);
    menu->setToolTipsVisible(true);
    for (const GeneratorInfo& generator : generators()) {
        QAction* action = menu->addAction(toQt(generator.title), &workspace, [&workspace, generator] {
            workspace.edit(toQt(generator.title), [&](Settings& settings) {
                changeSource(settings, {.generator = {generator.name}, .shape = generator.defaultShape});
            });
        });
        action->setObjectName("generate-" + toQt(generator.name));
        action->setToolTip(plainTip(toQt(generator.help)));
    }
    return menu;
}

DataPanel::DataPanel(Workspace& workspace) : SettingsForm(workspace) {
    auto* name = new TextLabel;
    name->setObjectName("source-name");
    name->setEmphasis(1.2, true);
    addRow(name);
    auto* details = TextLabel::wrapping(Tone::Muted);
    details->setObjectName("source-details");
    addRow(details);
    auto* generator = new GeneratorControls(workspace);
    addRow(generator);
    auto* file = new FileControls(workspace);
    addRow(file);

    onRefresh([this, name, details, generator, file] {
        name->setText(sourceName());
        name->setToolTip(plainTip(toQt(settings().source.path)));
        details->setText(sourceDetails());
        showRow(generator, settings().source.path.empty());
        showRow(file, !settings().source.path.empty());
    });
}

QString DataPanel::sourceName() const {
    const SourceSettings& source = settings().source;
    if (const LiveInput* input = workspace().live().input(); source.path == livePath)
        return input ? toQt(input->name()) : tr("Live");
    if (!source.path.empty())
        return QFileInfo(toQt(source.path)).fileName();
    if (!source.generator.added.empty())
        return tr("Sum of %1 signals").arg(source.generator.added.size() + 1);
    const auto generator = std::ranges::find(generators(), source.generator.name, &GeneratorInfo::name);
    return generator == generators().end() ? QString() : toQt(generator->title);
}

QString DataPanel::sourceDetails() const {
    const SourceSettings& source = settings().source;
    if (source.path.empty()) {
        const auto generator = std::ranges::find(generators(), source.generator.name, &GeneratorInfo::name);
        return generator == generators().end() || !source.generator.added.empty() ? QString() : toQt(generator->help);
    }
    if (draft().path != source.path)
        return tr("Reading…");
    const auto& info = draft().info;
    if (!info && workspace().live().isShown())
        return {};
    if (!info)
        return draft().readings.empty() ? tr("Could not be read.") : tr("Choose how to read it.");
    QStringList spacings;
    const auto& job = draft().job;
    const bool isOnGrid = job && job->data.sampling && info->gaps.uneven;
    for (const Axis& axis : sampledAxes(draft())) {
        if (axis.unit.empty() || axis.unit == "px")
            continue;
        const bool isRate = axis.unit == "s" && axis.step <= 1;
        const QString words = isOnGrid ? tr("on a grid of %1") : isRate ? tr("sampled at %1") : tr("every %1");
        spacings.append(
            words.arg(toQt(isRate ? formatQuantity(1 / axis.step, "Hz") : formatQuantity(axis.step, axis.unit))));
    }
    spacings.removeDuplicates();
    if (workspace().live().isShown() && source.shape.empty())
        return (QStringList{toQt(info->storedType)} + spacings).join(", ");
    const QString size = toQt(formatShape(info->shape)).replace('x', " × ");
    return QString("%1\n%2, %3")
        .arg(toQt(info->format), info->shape.size() == 1 ? tr("%1 samples").arg(size) : size,
             (QStringList{toQt(info->storedType)} + spacings).join(", "));
}

} // namespace fftx
