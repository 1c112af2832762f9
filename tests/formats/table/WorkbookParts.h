#pragma once

#include <QByteArray>
#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

// Workbooks made byte by byte, for tests and as seeds.
namespace fftx {

struct ZipMember {
    std::string name;
    std::string bytes;
    bool isDeflated = false;
    /// In place of the true size.
    std::optional<std::uint32_t> statedSize = std::nullopt;
};

inline std::string zipOf(const std::vector<ZipMember>& members) {
    const auto field = [](std::uint64_t value, int size) {
        std::string bytes;
        for (int i = 0; i < size; ++i)
            bytes += static_cast<char>(value >> (8 * i));
        return bytes;
    };
    std::string body;
    std::string list;
    for (const ZipMember& member : members) {
        std::uint32_t checksum = ~0U;
        for (const unsigned char byte : member.bytes) {
            checksum ^= byte;
            for (int bit = 0; bit < 8; ++bit)
                checksum = (checksum >> 1) ^ (0xEDB88320U * (checksum & 1));
        }
        // Qt adds the length, and zlib a header and a checksum.
        const std::string packed =
            member.isDeflated ? qCompress(QByteArray::fromStdString(member.bytes)).mid(6).chopped(4).toStdString()
                              : member.bytes;
        const std::string entry = field(20, 2) + field(0, 2) + field(member.isDeflated ? 8 : 0, 2) +
                                  field(0x210000, 4) + field(~checksum, 4) + field(packed.size(), 4) +
                                  field(member.statedSize.value_or(member.bytes.size()), 4) +
                                  field(member.name.size(), 2) + field(0, 2);
        list += fmt::format("PK\1\2{}{}{}{}{}", field(20, 2), entry, std::string(10, '\0'), field(body.size(), 4),
                            member.name);
        body += fmt::format("PK\3\4{}{}{}", entry, member.name, packed);
    }
    return body + list + "PK\5\6" + field(0, 4) + field(members.size(), 2) + field(members.size(), 2) +
           field(list.size(), 4) + field(body.size(), 4) + field(0, 2);
}

struct SheetPart {
    std::string name;
    std::string rows;
    std::string attributes = {};
};

/// The sheets come last.
inline std::vector<ZipMember> workbookParts(const std::vector<SheetPart>& sheets, const std::string& strings = "",
                                            const std::string& styles = "", const std::string& properties = "") {
    const auto link = [](const std::string& id, const char* type, const std::string& target) {
        return fmt::format(R"(<Relationship Id="{}" Type="relationships/{}" Target="{}"/>)", id, type, target);
    };
    std::string links = link("t", "sharedStrings", "/xl/strings.xml") + link("s", "styles", "styles.xml");
    std::string list;
    for (const SheetPart& sheet : sheets) {
        links += link(sheet.name, "worksheet", "worksheets/" + sheet.name + ".xml");
        list += fmt::format(R"(<sheet name="{0}" r:id="{0}" {1}/>)", sheet.name, sheet.attributes);
    }
    std::vector<ZipMember> members{
        {"_rels/.rels", "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>"},
        {"xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>"},
        {"xl/workbook.xml",
         "<workbook xmlns:r='relationships'>" + properties + "<sheets>" + list + "</sheets></workbook>"},
        {"xl/strings.xml", "<sst>" + strings + "</sst>"},
        {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
    for (const SheetPart& sheet : sheets)
        members.push_back({"xl/worksheets/" + sheet.name + ".xml",
                           "<worksheet><sheetData>" + sheet.rows + "</sheetData></worksheet>"});
    return members;
}

} // namespace fftx
