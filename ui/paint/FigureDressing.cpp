#include "paint/FigureDressing.h"

#include "scene/Diagram.h"
#include "scene/PlotHeader.h"

#include <QFontDatabase>
#include <QObject>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

std::optional<QString> textNamed(const Figure& figure, const std::string& name) {
    const auto found = figure.dressing.texts.find(name);
    return found == figure.dressing.texts.end() ? std::nullopt : std::optional(plainLine(found->second));
}

/// The texts that name no panel. Those of axes are meant for the spectrum, and for the plots that share its x axis.
PlotDressing commonDressing(const Figure& figure, const std::vector<PlanPointer>& plans, const PlotPlan& plan) {
    auto main = std::ranges::find(plans, PlotKind::Magnitude, &PlotPlan::kind);
    if (main == plans.end())
        main = std::ranges::find(plans, true, &PlotPlan::isSpectrum);
    const PlotPlan& spectrum = main == plans.end() ? *plans.front() : **main;
    PlotDressing dressing{
        .isFigure = true, .heading = textNamed(figure, "heading"), .notes = textNamed(figure, "notes")};
    if (&plan == &spectrum || haveSameXAxis(plan, spectrum))
        dressing.xLabel = textNamed(figure, "x");
    if (&plan == &spectrum) {
        dressing.yLabel = textNamed(figure, "y");
        dressing.barLabel = textNamed(figure, "bar");
    }
    // The y axis says as much, and the legend needs the room.
    if (!dressing.heading && plans.size() == 1 && plan.kind == PlotKind::Magnitude && comparesData(figure))
        dressing.heading = QString();
    return dressing;
}

bool haveSameLegend(const PlotPlan& a, const PlotPlan& b) {
    return std::ranges::equal(a.layers, b.layers, [](const Layer& one, const Layer& other) {
        return one.label == other.label && one.colour == other.colour;
    });
}

} // namespace

bool comparesData(const Figure& figure) {
    const auto isOther = [&](const PinnedTrace& pin) {
        return pin.result.job.data.name != figure.result.job.data.name;
    };
    return figure.view.comparison == Comparison::Overlay && figure.result.resolved.spec.axes.size() == 1 &&
           std::ranges::any_of(figure.pinned, isOther);
}

std::string titleOfFigure(const Figure& figure) {
    const std::string& name = figure.result.job.data.name;
    if (std::optional<QString> title = textNamed(figure, "title"))
        return title->replace("{name}", plainLine(name)).toStdString();
    const std::vector<PlotKind> plots = plotsOfFigure(figure);
    const bool hasNames = std::ranges::count(plots, PlotKind::Magnitude) > 0 && comparesData(figure);
    return hasNames ? "" : name;
}

std::vector<PlotDressing> plainDressings(const FigureSettings& look, std::size_t count) {
    std::vector<PlotDressing> dressings(
        count, {.isFigure = true, .family = installedFamily(look.font), .hasScaleBar = look.hasScaleBar});
    for (std::size_t i = 0; look.hasPanelLetters && i < count; ++i)
        dressings[i].letter = QChar(static_cast<char16_t>(u'a' + i % 26));
    return dressings;
}

std::vector<PlotDressing> dressPanels(const Figure& figure, const std::vector<PlanPointer>& plans) {
    const std::vector<PlotDressing> plain = plainDressings(figure.dressing, plans.size());
    std::vector<PlotDressing> dressings;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const PlotPlan& plan = *plans[i];
        PlotDressing& dressing = dressings.emplace_back(commonDressing(figure, plans, plan));
        std::tie(dressing.family, dressing.hasScaleBar, dressing.letter) =
            std::tie(plain[i].family, plain[i].hasScaleBar, plain[i].letter);
        for (const auto& [part, text] : {std::pair(".heading", &dressing.heading), std::pair(".notes", &dressing.notes),
                                         std::pair(".x", &dressing.xLabel), std::pair(".y", &dressing.yLabel),
                                         std::pair(".bar", &dressing.barLabel)}) {
            if (const std::optional<QString> own = textNamed(figure, nameOf(plan.kind) + part))
                *text = own;
        }
        const bool repeatsLegend = i > 0 && !plans[i - 1]->isImage && haveSameLegend(plan, *plans[i - 1]);
        for (const Layer& layer : plan.layers) {
            const std::optional<QString> name = repeatsLegend ? QString() : textNamed(figure, "legend." + layer.label);
            if (name && !layer.label.empty())
                dressing.legend[layer.label] = *name;
        }
    }
    return dressings;
}

std::vector<EditableText> editableTexts(const Figure& figure, const std::vector<PlanPointer>& plans,
                                        const std::vector<PlotGeometry>& panels) {
    Figure untitled = figure;
    untitled.dressing.texts.erase("title");
    std::vector<EditableText> texts{{"title", {}, QObject::tr("Title"), plainLine(titleOfFigure(untitled))}};
    for (const PlanPointer& plan : plans) {
        for (const Layer* layer : legendLayers(*plan)) {
            const std::string name = "legend." + layer->label;
            if (std::ranges::count(texts, name, &EditableText::name) == 0)
                texts.push_back(
                    {name, QObject::tr("Legend"), QObject::tr("Trace %1").arg(texts.size()), plainLine(layer->label)});
        }
    }
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const PlotPlan& plan = *plans[i];
        const PlotDressing common = commonDressing(figure, plans, plan);
        const auto add = [&](const char* name, const QString& part, const QString& automatic) {
            texts.push_back({nameOf(plan.kind) + name, plotTitle(plan.kind), part, automatic});
        };
        const auto titleOf = [](const PlotAxis& axis, Interval view) { return ticksFor(axis, view, 100, 0).title; };
        const QString values = titleOf(plan.value, panels[i].values);
        add(".heading", QObject::tr("Heading"), common.heading.value_or(plainLine(plan.title)));
        add(".notes", QObject::tr("Notes"), common.notes.value_or(joinedNotes(plan.notes)));
        if (isBareDiagram(plan))
            continue;
        add(".x", QObject::tr("X axis"), common.xLabel.value_or(titleOf(plan.x, panels[i].viewport.x)));
        add(".y", QObject::tr("Y axis"),
            common.yLabel.value_or(plan.isImage ? titleOf(plan.y, panels[i].viewport.y) : values));
        if (plan.isImage)
            add(".bar", QObject::tr("Colour bar"), common.barLabel.value_or(values));
    }
    return texts;
}

QStringList figureFonts() {
    QStringList families = QFontDatabase::families();
    // Qt adds the foundry to a family that it has found twice.
    for (QString& family : families)
        family = family.section(" [", 0, 0);
    families.removeDuplicates();
    return families;
}

QString installedFamily(const std::string& name) {
    if (name.empty())
        return {};
    const QString wanted = plainLine(name);
    const QStringList families = figureFonts();
    for (const QString& family : families) {
        if (family.compare(wanted, Qt::CaseInsensitive) == 0)
            return family;
    }
    const QStringList alike = families.filter(wanted.left(4), Qt::CaseInsensitive);
    const QStringList offered = (alike.isEmpty() ? families.filter("Sans") : alike).mid(0, 5);
    throw Error(ErrorCode::Usage, fmt::format("The font '{}' is not installed.", wanted.toStdString()),
                offered.isEmpty() ? "Choose another."
                                  : "Choose another, such as " + offered.join(", ").toStdString() + '.');
}

} // namespace fftx
