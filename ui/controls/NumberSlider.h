#pragma once

#include "signal/SignalSpec.h"

#include <QSlider>

namespace fftx {

class QuantityField;

/// A horizontal slider that leaves the wheel to the side bar, and says when a drag begins or ends.
class SideSlider : public QSlider {
    Q_OBJECT

public:
    explicit SideSlider(QWidget* parent = nullptr);

signals:
    void gestureEnded();

protected:
    void wheelEvent(QWheelEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
};

/// A slider in round steps, beside a field that takes any number.
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    explicit NumberSlider(QWidget* parent = nullptr);

    void setParameter(const ParameterInfo& parameter, double value);
    /// The slider's ends, with the number on show as the default value.
    ParameterInfo range() const;
    /// Shown after the number, and accepted after a typed one. Empty for none.
    void setUnit(const QString& unit);

signals:
    void adjusted(double value);
    void gestureEnded();
    /// What was typed is not a number.
    void refused(const fftx::Error& error);

private:
    void showValue();
    void takeTypedValue();

    SideSlider* m_slider;
    QuantityField* m_field;
    double m_step = 1;
    double m_value = 0;
};

} // namespace fftx
