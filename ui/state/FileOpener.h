#pragma once

#include "documents/Readable.h"
#include "settings/SettingFields.h"

#include <QObject>

namespace fftx {

class Workspace;

/// Opens data files ready to read. The runner looks at the data before it computes anything, and the settings that
/// suit it then join the undo step that named the file.
class FileOpener : public QObject {
public:
    explicit FileOpener(Workspace& workspace);

    /// The settings that were typed on the command line, which win for the first file, even where they are defaults.
    void setTyped(SettingTexts typed) { m_typed = std::move(typed); }
    /// For the file that the window's settings name as it starts.
    void openInitial();
    void open(const std::string& path, const QString& label);
    /// Other settings take over, such as a project's, and are to stay as they are.
    void abandon();

    /// A preference. Without it, files open as plain transforms, or under whatever was chosen for the last.
    bool opensReadable() const;
    void setOpensReadable(bool isOn);

private:
    struct Pending {
        /// As they were once they named the file.
        Settings settings;
        /// Of the undo step; empty for the initial file.
        QString label;
        std::optional<EarlierFile> earlier;
    };

    std::optional<EarlierFile> currentFile() const;
    void settle(const DataCharacter& data);

    Workspace& m_workspace;
    SettingTexts m_typed;
    std::optional<Pending> m_pending;
};

} // namespace fftx
