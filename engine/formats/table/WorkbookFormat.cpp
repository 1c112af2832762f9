#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/ZipArchive.h"
#include "formats/table/Sheet.h"
#include "formats/table/Table.h"
#include "formats/table/TableFormats.h"

#include <QDir>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr std::size_t sheetCountLimit = 1000;
/// For the lists of sheets and styles.
constexpr Index workbookListLimit = Index(32) << 20;
/// So much of each sheet is read to choose among them.
constexpr Index sheetGlimpseBytes = Index(32) << 10;

/// The parts of an Office Open XML package that a table needs.
class Workbook {
public:
    explicit Workbook(const OpenRequest& request) : m_request(request), m_archive(request.file) {
        const std::string main = partOfType(linksOf(""), u"/officeDocument");
        if (main.ends_with(".bin"))
            throw request.file.error("is a binary Excel workbook (.xlsb)", "Save it as .xlsx or CSV.");
        if (!lowercase(main).ends_with("workbook.xml"))
            throw request.file.error("is not a workbook",
                                     "Copy its table to a spreadsheet, and save the sheet as CSV or .xlsx.");
        m_links = linksOf(main);
        readSheetList(main);
    }

    /// Hidden sheets, and those that show no numbers, are never the default while there are others.
    std::vector<VariableInfo> sheets() const {
        std::vector<VariableInfo> variables;
        for (const Sheet& sheet : m_sheets) {
            const Shape shape = measureSheet(
                m_archive.unpack(sheet.entry, sheetGlimpseBytes, {m_request.progress.stop}), double(sheet.entry.size));
            // Numbers may have been typed as text, so a long sheet is likelier than a short one with a few.
            const bool isSlight = shape[0] < 8 && sheet.entry.size <= sheetGlimpseBytes;
            variables.push_back({sheet.name,
                                 {std::max<Index>(shape[0], 1), std::max<Index>(shape[1], 1)},
                                 "float64",
                                 sheet.isHidden ? VariableRole::Auxiliary
                                 : isSlight     ? VariableRole::Unstated
                                                : VariableRole::Measurement});
        }
        return variables;
    }

    SheetText read(std::size_t index) {
        const zip_stat_t& entry = m_sheets[index].entry;
        const std::optional<zip_stat_t> strings = m_archive.find(partOfType(m_links, u"/sharedStrings"));
        requireWithin(double(entry.size) + (strings ? double(strings->size) : 0), tableByteLimit(),
                      "a sheet with its texts");
        // Unpacking is quick and parsing is not, so every size is proved first.
        const InputFile xml = unpack(entry);
        const std::optional<InputFile> texts = strings ? std::optional(unpack(*strings)) : std::nullopt;
        if (const std::optional<InputFile> styles = list(partOfType(m_links, u"/styles")))
            m_context.styles = readNumberStyles(XmlPart(*styles));
        if (texts)
            m_context.strings = readSharedStrings(XmlPart(*texts));
        return readSheetText(xml, m_context, m_request.progress);
    }

private:
    struct Link {
        QString type;
        std::string part;
    };
    using Links = std::map<QString, Link>;

    struct Sheet {
        std::string name;
        zip_stat_t entry;
        bool isHidden = false;
    };

    void requireWithin(double bytes, Index limit, std::string_view what) const {
        if (bytes > double(limit))
            throw m_request.file.error(fmt::format("unpacks to {}, and the limit for {} is {}", formatBytes(bytes),
                                                   what, formatBytes(double(limit))),
                                       "Save the data as CSV or .npy.", ErrorCode::TooLarge);
    }

    InputFile unpack(const zip_stat_t& entry) const {
        return m_archive.unpack(entry, Index(entry.size), m_request.progress);
    }

    std::optional<InputFile> list(const std::string& part) const {
        const std::optional<zip_stat_t> entry = m_archive.find(part);
        if (!entry)
            return std::nullopt;
        requireWithin(double(entry->size), workbookListLimit, "a list of sheets or styles");
        return unpack(*entry);
    }

    /// The parts that `part` refers to, by their identifiers. The package itself has no name.
    Links linksOf(const std::string& part) const {
        const std::string folder = part.substr(0, part.rfind('/') + 1);
        Links links;
        const std::optional<InputFile> bytes = list(folder + "_rels/" + part.substr(folder.size()) + ".rels");
        if (!bytes)
            return links;
        for (XmlPart xml(*bytes); xml.nextBelow(0);) {
            const QString target = xml.attribute(u"Target");
            const QString path = target.startsWith(u'/') ? target.mid(1) : QString::fromStdString(folder) + target;
            if (xml.is(u"Relationship"))
                links[xml.attribute(u"Id")] = {xml.attribute(u"Type"), QDir::cleanPath(path).toStdString()};
        }
        return links;
    }

    static std::string partOfType(const Links& links, QStringView type) {
        const auto found =
            std::ranges::find_if(links, [&](const auto& link) { return link.second.type.endsWith(type); });
        return found == links.end() ? "" : found->second.part;
    }

