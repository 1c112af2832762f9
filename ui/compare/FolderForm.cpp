#include "compare/FolderForm.h"

#include "controls/PlainText.h"
#include "documents/Pin.h"

#include <QCollator>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

namespace fftx {

FolderForm::FolderForm(const QString& example, const QString& folder, QWidget* parent)
    : QWidget(parent), m_folder(new QLineEdit), m_pattern(new QLineEdit), m_files(new QListWidget), m_count(new QLabel),
      m_output(new QLineEdit), m_format(new QComboBox), m_plots(new QComboBox) {
    const auto enrol = [](QWidget* control, const char* name, const QString& title, const QString& tip) {
        control->setObjectName(name);
        describeControl(control, title, tip);
    };
    enrol(m_folder, "folder-input", tr("Folder"), tr("The folder that holds the data."));
    enrol(m_pattern, "folder-pattern", tr("Names like"), tr("Such as *.csv, or run1*.wav run2*.wav."));
    enrol(m_files, "folder-files", tr("Files"), tr("Untick those to leave out."));
    enrol(m_output, "folder-output", tr("Save in"), tr("For the figures and summary.csv. It is made if need be."));
    enrol(m_format, "folder-format", tr("Format"), tr("Of the figures."));
    enrol(m_plots, "folder-plots", tr("Plots"), tr("What each figure shows."));
    for (const char* format : {"png", "svg", "pdf"})
        m_format->addItem(QString(format).toUpper(), QString(format));
    m_plots->addItem(tr("The spectrum"), QString("spectrum"));
    m_plots->addItem(tr("All plots on screen"), QString("all"));
    m_pattern->setPlaceholderText(tr("all files"));
    m_files->setUniformItemSizes(true);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow(tr("Folder"), withChooser(m_folder, tr("The folder of data")));
    auto* names = new QHBoxLayout;
    names->addWidget(m_pattern, 1);
    names->addWidget(m_count);
    form->addRow(tr("Names like"), names);
    form->addRow(tr("Files"), m_files);
    form->addRow(tr("Save in"), withChooser(m_output, tr("The folder for the results")));
    auto* figures = new QHBoxLayout;
    figures->addWidget(m_plots);
    figures->addWidget(m_format);
    figures->addStretch();
    form->addRow(tr("Figures"), figures);

    const QFileInfo file(example);
    m_folder->setText(example.isEmpty() ? folder : file.absolutePath());
    m_pattern->setText(file.suffix().isEmpty() ? QString() : "*." + file.suffix());
    for (const QLineEdit* field : {m_folder, m_pattern})
        connect(field, &QLineEdit::textChanged, this, &FolderForm::listFiles);
    connect(m_files, &QListWidget::itemChanged, this, &FolderForm::countFiles);
    listFiles();
}

QLayout* FolderForm::withChooser(QLineEdit* field, const QString& title) {
    auto* button = new QPushButton(tr("Choose…"));
    button->setAccessibleName(title);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, field, title] {
        auto* dialog = new QFileDialog(this, title, QDir(field->text()).exists() ? field->text() : m_folder->text());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::Directory);
        connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
    auto* line = new QHBoxLayout;
    line->addWidget(field, 1);
    line->addWidget(button);
    return line;
}

void FolderForm::listFiles() {
    const QDir folder(m_folder->text());
    const bool isNamed = !m_folder->text().isEmpty();
    QStringList names =
        isNamed ? folder.entryList(m_pattern->text().split(' ', Qt::SkipEmptyParts), QDir::Files) : QStringList();
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::stable_sort(names.begin(), names.end(), order);
    m_files->clear();
    for (const QString& name : names) {
        auto* item = new QListWidgetItem(name);
        item->setCheckState(Qt::Checked);
        m_files->addItem(item);
    }
    const QString offer = isNamed ? folder.absoluteFilePath("spectra") : QString();
    if (m_output->text() == std::exchange(m_offeredOutput, offer))
        m_output->setText(offer);
    countFiles();
}

void FolderForm::countFiles() {
    m_count->setText(tr("%1 of %2 ticked").arg(tickedFiles().size()).arg(m_files->count()));
}

QStringList FolderForm::tickedFiles() const {
    const QDir folder(m_folder->text());
    QStringList paths;
    for (int row = 0; row < m_files->count(); ++row) {
        if (m_files->item(row)->checkState() == Qt::Checked)
            paths << folder.absoluteFilePath(m_files->item(row)->text());
    }
    return paths;
}

FolderJob FolderForm::job(const Settings& shown) const {
    FolderJob job{shown, tickedFiles(), QDir(m_folder->text()).absoluteFilePath(m_output->text()),
                  m_format->currentData().toString()};
    if (job.files.isEmpty())
        throw Error(ErrorCode::Usage, "No file is ticked.", "Choose another folder, or other names.");
    if (m_output->text().isEmpty())
        throw Error(ErrorCode::Usage, "The results need a folder.", "Name one under “Save in”.");
    job.settings.source = followedBy(shown, job.files.front().toStdString()).source;
    if (m_plots->currentData() == "spectrum")
        job.settings.view.plots.clear();
    return job;
}

} // namespace fftx
