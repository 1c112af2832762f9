#pragma once

#include "formats/InputFile.h"

#include <QXmlStreamReader>

namespace fftx {

/// Walks through one XML member of a workbook. Names are compared without their namespaces, which vary.
class XmlPart {
public:
    /// One that is only the start of a member ends where its bytes do.
    explicit XmlPart(InputFile bytes, bool isWhole = true);

    /// Moves to the next element that is deeper than `depth`. False, at the end of the one that holds them, if there
    /// is none.
    bool nextBelow(int depth);
    /// That of the current element; the root has 1.
    int depth() const { return m_depth; }
    bool is(QStringView name) const { return m_xml.name() == name; }
    QString attribute(QStringView name) const;
    /// Moves to the end of the current element.
    QString text();
    double shareRead() const;

private:
    QXmlStreamReader::TokenType advance();

    InputFile m_bytes;
    bool m_isWhole;
    QXmlStreamReader m_xml;
    int m_depth = 0;
};

} // namespace fftx
