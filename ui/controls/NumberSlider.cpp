#include "controls/NumberSlider.h"

#include "controls/PlainText.h"
#include "controls/QuantityField.h"
#include "core/Text.h"

#include <QHBoxLayout>
#include <QWheelEvent>

#include <cmath>

namespace fftx {
namespace {

/// A power of ten that cuts the range into 200 to 2000 steps, so that the slider lands on numbers such as 10.5.
double roundSliderStep(const ParameterInfo& parameter) {
    const double range = parameter.maximum - parameter.minimum;
    const double step = range > 0 ? std::pow(10.0, std::floor(std::log10(range / 200))) : 1;
    return parameter.isInteger ? std::max(step, 1.0) : step;
}

int sliderPosition(double value, double step) {
    return static_cast<int>(std::clamp(std::round(value / step), -1e9, 1e9));
}

} // namespace

SideSlider::SideSlider(QWidget* parent) : QSlider(Qt::Horizontal, parent) {
    setFocusPolicy(Qt::StrongFocus);
}

void SideSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void SideSlider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    emit gestureEnded();
}

void SideSlider::focusOutEvent(QFocusEvent* event) {
    QSlider::focusOutEvent(event);
    emit gestureEnded();
}

NumberSlider::NumberSlider(QWidget* parent) : QWidget(parent), m_slider(new SideSlider), m_field(new QuantityField) {
    m_field->setAlignment(Qt::AlignRight);
    m_field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_slider, 1);
    layout->addWidget(m_field, 1);
    // Without a policy of its own, setTabOrder() would leave it behind, and Tab would go round in a circle.
    setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_slider);

    connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
        // Through text, so that 3 * 0.1 is saved as 0.3.
        emit adjusted(QString::number(position * m_step, 'g', 12).toDouble());
    });
    connect(m_slider, &SideSlider::gestureEnded, this, &NumberSlider::gestureEnded);
    connect(m_field, &QLineEdit::editingFinished, this, &NumberSlider::takeTypedValue);
}

void NumberSlider::setParameter(const ParameterInfo& parameter, double value) {
    const QString name = toQt(parameter.name);
    describeControl(m_slider, name, toQt(parameter.help));
    describeControl(m_field, tr("%1, as a number").arg(name), toQt(parameter.help));

    m_step = roundSliderStep(parameter);
    m_value = value;
    const QSignalBlocker blocker(m_slider);
    m_slider->setRange(sliderPosition(parameter.minimum, m_step), sliderPosition(parameter.maximum, m_step));
    m_slider->setPageStep(std::max(1, (m_slider->maximum() - m_slider->minimum()) / 20));
    m_slider->setValue(sliderPosition(value, m_step));
    if (!m_field->isModified())
        showValue();
}

ParameterInfo NumberSlider::range() const {
    const auto valueAt = [this](int position) { return QString::number(position * m_step, 'g', 12).toDouble(); };
    return {{}, {}, m_value, valueAt(m_slider->minimum()), valueAt(m_slider->maximum())};
}

void NumberSlider::setUnit(const QString& unit) {
    m_field->setUnit(QString(unit).replace("cycles/", "/"));
    // A long unit must leave room for the digits.
    static_cast<QHBoxLayout*>(layout())->setStretchFactor(m_field, unit.size() > 3 ? 2 : 1);
}

void NumberSlider::showValue() {
    m_field->setText(QString::number(m_value, 'g', 8));
    m_field->setCursorPosition(0);
}

void NumberSlider::takeTypedValue() {
    if (!m_field->isModified())
        return;
    m_field->setText(m_field->text().replace(',', '.'));
    const QString typed = m_field->bareText();
    showValue();
    try {
        const double value = parseNumber(typed.toStdString());
        emit gestureEnded();
        emit adjusted(value);
        emit gestureEnded();
    } catch (const Error& error) {
        emit refused(error);
    }
}

} // namespace fftx
