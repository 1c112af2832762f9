#pragma once

#include <dcmtk/dcmdata/dcdeftag.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

class DcmElement;
class DcmItem;

namespace fftx {

/// A view of a data set, or of an item of a sequence. Whatever is absent or malformed reads as empty.
class DicomItem {
public:
    explicit DicomItem(DcmItem* item = nullptr) : m_item(item) {}

    DcmElement* element(const DcmTagKey& tag) const;
    bool has(const DcmTagKey& tag) const { return element(tag) != nullptr; }

    /// Numbers in it are little-endian.
    std::string bytes(const DcmTagKey& tag) const;
    /// For comparing with known terms. It may name a person, so it must never be shown.
    std::string text(const DcmTagKey& tag) const;
    std::vector<double> numbers(const DcmTagKey& tag) const;
    std::optional<double> number(const DcmTagKey& tag) const;
    /// The value as 16-bit words, whichever type the file gives it.
    std::vector<std::uint16_t> words(const DcmTagKey& tag) const;

    std::vector<DicomItem> items(const DcmTagKey& sequence) const;
    DicomItem first(const DcmTagKey& sequence) const;

private:
    DcmItem* m_item;
};

} // namespace fftx
