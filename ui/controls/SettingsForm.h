#pragma once

#include "controls/ChoiceBox.h"
#include "controls/NumberSlider.h"
#include "controls/PlainText.h"
#include "settings/SettingFields.h"
#include "state/Workspace.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>

namespace fftx {

/// How a control reads and writes its setting, as text.
struct Binding {
    /// The row of settingFields() with this name.
    Binding(const char* fieldName);
    Binding(std::string name, decltype(SettingField::get) get, decltype(SettingField::set) set);

    /// Also the control's object name.
    std::string name;
    decltype(SettingField::get) get;
    decltype(SettingField::set) set;
};

/// Rows of labelled controls that stay in step with the settings. Each edit is an undo step named after its label.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(Workspace& workspace, QWidget* parent = nullptr);

    ChoiceBox* addChoice(const Binding& binding, const QString& label, const QString& tip, std::vector<Choice> choices);
    /// For choices that depend on the data or the device.
    ChoiceBox* addLiveChoice(const Binding& binding, const QString& label, const QString& tip,
                             std::function<std::vector<Choice>()> choices);
    /// Shows nothing but `placeholder` for the default, and an emptied field restores the default.
    QLineEdit* addText(const Binding& binding, const QString& label, const QString& tip, const QString& placeholder);
    /// The same for numbers, which may be typed with a prefix or in another multiple of their unit.
    QLineEdit* addQuantity(const Binding& binding, const QString& label, const QString& tip, const QString& placeholder,
                           const std::function<QString()>& unit);
    QLineEdit* addQuantity(const Binding& binding, const QString& label, const QString& tip, const QString& placeholder,
                           const QString& unit);
    QCheckBox* addSwitch(const Binding& binding, const QString& label, const QString& tip);
    /// The caller keeps it up to date through NumberSlider::setParameter().
    NumberSlider* addSlider(const QString& label, std::function<void(Settings&, double)> set);
    /// With no label, the widget takes the whole width.
    QLabel* addRow(const QString& label, QWidget* widget);
    void addRow(QWidget* widget) { m_layout->addWidget(widget, m_layout->rowCount(), 0, 1, 2); }
    void addRow(QLayout* line) { m_layout->addLayout(line, m_layout->rowCount(), 0, 1, 2); }
    void showRow(QWidget* widget, bool isShown);

    /// Runs `update` now, and whenever the settings, the draft or the inventory change.
    void onRefresh(const std::function<void()>& update);
    /// The settings here that are not at their defaults, in a few words.
    QString summary() const;

protected:
    Workspace& workspace() const { return m_workspace; }
    const Settings& settings() const { return m_workspace.settings(); }
    const Draft& draft() const { return m_workspace.draft(); }
    /// The result's transformed axes; zero until they are known.
    std::size_t transformRank() const { return draft().resolved ? draft().resolved->spec.axes.size() : 0; }
    /// Along the last of them.
    QString frequencyUnit() const;
    /// For a setting that calibrates the data: the same edit keeps the mask on its bins.
    Binding recalibrating(const Binding& binding) const;

private:
    void enrol(QWidget* control, const Binding& binding, const QString& label, const QString& tip,
               std::function<QString()> summary);
    void write(const Binding& binding, const QString& label, const std::string& text);

    Workspace& m_workspace;
    /// Not a QFormLayout: in Qt 6.4, a row that it hides passes its height to another row.
    QGridLayout* m_layout;
    std::map<QWidget*, QLabel*> m_labels;
    std::vector<std::function<QString()>> m_summaries;
};

} // namespace fftx
