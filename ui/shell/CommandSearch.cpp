#include "shell/CommandSearch.h"

#include "controls/FoldingSection.h"
#include "controls/PlainText.h"
#include "theme/Icons.h"
#include "theme/Theme.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QSlider>
#include <QTextDocumentFragment>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace fftx {
namespace {

QString textOfTip(const QString& tip) {
    return QTextDocumentFragment::fromHtml(tip).toPlainText();
}

/// What such a menu held when it was last open may be out of date.
bool fillsItself(const QMenu& menu) {
    return QStringList{"recent", "recent-work", "live-menu", "maximise"}.contains(menu.objectName());
}

void collectActions(QMenu& menu, const QString& path, QSet<const QAction*>& seen, std::vector<SearchEntry>& entries) {
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || seen.contains(action))
            continue;
        seen.insert(action);
        QMenu* inner = action->menu();
        const QPointer<QAction> kept = action;
        if (inner && inner->objectName() == "plots")
            emit inner->aboutToShow();
        // A menu that fills itself as it opens is offered whole.
        if (inner && !fillsItself(*inner)) {
            collectActions(*inner, action->iconText(), seen, entries);
        } else if (inner) {
            entries.push_back({action->iconText() + "…", path, {}, [kept] {
                                   if (QWidget* window = kept ? kept->menu()->parentWidget() : nullptr) {
                                       while (window->parentWidget())
                                           window = window->parentWidget();
                                       kept->menu()->popup(window->mapToGlobal(QPoint(window->width() / 3, 60)));
                                   }
                               }});
        } else {
            const QString keys = action->shortcut().toString(QKeySequence::NativeText);
            entries.push_back(
                {action->iconText(), keys.isEmpty() ? path : path + "   " + keys, textOfTip(action->toolTip())});
            if (action->isEnabled())
                entries.back().run = [kept] { kept ? kept->trigger() : void(); };
        }
    }
}

/// Whether it would be seen with its section unfolded, and that section's title.
std::pair<bool, QString> placeOfControl(const QWidget& control, const QWidget& root) {
    bool isOffered = control.isEnabled();
    QString title;
    for (const QWidget* widget = &control; widget && widget != &root; widget = widget->parentWidget()) {
        const auto* section = qobject_cast<const FoldingSection*>(widget->parentWidget());
        title = section ? section->title() : title;
        isOffered &= section || !widget->isHidden();
    }
    return {isOffered, title};
}

/// Zero if a word is missing. Words at the start of the title count most, and those of the help least.
int scoreOf(const SearchEntry& entry, const QStringList& words) {
    int score = 1;
    for (const QString& word : words) {
        const auto has = [&](const QString& text, const QString& part) {
            return text.contains(part, Qt::CaseInsensitive);
        };
        const int own = entry.title.startsWith(word, Qt::CaseInsensitive) ? 12
                        : has(entry.title, ' ' + word)                    ? 10
                        : has(entry.title, word)                          ? 5
                        : has(entry.place, word)                          ? 3
                        : has(' ' + entry.help, ' ' + word)               ? 1
                                                                          : 0;
        if (own == 0)
            return 0;
        score += own;
    }
    return entry.run ? score + 1000 : score;
}

} // namespace

std::vector<SearchEntry> entriesOfMenus(const QMenuBar& menus) {
    std::vector<SearchEntry> entries;
    QSet<const QAction*> seen;
    for (const QAction* title : menus.actions())
        collectActions(*title->menu(), title->iconText(), seen, entries);
    return entries;
}

