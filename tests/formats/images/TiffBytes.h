#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Little-endian TIFF files written byte by byte, so that they can hold any maker's tags.
namespace fftx::tiffbytes {

template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

struct Tag {
    std::uint16_t type = 0;
    std::size_t count = 0;
    std::string bytes;
};
using Tags = std::map<std::uint16_t, Tag>;

inline Tag text(const std::string& value) {
    return {2, value.size() + 1, value + '\0'};
}
inline Tag raw(const std::string& value) {
    return {1, value.size(), value};
}
inline Tag shorts(const std::vector<std::uint16_t>& values) {
    return {3, values.size(), packed(values)};
}
inline Tag longs(const std::vector<std::uint32_t>& values) {
    return {4, values.size(), packed(values)};
}
inline Tag ratio(std::uint32_t above, std::uint32_t below = 1) {
    return {5, 1, packed<std::uint32_t>({above, below})};
}
inline Tag doubles(const std::vector<double>& values) {
    return {12, values.size(), packed(values)};
}

struct Page {
    std::uint32_t rows = 2;
    std::uint32_t columns = 3;
    Tags tags;
    std::uint16_t bits = 8;
    std::uint16_t samples = 1;
    /// The values count up from here, unless `pixels` holds them.
    int first = 0;
    std::string pixels;
    /// It is the SubIFD of the page before it.
    bool isSub = false;
};

/// Appends the page, and gives the offset of its directory.
inline std::uint32_t appendPage(std::string& file, Page page, std::uint32_t next) {
    const auto append = [&](const std::string& bytes) {
        file.resize(file.size() + file.size() % 2);
        file += bytes;
        return std::uint32_t(file.size() - bytes.size());
    };
    const std::size_t count = page.pixels.empty() ? std::size_t(page.rows) * page.columns * page.samples : 0;
    for (std::size_t i = 0; i < count; ++i)
        page.pixels += packed<std::uint64_t>({page.first + i}).substr(0, page.bits / 8);
    page.tags.insert({{256, longs({page.columns})},
                      {257, longs({page.rows})},
                      {258, shorts({page.bits})},
                      {262, shorts({std::uint16_t(page.samples == 3 ? 2 : 1)})},
                      {273, longs({append(page.pixels)})},
                      {277, shorts({page.samples})},
                      {279, longs({std::uint32_t(page.pixels.size())})}});
    std::string directory = packed<std::uint16_t>({std::uint16_t(page.tags.size())});
    for (auto& [number, tag] : page.tags) {
        if (tag.bytes.size() > 4)
            tag.bytes = packed<std::uint32_t>({append(tag.bytes)});
        tag.bytes.resize(4);
        directory += packed<std::uint16_t>({number, tag.type}) + packed<std::uint32_t>({std::uint32_t(tag.count)});
        directory += tag.bytes;
    }
    return append(directory + packed<std::uint32_t>({next}));
}

/// `extra` lies at offset 8, for tags to point at.
inline std::string file(std::vector<Page> pages, const std::string& extra = {}) {
    std::string bytes = std::string("II*\0\0\0\0\0", 8) + extra;
    std::uint32_t next = 0;
    for (std::size_t i = pages.size(); i-- > 0;) {
        if (pages[i].isSub)
            pages[i - 1].tags[330] = longs({appendPage(bytes, pages[i], 0)});
        else
            next = appendPage(bytes, pages[i], next);
    }
    return bytes.replace(4, 4, packed<std::uint32_t>({next}));
}

/// Olympus's list of blocks, to lie at offset 8.
inline std::string sisBlocks(std::int16_t power, double width, double height) {
    return "SIS0" + std::string(54, '\0') + packed<std::uint16_t>({1, 1, 1}) + packed<std::uint32_t>({76}) +
           std::string(10, '\0') + packed<std::int16_t>({power}) + packed<double>({width, height});
}

/// An EXIF block with nothing but an orientation.
inline std::string exif(std::uint16_t orientation) {
    return std::string("II*\0\x08\0\0\0", 8) + packed<std::uint16_t>({1, 274, 3, 1, 0, orientation, 0, 0, 0});
}

} // namespace fftx::tiffbytes
