#pragma once

#include "controls/SettingsForm.h"
#include "filter/Stack.h"

namespace fftx {

struct Brush;

/// The operation that the settings ask for; the mask if they contradict themselves, which running them reports.
FilterOperation shownOperation(const Settings& settings);

/// The Filter page's section of the side bar. Only the rows of the chosen operation show.
class FilterPanel : public SettingsForm {
    Q_OBJECT

public:
    /// `isSeparable` says whether the current kernel is, as far as is known.
    FilterPanel(Workspace& workspace, Brush& brush, const std::function<bool()>& isSeparable);

    using Condition = std::function<bool(const FilterSettings&)>;
    using SettingsForm::settings;
    using SettingsForm::workspace;

    void showWhen(QWidget* row, const Condition& condition);
    /// A slider that shows while `read` gives it something to show.
    NumberSlider* addNumber(const char* name, const QString& label,
                            const std::function<std::optional<ParameterInfo>(const FilterSettings&)>& read,
                            const std::function<void(FilterSettings&, double)>& write);
    const FrequencyGrid& grid() const { return m_grid; }
    const QString& unit() const { return m_unit; }

private:
    void addOperationRows();
    void addStrongestRows();
    void addSwapRows();
    void addEndRows();
    void addKernelRows();
    void addMethodRows(const std::function<bool()>& isSeparable);
    void addPlotRow();

    /// The choice "file" asks for one, and leaves the rest to `setPath`.
    Binding withFileChoice(const Binding& binding, const QString& title,
                           const std::function<void(FilterSettings&, const std::string&)>& setPath);

    /// Of the latest data that could be read.
    FrequencyGrid m_grid;
    QString m_unit;
};

} // namespace fftx