std::vector<SearchEntry> entriesOfControls(const QWidget& root, const std::function<void(QWidget*)>& reveal) {
    std::vector<SearchEntry> entries;
    QSet<QString> seen;
    for (QWidget* control : root.findChildren<QWidget*>()) {
        auto* box = qobject_cast<QComboBox*>(control);
        const auto* button = qobject_cast<QAbstractButton*>(control);
        const auto* tool = qobject_cast<QToolButton*>(control);
        const bool isSetting =
            box || qobject_cast<QLineEdit*>(control) || qobject_cast<QSlider*>(control) ||
            (button && !(tool && tool->defaultAction()) && !qobject_cast<FoldingSection*>(control->parent()));
        const auto [isOffered, section] = placeOfControl(*control, root);
        const QString name = control->accessibleName();
        if (!isSetting || name.isEmpty() || (!isOffered && control->objectName().isEmpty()) ||
            seen.contains(section + name))
            continue;
        seen.insert(section + name);
        const QPointer<QWidget> kept = control;
        const QString help = textOfTip(control->toolTip()) + ' ' + control->objectName();
        entries.push_back({name, section, help});
        if (!isOffered)
            continue;
        entries.back().run = [kept, reveal] {
            if (!kept)
                return;
            reveal(kept);
            if (auto* pressed = qobject_cast<QAbstractButton*>(kept))
                pressed->click();
        };
        for (int row = 0; box && row < std::min(box->count(), 40); ++row) {
            const QModelIndex choice = box->model()->index(row, 0);
            entries.push_back(
                {name + ": " + box->itemText(row), section,
                 textOfTip(choice.data(Qt::ToolTipRole).toString()) + ' ' + box->itemData(row).toString()});
            if (!choice.flags().testFlag(Qt::ItemIsEnabled))
                continue;
            entries.back().run = [list = QPointer(box), value = box->itemData(row)] {
                if (const int index = list ? list->findData(value) : -1; index >= 0)
                    emit list->activated(index);
            };
        }
    }
    return entries;
}

CommandSearch::CommandSearch(std::vector<SearchEntry> entries, QWidget* window)
    : QDialog(window, Qt::Popup), m_entries(std::move(entries)), m_field(new QLineEdit), m_list(new QTreeWidget) {
    setObjectName("command-search");
    setAttribute(Qt::WA_DeleteOnClose);
    m_field->setPlaceholderText(tr("Find an action or a setting"));
    m_field->setAccessibleName(m_field->placeholderText());
    m_field->addAction(iconOf(Icon::Search), QLineEdit::LeadingPosition);
    m_field->setMinimumHeight(2 * fontMetrics().height());
    m_list->setAccessibleName(tr("Matches"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    auto* column = new QVBoxLayout(frame);
    column->addWidget(m_field);
    column->addWidget(m_list);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(frame);

    connect(m_field, &QLineEdit::textChanged, this, &CommandSearch::showMatches);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandSearch::runCurrent);
    resize(QSize(36, 24) * fontMetrics().height());
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 3 * fontMetrics().height())));
    showMatches();
    m_field->setFocus();
}

void CommandSearch::showMatches() {
    const QStringList words = m_field->text().split(' ', Qt::SkipEmptyParts);
    std::vector<std::pair<int, int>> ranked;
    for (int index = 0; index < std::ssize(m_entries); ++index) {
        if (const int score = scoreOf(m_entries[index], words); score > 0)
            ranked.emplace_back(-score, index);
    }
    std::ranges::sort(ranked);
    m_list->clear();
    for (const auto& [score, index] : ranked) {
        const SearchEntry& entry = m_entries[index];
        auto* item = new QTreeWidgetItem(
            m_list, {entry.title, entry.run ? entry.place : tr("%1: not for what is on screen").arg(entry.place)});
        item->setData(0, Qt::UserRole, index);
        item->setSizeHint(0, {0, fontMetrics().height() + 8});
        item->setToolTip(0, plainTip(entry.help));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, currentTheme().mutedText);
        item->setDisabled(!entry.run);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandSearch::runCurrent() {
    const QTreeWidgetItem* item = m_list->currentItem();
    const std::function<void()> run = item ? m_entries.at(item->data(0, Qt::UserRole).toInt()).run : nullptr;
    if (!run)
        return;
    close();
    run();
}

void CommandSearch::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return runCurrent();
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (QTreeWidgetItem* now = m_list->currentItem()) {
            QTreeWidgetItem* next = event->key() == Qt::Key_Up ? m_list->itemAbove(now) : m_list->itemBelow(now);
            m_list->setCurrentItem(next && !next->isDisabled() ? next : now);
        }
        return;
    default: return QDialog::keyPressEvent(event);
    }
}

} // namespace fftx
