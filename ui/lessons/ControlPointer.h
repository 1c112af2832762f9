#pragma once

#include <QPointer>
#include <QWidget>

class QScrollArea;

namespace fftx {

/// While it is shown, it outlines the side bar's controls, and a click on one names it in place of working it. The
/// sections still fold and scroll.
class ControlPointer : public QWidget {
    Q_OBJECT

public:
    explicit ControlPointer(QScrollArea& sideBar);

signals:
    /// Null for a control that steers no setting.
    void pointed(QWidget* control);
    void cancelled();

protected:
    void showEvent(QShowEvent*) override;
    void hideEvent(QHideEvent*) override;
    void paintEvent(QPaintEvent*) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QList<QWidget*> shownControls() const;
    QRect placeOf(const QWidget& control) const;
    /// A row's label stands for its control.
    QWidget* controlFor(QWidget& widget) const;

    QPointer<QWidget> m_hovered;
};

} // namespace fftx
