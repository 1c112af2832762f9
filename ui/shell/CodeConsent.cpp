#include "shell/CodeConsent.h"

#include "controls/CodeEditor.h"
#include "controls/PlainText.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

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
    const TransformSettings& own = project.settings.transform;
    const TransformSettings& pinned = project.pinned && pinRunsCode(project) ? project.pinned->transform : own;
    for (const auto& [title, code] :
         {std::pair(QDialog::tr("Before the transform"), toQt(own.pre)),
          std::pair(QDialog::tr("After the transform"), toQt(own.post)),
          std::pair(QDialog::tr("Before the pinned transform"), pinned.pre == own.pre ? QString() : toQt(pinned.pre)),
          std::pair(QDialog::tr("After the pinned transform"),
                    pinned.post == own.post ? QString() : toQt(pinned.post))}) {
        if (code.isEmpty())
            continue;
        auto* view = new CodeEditor;
        view->setAccessibleName(title);
        view->setReadOnly(true);
        // Nothing may hide beyond the right edge, or below a run of blank lines.
        view->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        view->setPlainText(code);
        layout->addWidget(new QLabel(QDialog::tr("%1 (lines: %2)").arg(title).arg(view->blockCount())));
        layout->addWidget(view, 1);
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
