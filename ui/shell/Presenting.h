#pragma once

#include "lessons/LessonBar.h"
#include "panels/ResultStrip.h"
#include "shell/Appearance.h"

class QKeyEvent;
class QMainWindow;

namespace fftx {

/// The full-screen mode for a projector: only the plots and the lesson, in large type, driven by the arrow keys.
class Presenting : public QObject {
    Q_OBJECT

public:
    struct Parts {
        QMainWindow& window;
        Appearance& appearance;
        LessonPlayer& player;
        LessonBar& lessonBar;
        /// Hidden while presenting.
        std::vector<QWidget*> clutter;
        /// Hidden too, unless the lesson's step is about it.
        ResultStrip& resultStrip;
        const LiveSession& live;
    };
    /// Follows `toggle`, which is checkable.
    Presenting(Parts parts, QAction& toggle);
    ~Presenting() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void showResultStrip();
    /// Empty if the key has no meaning here.
    std::function<void()> actionFor(const QKeyEvent& key);

    Parts m_parts;
    QAction& m_toggle;
    std::vector<QWidget*> m_hidden;
};

} // namespace fftx
