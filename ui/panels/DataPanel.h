#pragma once

#include "controls/SettingsForm.h"

class QMenu;

namespace fftx {

/// Where the data comes from: a file, or a generator with its parameters.
class DataPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit DataPanel(Workspace& workspace);

private:
    QString sourceName() const;
    QString sourceDetails() const;
};

/// A menu that replaces the data by any of the generators.
QMenu* makeGeneratorMenu(Workspace& workspace, QWidget* parent);

} // namespace fftx
