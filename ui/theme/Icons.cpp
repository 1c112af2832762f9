#include "theme/Icons.h"

#include "theme/Theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace fftx {
namespace {

/// SVG path data on a square of 20.
const char* strokesOf(Icon icon) {
    switch (icon) {
    case Icon::Open: return "M2.5 15.5v-11h5l2 2h6v2.5M2.5 15.5l2.4-6.5h13l-2.4 6.5z";
    case Icon::Generate: return "M2 10c2-9 5-9 8 0s6 9 8 0";
    case Icon::Microphone:
        return "M7.5 5a2.5 2.5 0 0 1 5 0v4.5a2.5 2.5 0 0 1-5 0zM4.8 9.5a5.2 5.2 0 0 0 10.4 0M10 14.8v2.7";
    case Icon::Undo: return "M7 4L3.5 7.5 7 11M3.5 7.5h8.7a4.2 4.2 0 0 1 0 8.4H8";
    case Icon::Redo: return "M13 4l3.5 3.5L13 11M16.5 7.5H7.8a4.2 4.2 0 0 0 0 8.4H12";
    case Icon::Pin: return "M6.5 3h7M7.8 3v5L5 12h10l-2.8-4V3M10 12v5.5";
    case Icon::Export: return "M10 12.5V3M6.5 6.2L10 2.8l3.5 3.4M3.5 11.5v5h13v-5";
    case Icon::Search: return "M3 8.5a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0M12.6 12.6L17 17";
    case Icon::Lesson:
        return "M10 5.5v11M10 5.5C8 4 5 3.6 2.5 4v11c2.5-.4 5.5 0 7.5 1.5 2-1.5 5-1.9 7.5-1.5V4C15 3.6 12 4 10 5.5";
    case Icon::Distortion: return "M2 16.5h16M4.5 16.5v-13M8.5 16.5v-7M12.5 16.5v-4.5M16.2 16.5V14";
    case Icon::Band: return "M2 16.5c5 0 5-11 8-11s3 11 8 11M5.5 3v14M14.5 3v14";
    case Icon::Cursors: return "M5 3v14M15 3v14M7.5 10h5M9 8.3L7.3 10 9 11.7M11 8.3l1.7 1.7-1.7 1.7";
    case Icon::Transfer: return "M2.5 3v14h15M5 8h3c2 0 2-3.5 3.5-3.5S13 8 17 14";
    case Icon::Ruler: return "M2 6.5h16v7H2zM6 6.5v3M10 6.5v4M14 6.5v3";
    case Icon::Rings: return "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M6.5 10a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0";
    case Icon::Profile: return "M3 3h14v14H3zM3 14l14-8";
    case Icon::Rays: return "M4.5 3v9M10 3v9M15.5 3v9M2 17h4c2 0 2-2.5 4-2.5s2 2.5 4 2.5h4";
    case Icon::Energy: return "M15 6V3.5H5l5.5 6.5L5 16.5h10V14";
    case Icon::Spots:
        return "M3 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M13 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M3 15a2 2 0 1 0 4 0 2 2 0 1 0-4 0M13 "
               "15a2 2 0 1 0 4 0 2 2 0 1 0-4 0M9.8 10h.4";
    case Icon::Enlarge: return "M11.5 4H16v4.5M16 4l-4.5 4.5M8.5 16H4v-4.5M4 16l4.5-4.5";
    case Icon::Unfold: return "M5.5 12.5L10 8l4.5 4.5";
    }
    return "";
}

class LineIconEngine final : public QIconEngine {
public:
    explicit LineIconEngine(Icon icon) : m_icon(icon) {}

    QIconEngine* clone() const override { return new LineIconEngine(m_icon); }

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State state) override {
        const Theme& theme = currentTheme();
        const QColor ink = mode == QIcon::Disabled ? theme.border : state == QIcon::On ? theme.accent : theme.mutedText;
        QSvgRenderer(QString("<svg viewBox='0 0 20 20'><path fill='none' stroke='%1' stroke-width='1.5' "
                             "stroke-linecap='round' stroke-linejoin='round' d='%2'/></svg>")
                         .arg(ink.name(), strokesOf(m_icon))
                         .toLatin1())
            .render(painter, place);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

private:
    Icon m_icon;
};

} // namespace

QIcon iconOf(Icon icon) {
    return QIcon(new LineIconEngine(icon));
}

} // namespace fftx
