#include "pages/bench/BenchOptions.h"

#include "bench/SweepTargets.h"
#include "controls/QuantityField.h"
#include "controls/TickButton.h"
#include "core/Text.h"

namespace fftx {
namespace {

template <class Parse>
auto parsedField(const QLineEdit& field, Parse parse) {
    try {
        return parse(field.text().toStdString());
    } catch (const Error& error) {
        throw Error(error.code(), field.accessibleName().toStdString() + ": " + error.problem(), error.advice());
    }
}

} // namespace

BenchOptions::BenchOptions(Workspace& workspace) : SettingsForm(workspace), m_libraries(new TickButton) {
    m_libraries->setObjectName("bench-libraries");
    m_libraries->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    describeControl(m_libraries, tr("Libraries"), tr("The libraries to compare."));
    addRow(tr("Libraries"), m_libraries);
    connect(m_libraries, &TickButton::ticked, this, [this](const std::vector<std::string>& names) {
        m_backends.clear();
        for (const std::string& name : names)
            m_backends.push_back(parseName<Backend>(name));
        showLibraries();
    });

    const QString syntax =
        tr("Write 1000:1100 for a range, 64:4096:64 for steps, 16:65536:x2 for doubling, or a list.");
    m_lengths = addField("bench-lengths", tr("Lengths"), tr("The lengths to try. %1").arg(syntax));
    m_batches = addField("bench-batches", tr("Batches"), tr("How many transforms to run at once. %1").arg(syntax));
    m_only =
        addField("bench-only", tr("Only"), tr("Runs only the cases whose name holds this text, such as \"double\"."));
    m_only->setPlaceholderText(tr("every case"));
    m_longest = addField("bench-longest", tr("Skip over"),
                         tr("A case is skipped if the earlier ones show that one transform would take more seconds."));
    static_cast<QuantityField*>(m_longest)->setUnit("s");
    m_longest->setPlaceholderText(QString::number(SweepRequest().longestTransformSeconds));
    m_allDevices = addTick("bench-all-devices", tr("On every device"), tr("And not only on the one chosen above."));
    m_timesFftw = addTick("bench-fftw", tr("Time FFTW"),
                          tr("FFTW plans for up to a second for each case. Errors are measured either way."));
    m_timesFftw->setChecked(true);
    onRefresh([this] { showLibraries(); });
}

QLineEdit* BenchOptions::addField(const char* name, const QString& label, const QString& tip) {
    auto* field = new QuantityField;
    field->setObjectName(name);
    describeControl(field, label, tip);
    addRow(label, field);
    return field;
}

QCheckBox* BenchOptions::addTick(const char* name, const QString& label, const QString& tip) {
    auto* box = new QCheckBox(label);
    box->setObjectName(name);
    describeControl(box, label, tip);
    addRow(box);
    connect(box, &QCheckBox::toggled, this, [this] { showLibraries(); });
    return box;
}

void BenchOptions::setPreset(Preset preset) {
    const PresetInfo& info = presetInfo(m_preset = preset);
    m_backends.clear();
    for (QLineEdit* field : {m_lengths, m_batches, m_only})
        field->clear();
    m_lengths->setPlaceholderText(toQt(info.lengthsHint));
    m_batches->setPlaceholderText(toQt(info.batchesHint));
    showRow(m_lengths, !info.lengthsHint.empty());
    showRow(m_batches, !info.batchesHint.empty());
    for (QWidget* control : std::initializer_list<QWidget*>{m_only, m_allDevices})
        showRow(control, preset != Preset::Current);
    showRow(m_timesFftw, info.timesFftw);
    showLibraries();
}

SweepRequest BenchOptions::requestWithoutFields() const {
    const PresetInfo& info = presetInfo(m_preset);
    SweepRequest request{.preset = m_preset,
                         .settings = info.followsData ? settings() : Settings{.device = settings().device},
                         .backends = m_backends,
                         .onAllDevices = m_preset != Preset::Current && m_allDevices->isChecked(),
                         .timesFftw = !info.timesFftw || m_timesFftw->isChecked()};
    if (!info.backends.empty() || !m_backends.empty())
        request.settings.device.backend.reset();
    if (m_preset == Preset::Current)
        request.settings.device.device.clear();
    return request;
}

SweepRequest BenchOptions::request() const {
    SweepRequest request = requestWithoutFields();
    request.lengths = parsedField(*m_lengths, parseSweepValues);
    request.batches = parsedField(*m_batches, parseSweepValues);
    request.only = m_only->text().trimmed().toStdString();
    if (!m_longest->text().trimmed().isEmpty())
        request.longestTransformSeconds = parsedField(*m_longest, parseNumber);
    return request;
}

void BenchOptions::showLibraries() {
    const Inventory inventory = workspace().inventory().value_or(Inventory());
    const std::vector<Backend> chosen = sweptBackends(requestWithoutFields(), inventory);
    std::vector<TickButton::Entry> entries;
    QStringList names;
    for (const BackendInfo& library : inventory.backends) {
        const bool isChosen = std::ranges::count(chosen, library.backend) > 0;
        const QString name = toQt(BenchRow{.backend = library.backend}.backendName());
        if (isChosen || library.problem.empty())
            entries.push_back({name, nameOf(library.backend), isChosen});
        if (isChosen)
            names.append(name);
    }
    m_libraries->setEntries(entries);
    m_libraries->setEnabled(!entries.empty());
    if (names.size() <= 2)
        m_libraries->setText(names.join(", "));
}

} // namespace fftx
