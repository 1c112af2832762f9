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

void Preferences::prepend(const QString& key, const QString& entry, int limit) {
    const auto extended = [entry, limit](const QVariant& value) {
        QStringList list = value.toStringList();
        list.prepend(entry);
        list.removeDuplicates();
        return QStringList(list.mid(0, limit));
    };
    m_values[key] = extended(m_values.value(key));
    m_writer.start(
        [key, extended](const Lane::Context&) {
            QSettings file = preferenceFile();
            file.setValue(key, extended(file.value(key)));
        },
        {});
}

} // namespace fftx
