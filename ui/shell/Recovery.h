#pragma once

#include "shell/Documents.h"

namespace fftx {

/// Keeps unsaved work in a file for as long as the window lives, and offers what a window that died has left.
///
/// Each file has a lock that names its process. That tells a dead window's work from that of another running copy.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Workspace& workspace, Documents& documents);
    ~Recovery() override;

    static QString folder();

private:
    struct LockedFile;
    void save();
    void lookForLostWork();
    void offer(const std::shared_ptr<LockedFile>& lost);

    Workspace& m_workspace;
    Documents& m_documents;
    /// Only the lane's thread uses it.
    std::shared_ptr<LockedFile> m_own;
    bool m_hasWarned = false;
    QTimer m_delay;
    Lane m_lane{Lane::OnClose::Finish};
};

} // namespace fftx
