#pragma once

#include "compare/FolderRun.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace fftx {

/// Asks which files of which folder, and where their figures go.
class FolderForm : public QWidget {
public:
    /// It starts on the files like `example`, or else on all of `folder`.
    FolderForm(const QString& example, const QString& folder, QWidget* parent = nullptr);

    /// `shown` names the plots on screen. Throws ErrorCode::Usage while something is lacking.
    FolderJob job(const Settings& shown) const;

private:
    QLayout* withChooser(QLineEdit* field, const QString& title);
    void listFiles();
    void countFiles();
    QStringList tickedFiles() const;

    QLineEdit* m_folder;
    QLineEdit* m_pattern;
    QListWidget* m_files;
    QLabel* m_count;
    QLineEdit* m_output;
    QComboBox* m_format;
    QComboBox* m_plots;
    /// The output folder follows the folder until the user names another.
    QString m_offeredOutput;
};

} // namespace fftx
