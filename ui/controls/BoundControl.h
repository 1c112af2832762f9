#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// Hangs on each control of a SettingsForm, so that whoever has only the widget can learn what it does.
struct BoundControl : QObject {
    BoundControl(QWidget* control, QString label, Binding binding)
        : QObject(control), label(std::move(label)), binding(std::move(binding)) {}

    /// Null for any other widget.
    static const BoundControl* of(const QWidget& control) {
        for (const QObject* child : control.children()) {
            if (const auto* bound = dynamic_cast<const BoundControl*>(child))
                return bound;
        }
        return nullptr;
    }

    QString label;
    /// A slider's has only `set`.
    Binding binding;
};

} // namespace fftx
