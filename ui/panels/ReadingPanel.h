#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// How a file was read and what its axes measure, with a correction for each guess.
class ReadingPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit ReadingPanel(Workspace& workspace);

private:
    void addFacts();
    void addTableRows();
    void addColumnRows();
    void addRawRows();
    void addChannelTicks();
    /// Shows the row while the file's reader is, or has been set to, the one with this name.
    void showForFormat(QWidget* control, const std::string& format);
};

} // namespace fftx
