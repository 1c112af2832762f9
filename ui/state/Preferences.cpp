#include "state/Preferences.h"

#include <QSettings>

namespace fftx {
namespace {

QSettings preferenceFile() {
    return {QSettings::IniFormat, QSettings::UserScope, "fft-explorer", "window"};
}

} // namespace

Preferences::Preferences() {
    const QSettings file = preferenceFile();
    for (const QString& key : file.allKeys())
        m_values[key] = file.value(key);
}

void Preferences::setValue(const QString& key, const QVariant& value) {
    if (m_values.value(key) == value)
        return;
    m_values[key] = value;
    m_writer.start([key, value](const Lane::Context&) { preferenceFile().setValue(key, value); }, {});
}

} // namespace fftx
