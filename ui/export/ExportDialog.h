#pragma once

#include "controls/PlainText.h"
#include "export/FigurePreview.h"
#include "export/FigureTextForm.h"
#include "state/Preferences.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QPushButton;

namespace fftx {

struct ExportChoice {
    Figure figure;
    FigureStyle style;
    bool isBare = false;
    /// The format's ending, "png", and its filter for a file dialog.
    QString ending;
    QString filter;
    bool holdsProject = false;
};

/// Lets the user set up a figure while watching it. It remembers the page for next time.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// For the frames of an animation there is no bare spectrum, and nothing to copy.
    ExportDialog(Figure figure, const std::vector<PlotKind>& available, bool isForFrames, Preferences& preferences,
                 QWidget* parent);

    ExportChoice choice() const;

signals:
    void saveRequested();
    void copyRequested();
    void dressingEdited(const fftx::FigureSettings& dressing);

private:
    QWidget* makePageControls();
    QWidget* makePanelControls(const std::vector<PlotKind>& available);
    QLayout* makeButtons(bool canCopy);
    void applyPreset(int index);
    /// Several spectra in a journal's column are one panel and its legend.
    void keepToComparison();
    void changeUnit(int unit);
    void setPage(int unit, QSizeF size);
    QSizeF pixelSize() const;
    void recall();
    void remember();
    void showChoice();

    Figure m_figure;
    QStringList m_plotsOnScreen;
    Preferences& m_preferences;
    FigurePreview* m_preview = new FigurePreview;
    TextLabel* m_status = TextLabel::wrapping();
    FigureTextForm* m_texts = new FigureTextForm;
    QWidget* m_pageControls = nullptr;
    QComboBox* m_format = nullptr;
    QComboBox* m_preset = nullptr;
    QComboBox* m_unit = nullptr;
    QComboBox* m_theme = nullptr;
    QDoubleSpinBox* m_width = nullptr;
    QDoubleSpinBox* m_height = nullptr;
    QDoubleSpinBox* m_dpi = nullptr;
    QDoubleSpinBox* m_points = nullptr;
    QCheckBox* m_showsPeaks = nullptr;
    QCheckBox* m_holdsProject = nullptr;
    std::vector<std::pair<PlotKind, QCheckBox*>> m_panels;
    QPushButton* m_copy = nullptr;
    QPushButton* m_save = nullptr;
    /// The unit that the width and height are in, which lags behind the box while it changes.
    int m_shownUnit = 0;
};

} // namespace fftx
