#pragma once

#include "paint/FigureDressing.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QScrollArea;

namespace fftx {

/// Edits a figure's dressing: its font, scale bar and letters, and each of its texts.
class FigureTextForm : public QWidget {
    Q_OBJECT

public:
    FigureTextForm();

    void setDressing(const FigureSettings& dressing);
    /// The texts that the figure has now. The field that is being typed in stays as it is.
    void setTexts(const std::vector<EditableText>& texts);
    /// As if the user had asked for it.
    void hideNotes();

signals:
    void edited(const fftx::FigureSettings& dressing);

private:
    /// Shows or leaves out this part of every panel: "heading" or "notes".
    void showPart(const std::string& part, bool isShown);
    void makeFields();
    void editText(std::size_t index, const QString& text);
    void showDressing();
    void finishEdit();

    FigureSettings m_dressing;
    std::vector<EditableText> m_texts;
    std::vector<QLineEdit*> m_fields;
    QComboBox* m_font;
    QCheckBox* m_headings;
    QCheckBox* m_notes;
    QCheckBox* m_letters;
    QCheckBox* m_scaleBar;
    QScrollArea* m_scroller;
};

} // namespace fftx
