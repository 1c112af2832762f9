#pragma once

#include "state/Preferences.h"

#include <QWidget>

// None of these blocks: results go on arriving behind them.
namespace fftx {

struct FileQuestion {
    QString title;
    /// "PNG image (*.png)". When saving, the chosen one's first ending is added to a name that has none.
    QStringList filters;
    /// The name to offer for saving; empty asks for a file to open.
    QString suggestion;
};

/// Starts in the folder of the previous answer.
void askForFile(QWidget* parent, Preferences& preferences, const FileQuestion& question,
                std::function<void(const QString& path)> onChosen);

/// A window of read-only text in a fixed font, which can be searched and copied.
void showText(QWidget* parent, const QString& title, const QString& text);

} // namespace fftx
