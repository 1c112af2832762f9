#include "panels/MemoryBar.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "theme/Theme.h"

#include <QPainter>

#include <array>

namespace fftx {
namespace {

QString memoryPartSize(const MemoryPart& part) {
    return toQt(formatBytes(static_cast<double>(part.bytes)));
}

/// In the order of partsOf(). Input and output have the colours of upload and download in the time bar.
QColor memoryPartColour(std::size_t part, const Theme& theme) {
    return std::array{theme.series(6), theme.series(1), theme.series(2), theme.series(4), theme.mutedText}.at(part);
}

} // namespace

MemoryBar::MemoryBar(QWidget* parent) : QWidget(parent) {
    setObjectName("memory-bar");
    setAccessibleName(tr("Memory by use"));
    setToolTip(plainTip(tr("The libraries do not tell all that they allocate, so their part is an allowance.")));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void MemoryBar::setMemory(const MemoryUse& memory) {
    m_memory = memory;
    QStringList lines;
    for (const MemoryPart& part : partsOf(memory)) {
        if (part.bytes > 0)
            lines.append(toQt(part.title) + ": " + memoryPartSize(part));
    }
    setAccessibleDescription(lines.join('\n'));
    update();
}

QSize MemoryBar::sizeHint() const {
    return {0, fontMetrics().height() * static_cast<int>(partsOf({}).size() + 1)};
}

void MemoryBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& theme = currentTheme();
    const int line = fontMetrics().height();
    painter.fillRect(QRectF(0, line * 0.25, width(), line * 0.5), theme.grid);
    const std::vector<MemoryPart> parts = partsOf(m_memory);
    double left = 0;
    QRect row(line * 2 / 3, 0, width() - line * 2 / 3, line);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].bytes == 0)
            continue;
        const double partWidth = width() * static_cast<double>(parts[i].bytes) / static_cast<double>(m_memory.total());
        painter.fillRect(QRectF(left, line * 0.25, partWidth, line * 0.5), memoryPartColour(i, theme));
        left += partWidth;

        row.translate(0, line);
        painter.fillRect(QRectF(0, row.top() + line * 0.3, line * 0.45, line * 0.45), memoryPartColour(i, theme));
        const QString size = ' ' + memoryPartSize(parts[i]);
        const int titleWidth = row.width() - fontMetrics().horizontalAdvance(size);
        painter.setPen(theme.mutedText);
        painter.drawText(row, Qt::AlignVCenter,
                         fontMetrics().elidedText(toQt(parts[i].title), Qt::ElideRight, titleWidth));
        painter.setPen(theme.text);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, size);
    }
}

} // namespace fftx
