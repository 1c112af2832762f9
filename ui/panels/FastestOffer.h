#pragma once

#include "state/Workspace.h"

#include <QWidget>

#include <optional>

class QPushButton;

namespace fftx {

class FigureCell;

/// While clFFT runs the transform, a button that changes the library to Fastest. The gain then takes its place, until
/// another setting changes.
class FastestOffer : public QWidget {
    Q_OBJECT

public:
    explicit FastestOffer(Workspace& workspace);

    /// The same whatever it shows, so that nothing moves.
    QSize sizeHint() const override;
    void showDetail(bool isShown);

signals:
    void taken();

private:
    struct Comparison {
        /// With Fastest chosen, and without the view.
        Settings settings;
        Duration onClFft;
    };

    void findFastest();
    void showOffer();

    Workspace& m_workspace;
    QPushButton* m_button;
    FigureCell* m_gain;
    bool m_showsDetail = true;
    std::optional<Comparison> m_comparison;
};

} // namespace fftx
