#pragma once

#include <QLabel>

// Qt reads text that looks like HTML as HTML, and "&" as a shortcut. File names and messages must stay as they are.
namespace fftx {

/// A tooltip that shows `text` literally, wrapped.
QString plainTip(const QString& text);
/// For the text of a button or a menu entry.
QString withoutMnemonic(QString text);
/// One line of cells for the clipboard, none of which a spreadsheet would split or run.
QString spreadsheetRow(QStringList cells);
/// Gives a control its name for screen readers and its tooltip.
void describeControl(QWidget* control, const QString& name, const QString& tip);

inline QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}

enum class Tone { Normal, Muted, Good, Warning, Bad };

/// A label of plain text that never asks for more width when its text changes. One line is cut short with an
/// ellipsis; with word wrap, it grows downwards.
class TextLabel : public QLabel {
public:
    explicit TextLabel(Tone tone = Tone::Normal, QWidget* parent = nullptr);
    static TextLabel* wrapping(Tone tone = Tone::Normal);

    void setTone(Tone tone);
    /// Relative to the application's font, which the user can change.
    void setEmphasis(double scale, bool isBold);

    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QFont shownFont() const;

    Tone m_tone;
    double m_scale = 1;
    bool m_isBold = false;
};

} // namespace fftx
