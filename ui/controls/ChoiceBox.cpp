#include "controls/ChoiceBox.h"

#include "controls/PlainText.h"

#include <QAbstractItemView>
#include <QStandardItemModel>
#include <QWheelEvent>

namespace fftx {

ChoiceBox::ChoiceBox(QWidget* parent) : QComboBox(parent) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setFocusPolicy(Qt::StrongFocus);
    setMaxVisibleItems(20);
    connect(this, &QComboBox::activated, this, [this](int index) {
        // A copy, as the receiver may replace the choices.
        const std::string value = m_choices.at(index).value;
        emit chosen(value);
    });
}

void ChoiceBox::setChoices(std::vector<Choice> choices, const std::string& current) {
    const auto index = std::ranges::find(choices, current, &Choice::value) - choices.begin();
    if (index == std::ssize(choices))
        choices.push_back({toQt(current), current});

    if (choices != m_choices) {
        m_choices = std::move(choices);
        clear();
        auto* items = static_cast<QStandardItemModel*>(model());
        for (const Choice& choice : m_choices) {
            addItem(choice.text, toQt(choice.value));
            QStandardItem* item = items->item(count() - 1);
            item->setEnabled(choice.obstacle.isEmpty());
            item->setToolTip(plainTip(choice.obstacle.isEmpty() ? choice.tip : choice.obstacle));
        }
    }
    setCurrentIndex(static_cast<int>(index));
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    // Scrolling the side bar must not change the settings that pass under the pointer.
    event->ignore();
}

} // namespace fftx
