#include "shell/CodeConsent.h"

#include "controls/CodeEditor.h"
#include "controls/PlainText.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include <algorithm>

namespace fftx {

void askForCodeConsent(QWidget* parent, const Project& project, std::function<void(bool mayRun)> onAnswer) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("code-consent");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("This project has custom code"));
    dialog->resize(620, 440);

    auto* layout = new QVBoxLayout(dialog);
    auto* warning = TextLabel::wrapping();
    warning->setText(QDialog::tr("The code below would run on your OpenCL device. On a CPU device it can do whatever a "
                                 "program can. Run it only if you understand it, or trust its author."));
    layout->addWidget(warning);
    std::vector<std::pair<QString, QString>> codes;
    const auto list = [&](const QString& title, const std::string& code) {
        if (!code.empty() && std::ranges::count(codes, toQt(code), &std::pair<QString, QString>::second) == 0)
            codes.emplace_back(title, toQt(code));
    };
    list(QDialog::tr("Before the transform"), project.settings.transform.pre);
    list(QDialog::tr("After the transform"), project.settings.transform.post);
    for (const Pin& pin : project.pins) {
        if (!pin.runsCode())
            continue;
        list(QDialog::tr("Before a pinned transform"), pin.settings.transform.pre);
        list(QDialog::tr("After a pinned transform"), pin.settings.transform.post);
    }
    // However many pins there are, the buttons stay on the screen.
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(new QWidget);
    auto* column = new QVBoxLayout(scroller->widget());
    column->setContentsMargins(0, 0, 0, 0);
    if (codes.size() > 1)
        layout->addWidget(new QLabel(QDialog::tr("There are %1 pieces of code.").arg(codes.size())));
    layout->addWidget(scroller, 1);
    for (const auto& [title, code] : codes) {
        auto* view = new CodeEditor;
        view->setAccessibleName(title);
        view->setReadOnly(true);
        // Nothing may hide beyond the right edge, or below a run of blank lines.
        view->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        view->setPlainText(code);
        column->addWidget(new QLabel(QDialog::tr("%1 (lines: %2)").arg(title).arg(view->blockCount())));
        column->addWidget(view, 1);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* without = buttons->addButton(QDialog::tr("Open without it"), QDialogButtonBox::AcceptRole);
    QPushButton* run = buttons->addButton(QDialog::tr("Run the code"), QDialogButtonBox::ActionRole);
    layout->addWidget(buttons);
    without->setDefault(true);
    without->setFocus();
    QObject::connect(buttons, &QDialogButtonBox::clicked, dialog,
                     [=, onAnswer = std::move(onAnswer)](const QAbstractButton* button) {
                         dialog->close();
                         if (button == run || button == without)
                             onAnswer(button == run);
                     });
    dialog->open();
}

} // namespace fftx
