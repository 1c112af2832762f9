#include "formats/images/TextFields.h"

#include <QStringDecoder>
#include <QXmlStreamReader>

#include <algorithm>
#include <cmath>

namespace fftx {

QString instrumentText(std::string_view bytes) {
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    const bool isWide = bytes.starts_with("\xFF\xFE") ||
                        (bytes.size() > 4 && bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0);
    QStringDecoder decoder(isWide ? QStringDecoder::Utf16LE : QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decoder(view);
    if (decoder.hasError() && !isWide)
        text = QString::fromLatin1(view);
    return text.replace(QChar(0), '\n').trimmed();
}

TextFields TextFields::fromLines(const QString& text, QChar separator) {
    TextFields fields;
    QString section;
    for (const QString& rawLine : QString(text).replace('\r', '\n').split('\n', Qt::SkipEmptyParts)) {
        const QString line = rawLine.trimmed();
        const qsizetype at = line.indexOf(separator);
        if (line.startsWith('[') && line.endsWith(']')) {
            section = line.mid(1, line.size() - 2).left(64);
        } else if (at > 0) {
            const QString key = line.left(at).trimmed();
            const QString value = line.mid(at + 1).trimmed();
            fields.m_values.emplace(key, value);
            if (!section.isEmpty())
                fields.m_values.emplace(section + '/' + key, value);
        }
    }
    return fields;
}

TextFields TextFields::fromXml(QString text) {
    // JEOL leaves control characters in its XML.
    text.removeIf([](QChar c) { return c.unicode() < ' ' && !c.isSpace(); });
    TextFields fields;
    QStringList open{"", ""};
    const auto key = [&] { return QString(open[open.size() - 2] + '/' + open.back()); };
    for (QXmlStreamReader xml(text); !xml.atEnd();) {
        xml.readNext();
        if (xml.isStartElement()) {
            open.push_back(xml.name().left(64).toString());
            for (const QXmlStreamAttribute& attribute : xml.attributes())
                fields.m_values.emplace(key() + '@' + attribute.name().toString(), attribute.value().toString());
        } else if (xml.isEndElement() && open.size() > 2) {
            open.pop_back();
        } else if (xml.isCharacters() && !xml.isWhitespace()) {
            fields.m_values.emplace(key(), xml.text().trimmed().toString());
        }
    }
    return fields;
}

QString TextFields::text(const QString& key, const QString& fallback) const {
    const auto found = m_values.find(key);
    return found == m_values.end() ? fallback : found->second;
}

double TextFields::number(const QString& key, double fallback) const {
    bool isNumber = false;
    const double value = text(key).replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? value : fallback;
}

Index TextFields::count(const QString& key) const {
    const double value = number(key);
    return value > 0 && value < 1e15 && value == std::floor(value) ? Index(value) : 0;
}

} // namespace fftx
