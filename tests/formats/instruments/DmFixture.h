#pragma once

#include "FixtureBytes.h"

namespace fftx::fixture {

struct DmScale {
    float origin = 0;
    float scale = 1;
    std::u16string unit;
};

struct DmPicture {
    std::int32_t dataType = 2;
    /// Fastest first.
    std::vector<std::uint32_t> lengths;
    std::string values;
    std::vector<DmScale> scales;
    DmScale brightness;
    std::u16string format;
};

struct Dm {
    int version = 3;
    bool isBig = false;

    /// A thumbnail of 8 x 8 colours comes before the pictures.
    std::string bytes(const std::vector<DmPicture>& pictures) const {
        std::vector<std::string> images{image({23, {8, 8}, std::string(256, '\7')})};
        for (const DmPicture& picture : pictures)
            images.push_back(image(picture));
        const std::string root =
            members({value("Bounds", {15, 0, 2, 0, 3, 0, 7}, std::string(12, '\0')),
                     value("Colours", {20, 15, 0, 2, 0, 2, 0, 2, 3}, std::string(12, '\0')), group("ImageList", images),
                     group("Thumbnails", {group("", {number("ImageIndex", 3, 0)})})});
        return packed<std::int32_t>({version}, true) + count(root.size()) +
               packed<std::int32_t>({isBig ? 0 : 1}, true) + root;
    }

    std::string count(std::uint64_t number) const {
        return packed<std::uint64_t>({number}, true).substr(version == 4 ? 0 : 4);
    }

    std::string tag(char mark, const std::string& name, const std::string& body) const {
        return mark + packed<std::int16_t>({std::int16_t(name.size())}, true) + name +
               (version == 4 ? count(body.size()) : "") + body;
    }

    std::string members(const std::vector<std::string>& tags) const {
        std::string body = std::string(2, '\0') + count(tags.size());
        for (const std::string& member : tags)
            body += member;
        return body;
    }

    std::string group(const std::string& name, const std::vector<std::string>& tags) const {
        return tag(20, name, members(tags));
    }

    std::string value(const std::string& name, const std::vector<std::uint64_t>& type, const std::string& data) const {
        std::string body = "%%%%" + count(type.size());
        for (const std::uint64_t word : type)
            body += count(word);
        return tag(21, name, body + data);
    }

    template <class T>
    std::string number(const std::string& name, std::uint64_t type, T content) const {
        return value(name, {type}, packed<T>({content}, isBig));
    }

    std::string text(const std::string& name, const std::u16string& content) const {
        return value(name, {20, 4, content.size()}, packed(std::vector(content.begin(), content.end()), isBig));
    }

    std::string calibration(const std::string& name, const DmScale& scale) const {
        return group(name,
                     {number("Origin", 6, scale.origin), number("Scale", 6, scale.scale), text("Units", scale.unit)});
    }

    std::string image(const DmPicture& picture) const {
        std::vector<std::string> lengths(picture.lengths.size());
        std::ranges::transform(picture.lengths, lengths.begin(),
                               [&](std::uint32_t length) { return number("", 5, length); });
        std::vector<std::string> scales(picture.scales.size());
        std::ranges::transform(picture.scales, scales.begin(),
                               [&](const DmScale& scale) { return calibration("", scale); });
        const std::u16string name(plantedName.begin(), plantedName.end());
        return group(
            "", {group("ImageData", {group("Calibrations",
                                           {calibration("Brightness", picture.brightness), group("Dimension", scales)}),
                                     value("Data", {20, 10, picture.values.size()}, picture.values),
                                     number("DataType", 3, picture.dataType), group("Dimensions", lengths)}),
                 group("ImageTags", {group("Meta Data", {text("Format", picture.format)}), text("Operator", name)}),
                 text("Name", name)});
    }
};

} // namespace fftx::fixture