    void readSheetList(const std::string& main) {
        const std::optional<InputFile> bytes = list(main);
        if (!bytes)
            throw m_request.file.damaged("its list of sheets is missing");
        for (XmlPart xml(*bytes); xml.nextBelow(0);) {
            const auto isSet = [&](QStringView name) {
                return xml.attribute(name) == u"1" || xml.attribute(name) == u"true";
            };
            m_context.countsFrom1904 |= xml.is(u"workbookPr") && isSet(u"date1904");
            m_context.isUncalculated |= xml.is(u"calcPr") && isSet(u"fullCalcOnLoad");
            const auto link = xml.is(u"sheet") ? m_links.find(xml.attribute(u"id")) : m_links.end();
            if (link == m_links.end() || link->second.type.endsWith(u"/chartsheet"))
                continue;
            if (m_sheets.size() == sheetCountLimit)
                throw m_request.file.error(fmt::format("has more sheets than the limit of {}", sheetCountLimit),
                                           "Copy the sheet to a workbook of its own.", ErrorCode::TooLarge);
            const std::string name = xml.attribute(u"name").left(200).toStdString();
            const std::optional<zip_stat_t> entry = m_archive.find(link->second.part);
            if (!entry)
                throw m_request.file.damaged(fmt::format("the sheet {} is missing", quotedExcerpt(name)));
            m_sheets.push_back({name, *entry, xml.attribute(u"state").endsWith(u"hidden", Qt::CaseInsensitive)});
        }
    }

    const OpenRequest& m_request;
    ZipArchive m_archive;
    Links m_links;
    std::vector<Sheet> m_sheets;
    CellContext m_context;
};

/// A text table that was pasted into a sheet may have each of its lines in one cell.
TableDialect dialectOfSheet(const OpenRequest& request, std::string_view text) {
    if (text.find('\t') == std::string_view::npos) {
        const std::vector<Record> sample = RecordReader(text, Separator::Auto).sample();
        const std::vector<const Record*> rows = likelyDataRows(sample);
        const auto isLine = [](const Record* row) {
            return !parseCell(row->text, DecimalMark::Point).isValue() &&
                   !parseCell(row->text, DecimalMark::Comma).isValue();
        };
        const Separator given = request.settings.table.separator;
        if ((given != Separator::Auto && given != Separator::Tab) ||
            2 * std::ranges::count_if(rows, isLine) > std::ssize(rows)) {
            if (std::ranges::any_of(rows,
                                    [](const Record* row) { return std::ssize(row->text) > longestSheetString / 2; }))
                throw request.file.error("has long lines of text in its only column",
                                         "Split them into columns, or save them as a text file.");
            return detectDialect(request, text);
        }
    }
    return {Separator::Tab, detectDecimalMark(request, text, Separator::Tab), true};
}

OpenedFile openWorkbook(const OpenRequest& request) {
    Workbook workbook(request);
    std::vector<VariableInfo> sheets = workbook.sheets();
    const std::size_t chosen = chooseVariable(request, sheets);
    SheetText sheet = workbook.read(chosen);

    const std::string noResult = fmt::format("a formula with no saved result, in {}", sheet.uncalculated);
    const std::string recalculate = "Open the workbook in a spreadsheet program, and save it again.";
    // Messages name the sheet, as it may be the wrong one.
    const InputFile named(fmt::format("{}, sheet {},", request.file.name(), quotedExcerpt(sheets[chosen].name)), {});
    const OpenRequest ofSheet{sheets.size() > 1 ? named : request.file, request.settings, request.progress};
    OpenedFile opened;
    try {
        const TableDialect dialect = dialectOfSheet(ofSheet, sheet.text);
        opened = openTableText(ofSheet, std::move(sheet.text), dialect);
    } catch (const AmbiguousFile&) {
        throw;
    } catch (const Error& error) {
        if (sheet.uncalculated.empty() || error.code() != ErrorCode::BadData)
            throw;
        throw ofSheet.file.error("has " + noResult, recalculate);
    }
    // What is left may be only the times, or lack them.
    if (2 * sheet.uncalculatedCount > opened.info.shape[0] && opened.info.table.timeColumn == "none" &&
        request.settings.table.columns.empty())
        throw ofSheet.file.error("has " + noResult, recalculate + " Or choose the other columns (--columns).");
    if (!sheet.uncalculated.empty())
        opened.info.warnings.push_back(
            fmt::format("The sheet has {}, which counts as empty. {}", noResult, recalculate));
    opened.info.format = "Excel workbook";
    sheets[chosen].shape = opened.info.shape;
    sheets[chosen].storedType = opened.info.storedType;
    opened.setVariables(std::move(sheets), chosen);
    return opened;
}

/// By the name of its first member, as the list of them all is at the end.
bool isOfficePackage(std::string_view head) {
    constexpr auto firstMembers = nameList("[Content_Types].xml", "_rels/", "docProps/", "xl/", "customXml/");
    return head.starts_with("PK\3\4") && head.size() > 30 &&
           std::ranges::any_of(firstMembers, [&](std::string_view name) { return head.substr(30).starts_with(name); });
}

} // namespace

FileFormat workbookFormat() {
    return {"xlsx", "Excel workbooks", {"xlsx", "xlsm"}, isOfficePackage, openWorkbook};
}

} // namespace fftx
