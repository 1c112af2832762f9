#include "controls/Dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace fftx {

void askForFile(QWidget* parent, Preferences& preferences, const FileQuestion& question,
                std::function<void(const QString& path)> onChosen) {
    auto* dialog = new QFileDialog(parent, question.title, preferences.value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(question.filters);
    if (question.suggestion.isEmpty()) {
        dialog->setFileMode(QFileDialog::ExistingFile);
    } else {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        const auto useEnding = [dialog](const QString& filter) {
            dialog->setDefaultSuffix(filter.section("*.", 1, 1).section(' ', 0, 0).remove(')'));
        };
        useEnding(question.filters.value(0));
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useEnding);
        dialog->selectFile(question.suggestion);
    }
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [&preferences, onChosen = std::move(onChosen)](const QString& path) {
                         preferences.setValue("folder", QFileInfo(path).absolutePath());
                         onChosen(path);
                     });
    dialog->open();
}

void showText(QWidget* parent, const QString& title, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("text-viewer");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->resize(860, 600);

    auto* view = new QPlainTextEdit;
    view->setAccessibleName(title);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setTabStopDistance(4 * view->fontMetrics().horizontalAdvance(' '));
    view->setPlainText(text);

    auto* search = new QLineEdit;
    search->setPlaceholderText(QDialog::tr("Find"));
    search->setAccessibleName(QDialog::tr("Find"));
    QObject::connect(search, &QLineEdit::returnPressed, view, [view, search] {
        if (view->find(search->text()))
            return;
        view->moveCursor(QTextCursor::Start);
        view->find(search->text());
    });

    auto* bottom = new QHBoxLayout;
    bottom->addWidget(search, 1);
    const auto addButton = [&](const QString& label, const std::function<void()>& action) {
        auto* button = new QPushButton(label);
        // Return belongs to the search.
        button->setAutoDefault(false);
        QObject::connect(button, &QPushButton::clicked, dialog, action);
        bottom->addWidget(button);
    };
    addButton(QDialog::tr("Copy all"), [text] { QApplication::clipboard()->setText(text); });
    addButton(QDialog::tr("Close"), [dialog] { dialog->close(); });

    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(view);
    layout->addLayout(bottom);
    dialog->show();
}

} // namespace fftx
