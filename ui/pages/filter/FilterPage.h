#pragma once

#include "controls/Page.h"
#include "controls/PlainText.h"
#include "pages/filter/FilterPresenter.h"

class QPushButton;

namespace fftx {

/// The input, its spectrum under the mask, the result and the difference, kept in step with the workspace. It computes
/// only while it is in front.
class FilterPage : public Page {
    Q_OBJECT

public:
    explicit FilterPage(Workspace& workspace);

    SettingsForm* makeSidePanel() override;
    bool offers(ExportKind kind) const override { return kind != ExportKind::Spectrum; }
    /// "result" puts that plot in focus.
    void showTopic(const QString& topic) override;
    bool askToSaveFigure() override;
    bool copyFigure() override;
    std::optional<std::string> commandLine(const std::string& program) const override;
    std::optional<std::string> methods() const override;

    const FilterPresenter& presenter() const { return m_presenter; }

signals:
    /// The settings have gained a filter, perhaps from a project or by undo.
    void wantsToBeSeen();
    void readoutChanged(const QString& text);

protected:
    void showEvent(QShowEvent*) override {
        m_presenter.refresh();
        showStatus();
    }
    void hideEvent(QHideEvent*) override { m_presenter.rest(); }

private:
    QLayout* makeStrip();
    void showStatus();
    void showLackOfData();

    Workspace& m_workspace;
    Brush m_brush;
    FilterBoard* m_board;
    TextLabel* m_headline = new TextLabel;
    TextLabel* m_origin = new TextLabel(Tone::Muted);
    QPushButton* m_chartButton = nullptr;
    QWidget* m_soundButtons = nullptr;
    QPushButton* m_cancelButton = nullptr;
    QPushButton* m_saveButton = nullptr;
    /// Shorter work would only make Cancel flicker.
    Delay m_longWait;
    FilterPresenter m_presenter;
};

} // namespace fftx
