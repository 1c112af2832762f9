#pragma once

#include "state/Lane.h"

#include <QVariantMap>

namespace fftx {

/// What outlives the window but is no part of the work: theme, geometry, recent files. Read once, at start; written
/// off the GUI thread.
class Preferences {
public:
    Preferences();

    QVariant value(const QString& key, const QVariant& fallback = {}) const { return m_values.value(key, fallback); }
    void setValue(const QString& key, const QVariant& value);
    /// Puts `entry` first in a list of at most `limit`, keeping what another running copy has added meanwhile.
    void prepend(const QString& key, const QString& entry, int limit);

private:
    QVariantMap m_values;
    Lane m_writer{Lane::OnClose::Finish};
};

/// The preference that holds the width of the aperture's brush, in samples.
inline constexpr const char* apertureBrushKey = "aperture-brush";
inline constexpr double defaultApertureBrush = 10;

} // namespace fftx
