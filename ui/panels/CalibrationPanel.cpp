#include "panels/CalibrationPanel.h"

#include "documents/SettingEdits.h"

#include <fmt/ranges.h>

namespace fftx {

CalibrationPanel::CalibrationPanel(Workspace& workspace) : SettingsForm(workspace) {
    // A rate and steps say the same thing, so the newer replaces the older.
    const auto replacing = [](const char* name, const char* otherName) {
        const Binding field(name);
        return Binding(name, field.get, [field, other = Binding(otherName)](Settings& settings, std::string_view text) {
            field.set(settings, text);
            if (!text.empty())
                other.set(settings, "");
        });
    };
    auto* rate = addQuantity(recalibrating(replacing("rate", "step")), tr("Rate"),
                             tr("Samples a second, such as 48000 or 2.4M."), {}, "Hz");
    auto* steps =
        addQuantity(recalibrating(replacing("step", "rate")), tr("Steps"),
                    tr("The spacing of each axis, separated by commas, with decimal points: 0.5,0.1,0.1."), {}, [this] {
                        const std::vector<Axis> axes = sampledAxes(draft());
                        return toQt(axes.empty() ? settings().source.unit : axes.back().unit);
                    });
    auto* unit = addText(recalibrating("unit"), tr("Step unit"),
                         tr("The unit of the steps, such as µm. With no steps given, the file's are converted to it, "
                            "as from s to year."),
                         {});
    auto* values = addText("value-unit", tr("Values in"),
                           tr("The unit of the values, such as V, where the file names none or a wrong one."), {});
    addText("sensitivity", tr("Sensitivity"),
            tr("A sensor's output for one unit of what it measures. Levels are then in that unit."),
            tr("such as 100 mV/g"));
    onRefresh([this, rate, steps, unit, values] {
        const auto& info = draft().info;
        values->setPlaceholderText(info && !info->unit.empty() ? toQt(info->unit) : tr("no unit"));
        const std::vector<Axis> axes = sampledAxes(draft());
        std::vector<double> spacings(axes.size());
        std::ranges::transform(axes, spacings.begin(), &Axis::step);
        const Axis* first = axes.empty() ? nullptr : &axes.front();
        rate->setPlaceholderText(first && first->unit == "s" ? QString::number(1 / first->step, 'g', 9) : tr("none"));
        steps->setPlaceholderText(toQt(fmt::format("{:.6g}", fmt::join(spacings, ","))));
        unit->setPlaceholderText(first && !first->unit.empty() ? toQt(first->unit) : tr("none"));
    });
}

} // namespace fftx
