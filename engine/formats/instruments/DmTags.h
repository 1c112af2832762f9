#pragma once

#include "formats/RawSource.h"

namespace fftx {

/// A group of tags in a DigitalMicrograph file, or the place of one tag's values.
struct DmTag {
    std::string name;
    std::vector<DmTag> children;
    /// Unset for groups and structures.
    std::optional<DType> type;
    Index start = 0;
    Index bytes = 0;

    /// An empty tag if there is no such child.
    const DmTag& operator[](std::string_view childName) const;
    const DmTag& child(std::size_t index) const;
};

/// The tag tree of a DM3 or DM4 file. Values are read only when they are asked for.
class DmTags {
public:
    explicit DmTags(const InputFile& file);

    static bool recognises(std::string_view head);

    int version() const { return m_version; }
    ByteOrder byteOrder() const { return m_byteOrder; }
    const DmTag& root() const { return m_root; }

    /// Unset unless the tag holds one finite number.
    std::optional<double> number(const DmTag& tag) const;
    /// Empty unless the tag holds a word or two.
    std::string shortText(const DmTag& tag) const;

private:
    Array values(const DmTag& tag, DType type) const;

    InputFile m_file;
    int m_version = 0;
    ByteOrder m_byteOrder = ByteOrder::Little;
    DmTag m_root;
};

} // namespace fftx
