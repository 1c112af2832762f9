#include "formats/instruments/DicomItem.h"

#include "core/Text.h"
#include "formats/instruments/HeaderValues.h"

#include <QtEndian>
#include <dcmtk/dcmdata/dcitem.h>
#include <dcmtk/dcmdata/dcsequen.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

template <class Stored, class Number = double>
std::vector<Number> littleEndianNumbers(std::string_view bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Stored));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = qFromLittleEndian<Stored>(&bytes[i * sizeof(Stored)]);
    return numbers;
}

std::vector<double> dicomNumbers(DcmEVR type, std::string_view bytes) {
    switch (type) {
    case EVR_US: return littleEndianNumbers<quint16>(bytes);
    case EVR_SS: return littleEndianNumbers<qint16>(bytes);
    case EVR_UL: return littleEndianNumbers<quint32>(bytes);
    case EVR_SL: return littleEndianNumbers<qint32>(bytes);
    case EVR_FL: return littleEndianNumbers<float>(bytes);
    case EVR_FD: return littleEndianNumbers<double>(bytes);
    default:
        std::vector<double> numbers;
        for (const std::string_view field : split(bytes, '\\'))
            numbers.push_back(numberInField(field).value_or(std::nan("")));
        return numbers;
    }
}

} // namespace

DcmElement* DicomItem::element(const DcmTagKey& tag) const {
    DcmElement* found = nullptr;
    return m_item && m_item->findAndGetElement(tag, found).good() ? found : nullptr;
}

std::string DicomItem::bytes(const DcmTagKey& tag) const {
    constexpr Uint32 longestValue = 1U << 24;
    DcmElement* found = element(tag);
    if (!found || !found->isLeaf() || found->getLengthField() == 0 || found->getLengthField() > longestValue)
        return {};
    std::string value(found->getLengthField(), '\0');
    return found->getPartialValue(value.data(), 0, Uint32(value.size()), nullptr, EBO_LittleEndian).good() ? value : "";
}

std::string DicomItem::text(const DcmTagKey& tag) const {
    const std::string value = bytes(tag);
    return std::string(trimmed(std::string_view(value).substr(0, value.find('\0'))));
}

std::vector<double> DicomItem::numbers(const DcmTagKey& tag) const {
    DcmElement* found = element(tag);
    std::vector<double> values = found ? dicomNumbers(found->ident(), bytes(tag)) : std::vector<double>();
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        values.clear();
    return values;
}

std::optional<double> DicomItem::number(const DcmTagKey& tag) const {
    const std::vector<double> values = numbers(tag);
    return values.empty() ? std::nullopt : std::optional(values.front());
}

std::vector<std::uint16_t> DicomItem::words(const DcmTagKey& tag) const {
    return littleEndianNumbers<quint16, std::uint16_t>(bytes(tag));
}

std::vector<DicomItem> DicomItem::items(const DcmTagKey& sequence) const {
    std::vector<DicomItem> all;
    DcmElement* found = element(sequence);
    if (found && found->ident() == EVR_SQ) {
        for (DcmObject* item = found->nextInContainer(nullptr); item; item = found->nextInContainer(item))
            all.emplace_back(static_cast<DcmItem*>(item));
    }
    return all;
}

DicomItem DicomItem::first(const DcmTagKey& sequence) const {
    const std::vector<DicomItem> all = items(sequence);
    return all.empty() ? DicomItem() : all.front();
}

} // namespace fftx
