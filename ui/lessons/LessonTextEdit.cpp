#include "lessons/LessonTextEdit.h"

#include "controls/PlainText.h"
#include "documents/Lesson.h"

#include <QAction>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QTextBlock>

#include <algorithm>

namespace fftx {
namespace {

/// Lets formatted text be moved within and between steps.
constexpr const char* lessonTextMimeType = "application/x-fft-explorer-lesson-text";

void setLessonTag(QTextCharFormat& format, std::string_view tag, bool isOn) {
    if (tag == "b")
        format.setFontWeight(isOn ? QFont::Bold : QFont::Normal);
    else if (tag == "i")
        format.setFontItalic(isOn);
    else if (!isOn)
        format.setVerticalAlignment(QTextCharFormat::AlignNormal);
    else
        format.setVerticalAlignment(tag == "sub" ? QTextCharFormat::AlignSubScript : QTextCharFormat::AlignSuperScript);
}

std::vector<std::string> lessonTagsOf(const QTextCharFormat& format) {
    std::vector<std::string> tags;
    if (format.fontWeight() > QFont::Normal)
        tags.emplace_back("b");
    if (format.fontItalic())
        tags.emplace_back("i");
    if (format.verticalAlignment() != QTextCharFormat::AlignNormal)
        tags.emplace_back(format.verticalAlignment() == QTextCharFormat::AlignSubScript ? "sub" : "sup");
    return tags;
}

void insertLessonMarkup(QTextCursor cursor, const std::string& text) {
    cursor.beginEditBlock();
    for (const LessonSpan& span : lessonSpans(text)) {
        QTextCharFormat format;
        for (const std::string& tag : span.tags)
            setLessonTag(format, tag, true);
        cursor.insertText(toQt(span.text), format);
    }
    cursor.endEditBlock();
}

std::string lessonMarkupBetween(const QTextDocument& document, int start, int end) {
    std::vector<LessonSpan> spans;
    for (QTextBlock block = document.findBlock(start); block.isValid() && block.position() <= end;
         block = block.next()) {
        if (block.position() > start)
            spans.push_back({"\n"});
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            const int from = std::max(0, start - fragment.position());
            QString text = fragment.text().mid(from, std::max(0, end - fragment.position() - from));
            if (!text.isEmpty())
                spans.push_back(
                    {text.replace(QChar::LineSeparator, '\n').toStdString(), lessonTagsOf(fragment.charFormat())});
        }
    }
    return lessonMarkup(spans);
}

} // namespace

LessonTextEdit::LessonTextEdit() {
    setAcceptRichText(false);
    setTabChangesFocus(true);
    addFormat("b", tr("Bold"), "B", Qt::CTRL | Qt::Key_B);
    addFormat("i", tr("Italic"), "I", Qt::CTRL | Qt::Key_I);
    addFormat("sub", tr("Subscript"), "x₂", Qt::CTRL | Qt::Key_Comma);
    addFormat("sup", tr("Superscript"), "x²", Qt::CTRL | Qt::Key_Period);
    connect(this, &QTextEdit::currentCharFormatChanged, this, &LessonTextEdit::showFormat);
    connect(this, &QTextEdit::textChanged, this, [this] {
        if (!m_isSetting)
            emit edited();
    });
}

void LessonTextEdit::addFormat(const char* tag, const QString& name, const QString& sign, const QKeySequence& keys) {
    auto* action = new QAction(name, this);
    action->setObjectName(QString("format-") + tag);
    action->setData(tag);
    action->setIconText(sign);
    action->setToolTip(QString("%1 (%2)").arg(name, keys.toString(QKeySequence::NativeText)));
    action->setCheckable(true);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, [this, tag](bool isOn) {
        QTextCharFormat format;
        setLessonTag(format, tag, isOn);
        mergeCurrentCharFormat(format);
        showFormat(currentCharFormat());
        setFocus();
    });
    addAction(action);
    m_formats.append(action);
}

void LessonTextEdit::showFormat(const QTextCharFormat& format) {
    const std::vector<std::string> tags = lessonTagsOf(format);
    for (QAction* action : m_formats)
        action->setChecked(std::ranges::count(tags, action->data().toString().toStdString()) > 0);
}

void LessonTextEdit::setMarkup(const std::string& text) {
    const QScopedValueRollback setting(m_isSetting, true);
    clear();
    setCurrentCharFormat({});
    insertLessonMarkup(textCursor(), text);
    document()->clearUndoRedoStacks();
    showFormat(currentCharFormat());
}

std::string LessonTextEdit::markup() const {
    return lessonMarkupBetween(*document(), 0, document()->characterCount() - 1);
}

QMimeData* LessonTextEdit::createMimeDataFromSelection() const {
    const std::string text =
        lessonMarkupBetween(*document(), textCursor().selectionStart(), textCursor().selectionEnd());
    auto* selection = new QMimeData;
    selection->setText(toQt(lessonPlainText(text)));
    selection->setData(lessonTextMimeType, QByteArray::fromStdString(text));
    return selection;
}

bool LessonTextEdit::canInsertFromMimeData(const QMimeData* source) const {
    // A file that is dropped here is for the window.
    return source->hasText() && !source->hasUrls();
}

void LessonTextEdit::insertFromMimeData(const QMimeData* source) {
    if (source->hasFormat(lessonTextMimeType))
        insertLessonMarkup(textCursor(), source->data(lessonTextMimeType).toStdString());
    else
        insertPlainText(source->text().remove(QChar::ObjectReplacementCharacter).replace('\t', ' '));
    ensureCursorVisible();
}

} // namespace fftx
