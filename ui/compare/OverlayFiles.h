#pragma once

#include "state/Workspace.h"

class QMimeData;
class QWidget;

// How several files at once get into the window.
namespace fftx {

/// For a file dialog. `moreEndings` are patterns that its first filter takes besides those of data.
QStringList dataFilters(const QString& title, const QString& moreEndings = {});

/// Asks for one or more existing files, starting in the folder of the previous answer.
void askForFiles(QWidget* parent, Preferences& preferences, const QString& title, const QStringList& filters,
                 std::function<void(const QStringList& paths)> onChosen);

QStringList localFilesIn(const QMimeData& data);

void overlayFiles(Workspace& workspace, const QStringList& paths);
void askToOverlayFiles(Workspace& workspace, QWidget* window);

/// Moves the first file that can be read to the front, as overlays need data to lie on. It blocks.
std::vector<std::string> withReadableFirst(std::vector<std::string> paths, const SourceSettings& reading = {});

} // namespace fftx
