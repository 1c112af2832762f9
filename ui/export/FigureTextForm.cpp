#include "export/FigureTextForm.h"

#include "controls/PlainText.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>

namespace fftx {

FigureTextForm::FigureTextForm()
    : m_font(new QComboBox), m_headings(new QCheckBox(tr("H&eadings"))), m_notes(new QCheckBox(tr("&Notes"))),
      m_letters(new QCheckBox(tr("Panel &letters"))), m_scaleBar(new QCheckBox(tr("Scale &bar"))),
      m_scroller(new QScrollArea) {
    m_font->setObjectName("export-font");
    m_font->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_font->addItem(tr("Default (%1)").arg(plotFont().family()), QString());
    for (const QString& family : figureFonts())
        m_font->addItem(family, family);
    m_headings->setObjectName("export-headings");
    m_notes->setObjectName("export-notes");
    m_letters->setObjectName("export-letters");
    m_scaleBar->setObjectName("export-scale-bar");
    m_scaleBar->setToolTip(plainTip(tr("Images get a bar of a round length in place of their axes.")));
    m_scroller->setWidgetResizable(true);
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    auto* reset = new QPushButton(tr("Reset Te&xts"));
    reset->setObjectName("export-reset-texts");
    reset->setAutoDefault(false);

    auto* font = new QFormLayout;
    font->addRow(tr("&Font"), m_font);
    auto* grid = new QGridLayout(this);
    grid->addLayout(font, 0, 0, 1, 2);
    grid->addWidget(m_headings, 1, 0);
    grid->addWidget(m_notes, 1, 1);
    grid->addWidget(m_letters, 2, 0);
    grid->addWidget(m_scaleBar, 2, 1);
    grid->addWidget(m_scroller, 3, 0, 1, 2);
    grid->addWidget(reset, 4, 1, Qt::AlignRight);
    grid->setRowStretch(3, 1);

    connect(m_font, &QComboBox::activated, this, [this] {
        m_dressing.font = m_font->currentData().toString().toStdString();
        finishEdit();
    });
    connect(m_headings, &QCheckBox::clicked, this, [this](bool isOn) { showPart("heading", isOn); });
    connect(m_notes, &QCheckBox::clicked, this, [this](bool isOn) { showPart("notes", isOn); });
    for (const auto& [box, member] : {std::pair(m_letters, &FigureSettings::hasPanelLetters),
                                      std::pair(m_scaleBar, &FigureSettings::hasScaleBar)}) {
        connect(box, &QCheckBox::clicked, this, [this, setting = member](bool isOn) {
            m_dressing.*setting = isOn;
            finishEdit();
        });
    }
    connect(reset, &QPushButton::clicked, this, [this] {
        m_dressing.texts.clear();
        finishEdit();
    });
}

void FigureTextForm::setDressing(const FigureSettings& dressing) {
    m_dressing = dressing;
    showDressing();
}

void FigureTextForm::setTexts(const std::vector<EditableText>& texts) {
    const bool hasSameFields = std::ranges::equal(texts, m_texts, {}, &EditableText::name, &EditableText::name);
    m_texts = texts;
    if (!hasSameFields)
        makeFields();
    showDressing();
}

void FigureTextForm::hideNotes() {
    showPart("notes", false);
}

void FigureTextForm::showPart(const std::string& part, bool isShown) {
    std::erase_if(m_dressing.texts, [&](const auto& entry) {
        const std::string& name = entry.first;
        const bool isOfPart = name == part || (name.ends_with('.' + part) && !name.starts_with("legend."));
        return isOfPart && (!isShown || entry.second.empty());
    });
    if (!isShown)
        m_dressing.texts[part] = "";
    finishEdit();
}

void FigureTextForm::makeFields() {
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(0, 6, 4, 0);
    m_fields.clear();
    QString group;
    for (const EditableText& text : m_texts) {
        if (std::exchange(group, text.group) != text.group) {
            auto* heading = new TextLabel;
            heading->setText(group);
            heading->setEmphasis(1, true);
            form->addRow(heading);
        }
        auto* field = new QLineEdit;
        field->setObjectName("export-" + toQt(text.name));
        field->setAccessibleName((group + ' ' + text.part).trimmed());
        field->setPlaceholderText(tr("none"));
        form->addRow(text.part, field);
        connect(field, &QLineEdit::textEdited, this,
                [this, index = m_fields.size()](const QString& typed) { editText(index, typed); });
        m_fields.push_back(field);
    }
    m_scroller->setWidget(fields);
    fields->setAutoFillBackground(false);
    m_scroller->viewport()->setAutoFillBackground(false);
}

void FigureTextForm::editText(std::size_t index, const QString& text) {
    const EditableText& target = m_texts[index];
    // A text that is as it would be anyway goes on following the data.
    if (text == target.automatic)
        m_dressing.texts.erase(target.name);
    else
        m_dressing.texts[target.name] = text.toStdString();
    finishEdit();
}

void FigureTextForm::showDressing() {
    const auto textOf = [this](const std::string& name, const QString& automatic) {
        const auto found = m_dressing.texts.find(name);
        return found == m_dressing.texts.end() ? automatic : toQt(found->second);
    };
    const QString family = toQt(m_dressing.font);
    m_font->setPlaceholderText(family);
    m_font->setCurrentIndex(family.isEmpty() ? 0 : m_font->findText(family, Qt::MatchFixedString));
    m_headings->setChecked(!textOf("heading", "shown").isEmpty());
    m_notes->setChecked(!textOf("notes", "shown").isEmpty());
    m_letters->setChecked(m_dressing.hasPanelLetters);
    m_scaleBar->setChecked(m_dressing.hasScaleBar);
    m_scaleBar->setEnabled(
        std::ranges::any_of(m_texts, [](const EditableText& text) { return text.name.ends_with(".bar"); }));
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        if (const QString text = textOf(m_texts[i].name, m_texts[i].automatic); text != m_fields[i]->text()) {
            m_fields[i]->setText(text);
            m_fields[i]->setCursorPosition(0);
        }
    }
}

void FigureTextForm::finishEdit() {
    showDressing();
    emit edited(m_dressing);
}

} // namespace fftx
