#pragma once

#include "sittings/SittingFiles.h"
#include "state/Lane.h"

#include <QTimer>

class QMenu;

namespace fftx {

class BenchSession;
class CodePanel;
class Documents;
class MainWindow;
class Workspace;

/// Sees to it that no work is lost, so that nothing has to ask before it closes or replaces any.
///
/// The window's work is written to an entry of the list of recent sittings as it changes. Before something replaces it,
/// that entry is left as it is and another begins. A lesson is a detour: the entry goes on holding what was there
/// before, and closing the lesson returns to that.
class Sittings : public QObject {
    Q_OBJECT

public:
    struct Parts {
        MainWindow& window;
        Documents& documents;
        CodePanel& code;
        BenchSession& benchmarks;
        QMenu& menu;
    };
    explicit Sittings(const Parts& parts);
    ~Sittings() override;

    /// Writes what has changed, as happens every second.
    void keepNow();
    bool isBusy() const { return m_lane.isBusy(); }

private:
    struct Entry {
        /// Only the lane's thread uses it.
        std::shared_ptr<SittingWriter> writer = std::make_shared<SittingWriter>();
        std::optional<Sitting> written;
    };

    /// What was opened and left as it was needs no entry, until a part of it is thrown away: the next save could take
    /// that from its file too.
    enum class Keeping { IfChanged, Always };

    Sitting capture() const;
    void keep(Sitting now, Keeping keeping = Keeping::IfChanged);
    void write(Entry& entry, const Sitting& sitting);
    /// Returns whether an entry holds it.
    bool setAside(const Sitting& now, Keeping keeping = Keeping::IfChanged);
    void noteAsListed(const Sitting& sitting);
    bool goesBeyondLesson(const Settings& settings) const;

    void followSettings(const Settings& before);
    bool areListed(const std::vector<Pin>& pins) const;
    void keepDroppedPins(const std::vector<Pin>& pins);
    void keepDisplacedCode(const QString& text);
    void keepCodeLeftOutOfProject();
    void leaveForLessonStep();
    void returnFromLesson();

    void adoptVersionOneWork();
    void list();
    void fillMenu();
    void restore(const QString& id);
    void showRest(const Sitting& sitting);

    Parts m_parts;
    Workspace& m_workspace;
    /// What the window was started on or last opened. While nothing differs from it, there is no entry.
    Sitting m_untouched;
    Entry m_entry;
    std::optional<Settings> m_lastSetAside;
    /// Of the entry that was last finished or restored. One copy of each is enough.
    std::vector<std::pair<Pin, std::weak_ptr<const PinnedResult>>> m_listedPins;
    QStringList m_listedCode;
    std::optional<Sitting> m_beforeLesson;
    /// For what the user makes in the middle of a step.
    Entry m_lessonEntry;

    std::vector<SittingSummary> m_list;
    /// Only the lane's thread uses it.
    std::shared_ptr<QStringList> m_adoptedCrashes = std::make_shared<QStringList>();
    qint64 m_lastSavedMs = 0;
    bool m_hasFailed = false;
    QTimer m_tick;
    Lane m_lane{Lane::OnClose::Finish};
};

} // namespace fftx
