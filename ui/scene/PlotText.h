#pragma once

#include <QFontMetricsF>
#include <QRectF>

#include <vector>

namespace fftx {

/// Plots are laid out in units of which their type is this tall. One scale then serves HiDPI, large type and print.
inline constexpr int plotTypeSize = 12;
inline constexpr int plotLineHeight = 18;
/// The height of the box around one line of text.
inline constexpr int plotTextHeight = 14;

QFont plotFont(QFont::Weight weight = QFont::Normal);

/// Decides a text's size, weight and colour. Quiet is for ticks and notes, Small for legends and captions.
enum class TextRole { Title, Heading, Label, Small, Quiet };

/// One line of text in its place. Every text of a plot is one of these, so what covers what is known before painting.
struct PlotText {
    QString text;
    QRectF box;
    TextRole role = TextRole::Label;
    /// Reads from the bottom to the top.
    bool isTurned = false;
};

/// The fonts of one family. Each thread needs its own.
class PlotType {
public:
    /// An empty family is the program's.
    explicit PlotType(const QString& family);

    const QFont& font(TextRole role) const { return m_fonts[static_cast<std::size_t>(role)]; }
    const QFontMetricsF& metrics(TextRole role) const { return m_metrics[static_cast<std::size_t>(role)]; }
    double width(const QString& text, TextRole role) const;
    /// Empty if not even a letter fits.
    QString elided(const QString& text, TextRole role, double room, Qt::TextElideMode mode = Qt::ElideRight) const;
    /// With the top left of its box at `corner`.
    PlotText at(QPointF corner, const QString& text, TextRole role) const;

private:
    std::vector<QFont> m_fonts;
    std::vector<QFontMetricsF> m_metrics;
};

} // namespace fftx
