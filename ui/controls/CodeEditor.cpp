#include "controls/CodeEditor.h"

#include "theme/Theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QTextBlock>

namespace fftx {

CodeEditor::CodeEditor(QWidget* parent) : QPlainTextEdit(parent), m_gutter(new QWidget(this)) {
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setViewportMargins(fontMetrics().horizontalAdvance("0000"), 0, 0, 0);
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
}

void CodeEditor::markLines(const std::vector<int>& lines) {
    QColor tint = currentTheme().bad;
    tint.setAlphaF(0.22F);
    QList<QTextEdit::ExtraSelection> marks;
    for (const int line : lines) {
        const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
        QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
        mark.format.setBackground(tint);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append(mark);
    }
    setExtraSelections(marks);
}

std::vector<int> CodeEditor::markedLines() const {
    std::vector<int> lines;
    for (const QTextEdit::ExtraSelection& mark : extraSelections())
        lines.push_back(mark.cursor.blockNumber() + 1);
    return lines;
}

void CodeEditor::replaceText(const QString& text) {
    if (text == toPlainText())
        return;
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
    moveCursor(QTextCursor::Start);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    m_gutter->setGeometry(QRect(contentsRect().topLeft(), QSize(viewportMargins().left(), viewport()->height())));
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintLineNumbers();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::paintLineNumbers() {
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), currentTheme().window);
    painter.setPen(currentTheme().mutedText);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_gutter->height())
            break;
        painter.drawText(QRectF(0, line.top(), m_gutter->width() - 5, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace fftx
