#include "panels/HostDialog.h"

#include "controls/PlainText.h"
#include "settings/HostName.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace fftx {

void moveToHost(QWidget* parent, Workspace& workspace, const DeviceSettings& address) {
    workspace.notices().post(Topic::Action,
                             {Severity::Note, QDialog::tr("Connecting to %1…").arg(toQt(address.remote))});
    workspace.hosts().list(address, [=, &workspace](const std::optional<Error>& failure) {
        if (!failure) {
            workspace.notices().clear(Topic::Action);
            workspace.chooseDevice(address);
        } else if (failure->code() != ErrorCode::Cancelled) {
            workspace.notices().post(
                Topic::Action,
                {Severity::Error,
                 QString::fromUtf8(failure->what()),
                 {{QDialog::tr("Try again"), [=, &workspace] { moveToHost(parent, workspace, address); }},
                  {QDialog::tr("Change…"), [=, &workspace] { askForHost(parent, workspace, address); }}}});
        }
    });
}

void askForHost(QWidget* parent, Workspace& workspace, const DeviceSettings& address) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("host-dialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Add a host"));
    dialog->setMinimumWidth(dialog->fontMetrics().horizontalAdvance('0') * 60);
    auto* form = new QFormLayout(dialog);
    auto* note = TextLabel::wrapping(Tone::Muted);
    note->setText(QDialog::tr("Use another computer's devices through your own ssh. It needs the same version of "
                              "FFT Explorer, and your data is sent to it."));
    form->addRow(note);
    const auto addField = [&](const char* name, const QString& label, const QString& hint, const std::string& text) {
        auto* field = new QLineEdit(toQt(text));
        field->setObjectName(name);
        field->setPlaceholderText(hint);
        form->addRow(label, field);
        return field;
    };
    const QLineEdit* name =
        addField("host-name", QDialog::tr("&Host"), QDialog::tr("gpu1 or ada@gpu1"), address.remote);
    const QLineEdit* program = addField("host-program", QDialog::tr("&Program there"),
                                        QDialog::tr("fft-explorer, on its PATH"), address.remoteProgram);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    form->addRow(buttons);
    buttons->addButton(QDialog::tr("Connect"), QDialogButtonBox::AcceptRole)->setDefault(true);

    for (const auto& entry : workspace.hosts().all()) {
        auto* label = new TextLabel;
        label->setText(toQt(entry.first + "  " + entry.second.address.remoteProgram));
        auto* remove = new QPushButton(QDialog::tr("Remove"));
        remove->setAccessibleName(QDialog::tr("Remove %1").arg(toQt(entry.first)));
        remove->setAutoDefault(false);
        auto* row = new QHBoxLayout;
        row->addWidget(label, 1);
        row->addWidget(remove);
        form->addRow(QDialog::tr("Added"), row);
        QObject::connect(remove, &QPushButton::clicked, dialog, [dialog, &workspace, host = entry.first] {
            workspace.removeHost(host);
            dialog->close();
        });
    }

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &workspace] {
        try {
            const DeviceSettings typed{.remote = parseHostName(name->text().trimmed().toStdString()),
                                       .remoteProgram = parseRemoteProgram(program->text().trimmed().toStdString())};
            if (typed.remote.empty())
                throw Error(ErrorCode::Usage, "Name a host, as you would for ssh.");
            moveToHost(parent, workspace, typed);
            dialog->close();
        } catch (const Error& error) {
            note->setText(QString::fromUtf8(error.what()));
            note->setTone(Tone::Bad);
        }
    });
    dialog->open();
}

} // namespace fftx
