#include "controls/TickButton.h"

#include "controls/PlainText.h"

#include <QMenu>

namespace fftx {

TickButton::TickButton(QWidget* parent) : QPushButton(parent) {
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &TickButton::fillMenu);
}

void TickButton::setEntries(std::vector<Entry> entries) {
    m_entries = std::move(entries);
    setText(tr("%1 of %2").arg(std::ranges::count_if(m_entries, &Entry::isTicked)).arg(m_entries.size()));
}

void TickButton::fillMenu() {
    menu()->clear();
    for (const Entry& entry : m_entries) {
        std::vector<std::string> toggled;
        for (const Entry& other : m_entries) {
            if (other.isTicked != (&other == &entry))
                toggled.push_back(other.value);
        }
        QAction* action =
            menu()->addAction(withoutMnemonic(entry.text), this, [this, toggled] { emit ticked(toggled); });
        action->setCheckable(true);
        action->setChecked(entry.isTicked);
        action->setEnabled(!toggled.empty());
    }
}

} // namespace fftx
