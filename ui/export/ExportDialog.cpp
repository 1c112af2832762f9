#include "export/ExportDialog.h"

#include "canvas/PlotGrid.h"
#include "export/VideoFile.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QPushButton>
#include <QTabWidget>

namespace fftx {
namespace {

enum PageUnit { Pixels, Millimetres, Inches };

struct ExportFormat {
    const char* title;
    const char* ending;
    bool isBare = false;
    bool isVideo = false;
};
constexpr std::array exportFormats{ExportFormat{"PNG image", "png"},
                                   ExportFormat{"SVG drawing", "svg"},
                                   ExportFormat{"PDF document", "pdf"},
                                   ExportFormat{"Bare spectrum, 16-bit PNG", "png", true},
                                   ExportFormat{"Bare spectrum, float TIFF", "tif", true},
                                   ExportFormat{"GIF animation", "gif", false, true},
                                   ExportFormat{"MP4 video", "mp4", false, true}};
constexpr int pdfFormat = 2;

struct PagePreset {
    const char* title;
    PageUnit unit;
    QSizeF size;
    double dpi;
    double points;
};
constexpr std::array pagePresets{PagePreset{"Screen", Pixels, {1600, 1100}, 144, 9},
                                 PagePreset{"Slide, 16:9", Pixels, {1920, 1080}, 144, 14},
                                 PagePreset{"Journal column, 85 mm", Millimetres, {85, 65}, 600, 7},
                                 PagePreset{"Journal page, 175 mm", Millimetres, {175, 120}, 600, 7}};
constexpr int journalColumn = 2;

QStringList namesOfPlots(const std::vector<PlotKind>& kinds) {
    QStringList names;
    for (const PlotKind kind : kinds)
        names.append(toQt(nameOf(kind)));
    return names;
}

QString obstacleToFormat(const QString& ending) {
    try {
        if (isVideoPath('.' + ending.toStdString()))
            requireFfmpeg();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

double pixelsPerPageUnit(int unit, double dpi) {
    return unit == Pixels ? 1 : unit == Inches ? dpi : dpi / 25.4;
}

} // namespace

ExportDialog::ExportDialog(Figure figure, const std::vector<PlotKind>& available, bool isForFrames,
                           Preferences& preferences, QWidget* parent)
    : QDialog(parent), m_figure(std::move(figure)), m_preferences(preferences) {
    setObjectName("export-dialog");
    setWindowTitle(isForFrames ? tr("Save frames") : tr("Export figure"));
    setAttribute(Qt::WA_DeleteOnClose);

    m_format = new QComboBox;
    m_format->setObjectName("export-format");
    m_format->setAccessibleName(tr("Format"));
    for (int i = 0; i < std::ssize(exportFormats); ++i) {
        const ExportFormat& format = exportFormats.at(i);
        if (isForFrames ? !format.isBare : !format.isVideo)
            m_format->addItem(
                tr(isForFrames && !format.isVideo ? "%1, one for each frame" : "%1").arg(tr(format.title)), i);
    }
    m_status->setObjectName("export-status");
    auto* page = new QWidget;
    auto* pageColumn = new QVBoxLayout(page);
    pageColumn->addWidget(m_format);
    pageColumn->addWidget(m_pageControls = makePageControls());
    pageColumn->addWidget(makePanelControls(available));
    m_holdsProject = new QCheckBox(tr("&Keep the settings in the PNG"), this);
    m_holdsProject->setObjectName("export-project");
    m_holdsProject->setToolTip(plainTip(tr("The figure then reopens as a project. It holds no path, name or sample.")));
    m_holdsProject->setVisible(!isForFrames);
    pageColumn->addWidget(m_holdsProject);
    pageColumn->addStretch();
    auto* tabs = new QTabWidget;
    tabs->setObjectName("export-tabs");
    tabs->addTab(page, tr("Page"));
    tabs->addTab(m_texts, tr("Text"));
    tabs->setMinimumWidth(48 * fontMetrics().averageCharWidth());
    auto* column = new QVBoxLayout;
    column->addWidget(tabs, 1);
    column->addWidget(m_status);
    column->addLayout(makeButtons(!isForFrames));
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_preview, 1);
    layout->addLayout(column);
    m_save->setDefault(true);
    resize(1120, 620);

    m_plotsOnScreen = namesOfPlots(m_figure.view.plots);
    recall();
    m_texts->setDressing(m_figure.dressing);
    for (QComboBox* box : {m_format, m_theme})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::showChoice);
    for (QDoubleSpinBox* box : {m_width, m_height, m_dpi, m_points})
        connect(box, &QDoubleSpinBox::valueChanged, this, &ExportDialog::showChoice);
    connect(m_texts, &FigureTextForm::edited, this, [this](const FigureSettings& dressing) {
        m_figure.dressing = dressing;
        showChoice();
        emit dressingEdited(dressing);
    });
    connect(m_preset, &QComboBox::activated, this, &ExportDialog::applyPreset);
    connect(m_unit, &QComboBox::activated, this, &ExportDialog::changeUnit);
    connect(m_preview, &FigurePreview::made, this, [this](const QString& drawn, const QString& note) {
        const QString problem = drawn.isEmpty() ? obstacleToFormat(choice().ending) : drawn;
        const FigureStyle style = choice().style;
        const QSizeF millimetres = QSizeF(style.size) / pixelsPerPageUnit(Millimetres, style.dpi);
        const QString size = tr("%1 × %2 pixels, %3 × %4 mm")
                                 .arg(style.size.width())
                                 .arg(style.size.height())
                                 .arg(millimetres.width(), 0, 'f', 0)
                                 .arg(millimetres.height(), 0, 'f', 0);
        m_status->setTone(problem.isEmpty() ? Tone::Muted : Tone::Bad);
        m_status->setText(!problem.isEmpty() ? problem : !note.isEmpty() ? note : size);
        m_texts->setTexts(m_preview->texts());
        m_save->setEnabled(problem.isEmpty());
        m_copy->setEnabled(problem.isEmpty() && !choice().isBare);
    });
    showChoice();
    if (m_preset->currentIndex() == journalColumn && comparesData(m_figure)) {
        keepToComparison();
        showChoice();
    }
}

QWidget* ExportDialog::makePageControls() {
    auto* controls = new QWidget;
    auto* form = new QFormLayout(controls);
    form->setContentsMargins(0, 0, 0, 0);
    const auto add = [&]<class Control>(const char* name, const QString& label, Control* control) {
        control->setObjectName(name);
        form->addRow(label, control);
        return control;
    };
    const auto addNumber = [&](const char* name, const QString& label, double least, double most, int decimals) {
        QDoubleSpinBox* box = add(name, label, new QDoubleSpinBox);
        box->setDecimals(decimals);
        box->setRange(least, most);
        return box;
    };
    m_preset = add("export-preset", tr("P&age"), new QComboBox);
    m_preset->setPlaceholderText(tr("Custom"));
    for (const PagePreset& preset : pagePresets)
        m_preset->addItem(tr(preset.title));
    m_unit = add("export-unit", tr("&Unit"), new QComboBox);
    m_unit->addItems({tr("Pixels"), tr("Millimetres"), tr("Inches")});
    m_width = addNumber("export-width", tr("&Width"), 0.1, 99999, 0);
    m_height = addNumber("export-height", tr("&Height"), 0.1, 99999, 0);
    m_dpi = addNumber("export-dpi", tr("&Resolution"), 30, 2400, 0);
    m_dpi->setSuffix(tr(" dpi"));
    m_points = addNumber("export-type-size", tr("Type si&ze"), 3, 72, 1);
    m_points->setSuffix(tr(" pt"));
    m_theme = add("export-theme", tr("The&me"), new QComboBox);
    m_theme->addItems({tr("Light"), tr("Dark")});
    return controls;
}

QWidget* ExportDialog::makePanelControls(const std::vector<PlotKind>& available) {
    auto* group = new QGroupBox(tr("Panels"));
    auto* grid = new QGridLayout(group);
    for (const PlotKind kind : available) {
        auto* box = new QCheckBox(plotTitle(kind));
        box->setObjectName("export-" + toQt(nameOf(kind)));
        box->setChecked(std::ranges::count(m_figure.view.plots, kind) > 0);
        if (kind == PlotKind::Error && m_figure.result.difference.isNull()) {
            box->setEnabled(false);
            box->setToolTip(tr("The comparison with FFTW had not finished when this dialog opened."));
        }
        grid->addWidget(box, static_cast<int>(m_panels.size() / 2), static_cast<int>(m_panels.size() % 2));
        m_panels.emplace_back(kind, box);
        connect(box, &QCheckBox::clicked, this, [this, kind](bool isOn) {
            std::vector<PlotKind>& plots = m_figure.view.plots;
            if (choice().isBare)
                plots = {kind};
            else if (isOn)
                plots.insert(std::ranges::find_if(plots, [kind](PlotKind other) { return other > kind; }), kind);
            else if (plots.size() > 1)
                std::erase(plots, kind);
            showChoice();
        });
    }
    m_showsPeaks = new QCheckBox(tr("Peak &labels"), group);
    m_showsPeaks->setObjectName("export-peaks");
    m_showsPeaks->setChecked(true);
    m_showsPeaks->setVisible(m_figure.view.peaks > 0);
    grid->addWidget(m_showsPeaks, grid->rowCount(), 0, 1, 2);
    connect(m_showsPeaks, &QCheckBox::clicked, this, &ExportDialog::showChoice);
    return group;
}

QLayout* ExportDialog::makeButtons(bool canCopy) {
    auto* box = new QDialogButtonBox(QDialogButtonBox::Close);
    m_copy = box->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
    m_copy->setObjectName("export-copy");
    m_copy->setVisible(canCopy);
    m_save = box->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    m_save->setObjectName("export-save");
    connect(box, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (QPushButton* button : {m_copy, m_save})
        connect(button, &QPushButton::clicked, this, &ExportDialog::remember);
    connect(m_copy, &QPushButton::clicked, this, &ExportDialog::copyRequested);
    connect(m_save, &QPushButton::clicked, this, &ExportDialog::saveRequested);
    auto* layout = new QHBoxLayout;
    layout->addWidget(box);
    return layout;
}

void ExportDialog::setPage(int unit, QSizeF size) {
    m_shownUnit = unit;
    m_unit->setCurrentIndex(unit);
    for (const auto& [box, value] : {std::pair(m_width, size.width()), std::pair(m_height, size.height())}) {
        const QSignalBlocker blocker(box);
        box->setDecimals(unit == Pixels ? 0 : unit == Inches ? 2 : 1);
        box->setSingleStep(unit == Pixels ? 100 : unit == Inches ? 0.25 : 5);
        box->setValue(value);
    }
}

QSizeF ExportDialog::pixelSize() const {
    return QSizeF(m_width->value(), m_height->value()) * pixelsPerPageUnit(m_shownUnit, m_dpi->value());
}

void ExportDialog::applyPreset(int index) {
    const PagePreset& preset = pagePresets.at(index);
    setPage(preset.unit, preset.size);
    m_dpi->setValue(preset.dpi);
    m_points->setValue(preset.points);
    if (index == journalColumn && comparesData(m_figure) && !choice().isBare) {
        keepToComparison();
        m_format->setCurrentIndex(pdfFormat);
        m_texts->hideNotes();
    }
    showChoice();
}

void ExportDialog::keepToComparison() {
    if (std::ranges::count(m_figure.view.plots, PlotKind::Magnitude) > 0)
        m_figure.view.plots = {PlotKind::Magnitude};
    m_showsPeaks->setChecked(false);
}

void ExportDialog::changeUnit(int unit) {
    setPage(unit, pixelSize() / pixelsPerPageUnit(unit, m_dpi->value()));
    showChoice();
}

void ExportDialog::recall() {
    const PagePreset& first = pagePresets.front();
    const auto stored = [&](const char* name, const QVariant& fallback) {
        return m_preferences.value(QString("export/") + name, fallback);
    };
    m_format->setCurrentIndex(std::clamp(stored("format", 0).toInt(), 0, 2));
    if (const int video = m_format->findData(stored("video", -1).toInt()); video >= 0)
        m_format->setCurrentIndex(video);
    m_theme->setCurrentIndex(stored("dark", false).toBool() ? 1 : 0);
    setPage(std::clamp<int>(stored("unit", first.unit).toInt(), Pixels, Inches), stored("size", first.size).toSizeF());
    m_dpi->setValue(stored("dpi", first.dpi).toDouble());
    m_points->setValue(stored("points", first.points).toDouble());
    m_holdsProject->setChecked(stored("project", true).toBool());
    // The panels that were chosen last time, if the screen shows what it did then.
    std::vector<PlotKind> panels;
    for (const auto& [kind, box] : m_panels) {
        if (box->isEnabled() && stored("panels", {}).toStringList().contains(toQt(nameOf(kind))))
            panels.push_back(kind);
    }
    if (!panels.empty() && stored("screen", {}).toStringList() == m_plotsOnScreen &&
        stored("panels", {}).toStringList() != m_plotsOnScreen)
        m_figure.view.plots = panels;
}

void ExportDialog::remember() {
    if (choice().isBare)
        return;
    const int format = m_format->currentData().toInt();
    const bool isVideo = exportFormats.at(format).isVideo;
    if (!isVideo)
        m_preferences.setValue("export/format", format);
    if (exportFormats.at(m_format->itemData(m_format->count() - 1).toInt()).isVideo)
        m_preferences.setValue("export/video", isVideo ? format : -1);
    m_preferences.setValue("export/dark", m_theme->currentIndex() == 1);
    m_preferences.setValue("export/unit", m_shownUnit);
    m_preferences.setValue("export/size", QSizeF(m_width->value(), m_height->value()));
    m_preferences.setValue("export/dpi", m_dpi->value());
    m_preferences.setValue("export/points", m_points->value());
    m_preferences.setValue("export/screen", m_plotsOnScreen);
    m_preferences.setValue("export/panels", namesOfPlots(m_figure.view.plots));
    m_preferences.setValue("export/project", m_holdsProject->isChecked());
}

ExportChoice ExportDialog::choice() const {
    const ExportFormat& format = exportFormats.at(m_format->currentData().toInt());
    ExportChoice chosen{m_figure,
                        {pixelSize().toSize(), m_dpi->value(), m_points->value(), m_theme->currentIndex() == 1},
                        format.isBare,
                        format.ending,
                        QString("%1 (*.%2)").arg(tr(format.title), format.ending),
                        m_holdsProject->isChecked()};
    if (!m_showsPeaks->isChecked())
        chosen.figure.view.peaks = 0;
    std::vector<PlotKind>& plots = chosen.figure.view.plots;
    if (format.isBare && !plots.empty()) {
        if (std::ranges::count(plots, PlotKind::Magnitude) > 0)
            plots.front() = PlotKind::Magnitude;
        plots.resize(1);
    }
    return chosen;
}

void ExportDialog::showChoice() {
    const ExportChoice chosen = choice();
    m_pageControls->setEnabled(!chosen.isBare);
    m_texts->setEnabled(!chosen.isBare);
    m_holdsProject->setEnabled(!chosen.isBare && chosen.ending == "png");
    for (const auto& [kind, box] : m_panels)
        box->setChecked(std::ranges::count(chosen.figure.view.plots, kind) > 0);
    const auto* preset = std::ranges::find_if(pagePresets, [&](const PagePreset& page) {
        return page.unit == m_shownUnit && page.size == QSizeF(m_width->value(), m_height->value()) &&
               page.dpi == chosen.style.dpi && page.points == chosen.style.fontPoints;
    });
    m_preset->setCurrentIndex(preset == pagePresets.end() ? -1 : static_cast<int>(preset - pagePresets.begin()));
    m_preview->setFigure(chosen.figure, chosen.style, chosen.isBare);
}

} // namespace fftx
