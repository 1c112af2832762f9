#pragma once

#include <QPlainTextEdit>

namespace fftx {

/// A small editor with line numbers, which can mark the lines that a compiler complained about.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeEditor(QWidget* parent = nullptr);

    /// Lines count from 1.
    void markLines(const std::vector<int>& lines);
    std::vector<int> markedLines() const;
    /// Replaces the text as an edit that the editor's own undo can take back.
    void replaceText(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLineNumbers();

    QWidget* m_gutter;
};

} // namespace fftx
