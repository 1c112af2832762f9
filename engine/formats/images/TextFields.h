#pragma once

#include <fftexplorer/Array.h>

#include <QString>

#include <map>

namespace fftx {

/// UTF-8 if it is valid, UTF-16 if it looks so, and otherwise Latin-1, as older instruments write.
QString instrumentText(std::string_view bytes);

/// The settings that a program keeps as text beside its pixels. Of several with one key, the first counts.
class TextFields {
public:
    /// Lines of a key, the separator and a value. Below "[Section]", "Section/key" works as well.
    static TextFields fromLines(const QString& text, QChar separator = '=');
    /// The keys are "parent/element" and "parent/element@attribute".
    static TextFields fromXml(QString text);

    bool has(const QString& key) const { return m_values.contains(key); }
    QString text(const QString& key, const QString& fallback = {}) const;
    /// Always finite.
    double number(const QString& key, double fallback = 0) const;
    /// 0 unless it is a whole number that is not negative.
    Index count(const QString& key) const;

private:
    std::map<QString, QString> m_values;
};

} // namespace fftx
