#pragma once

#include <QTextEdit>

namespace fftx {

/// Edits a step's text as it will look. It holds no formatting but bold, italic, subscript and superscript.
class LessonTextEdit : public QTextEdit {
    Q_OBJECT

public:
    LessonTextEdit();

    /// Text as LessonStep has it. Setting it forgets what could be undone.
    void setMarkup(const std::string& text);
    std::string markup() const;

    /// One checkable action for each kind of formatting.
    const QList<QAction*>& formatActions() const { return m_formats; }

signals:
    /// Only for the user's own changes.
    void edited();

protected:
    QMimeData* createMimeDataFromSelection() const override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void addFormat(const char* tag, const QString& name, const QString& sign, const QKeySequence& keys);
    void showFormat(const QTextCharFormat& format);

    QList<QAction*> m_formats;
    bool m_isSetting = false;
};

} // namespace fftx
