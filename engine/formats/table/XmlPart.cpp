#include "formats/table/XmlPart.h"

#include <QIODevice>

namespace fftx {

XmlPart::XmlPart(InputFile bytes, bool isWhole) : m_bytes(std::move(bytes)), m_isWhole(isWhole) {
    m_bytes.device().seek(0);
    m_xml.setDevice(&m_bytes.device());
}

QXmlStreamReader::TokenType XmlPart::advance() {
    const QXmlStreamReader::TokenType token = m_xml.atEnd() ? QXmlStreamReader::EndDocument : m_xml.readNext();
    m_depth += (token == QXmlStreamReader::StartElement) - (token == QXmlStreamReader::EndElement);
    // Entities and deep nesting would take memory out of all proportion, and no workbook has them.
    if (token == QXmlStreamReader::DTD || m_depth > 64)
        throw m_bytes.damaged("its XML is not a workbook's");
    if (token == QXmlStreamReader::Invalid && m_isWhole)
        throw m_bytes.damaged("its XML is not well formed");
    if (token == QXmlStreamReader::Invalid || token == QXmlStreamReader::EndDocument)
        m_depth = -1;
    return token;
}

bool XmlPart::nextBelow(int depth) {
    while (m_depth >= depth) {
        if (advance() == QXmlStreamReader::StartElement)
            return true;
    }
    return false;
}

QString XmlPart::attribute(QStringView name) const {
    const QXmlStreamAttributes attributes = m_xml.attributes();
    for (const QXmlStreamAttribute& attribute : attributes) {
        if (attribute.name() == name)
            return attribute.value().toString();
    }
    return {};
}

QString XmlPart::text() {
    QString text;
    for (const int depth = m_depth; m_depth >= depth;) {
        if (advance() == QXmlStreamReader::Characters)
            text += m_xml.text();
    }
    return text;
}

double XmlPart::shareRead() const {
    return double(m_bytes.device().pos()) / double(m_bytes.size());
}

} // namespace fftx
