#include "core/Memory.h"
#include "io/NpyHeader.h"
#include "io/containers/ContainerFormats.h"

#include <QByteArray>
#include <fmt/format.h>
#include <zip.h>

#include <algorithm>

namespace fftx {
namespace {

class ZipArchive {
public:
    explicit ZipArchive(const InputFile& file)
        : m_file(file), m_archive(zip_open(file.nativePath().c_str(), ZIP_RDONLY, nullptr), zip_discard) {
        if (!m_archive)
            throw file.damaged("its list of contents is missing");
    }

    Index count() const { return zip_get_num_entries(m_archive.get(), 0); }

    zip_stat_t entry(Index index) const {
        zip_stat_t entry;
        if (zip_stat_index(m_archive.get(), index, 0, &entry) != 0)
            throw m_file.damaged(zip_strerror(m_archive.get()));
        return entry;
    }

    /// The first bytes of a member.
    InputFile unpack(const zip_stat_t& entry, Index limit, const Progress& progress) const {
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(
            zip_fopen_index(m_archive.get(), entry.index, 0), zip_fclose);
        if (!member)
            throw m_file.damaged(zip_strerror(m_archive.get()));
        const auto size = Index(std::min<zip_uint64_t>(entry.size, limit));
        // Once as bytes and once as an array.
        requireHostMemory(2 * double(size), "This array");
        QByteArray bytes(size, Qt::Uninitialized);
        constexpr Index piece = Index(16) << 20;
        for (Index done = 0; done < size; done += piece) {
            progress.report("Unpacking " + m_file.name(), double(done) / double(size));
            const Index count = std::min(piece, size - done);
            if (zip_fread(member.get(), bytes.data() + done, count) != count)
                throw m_file.damaged(fmt::format("{} cannot be unpacked", entry.name));
        }
        // The checksum is compared on reading past the end.
        if (char extra = 0; zip_uint64_t(size) == entry.size && zip_fread(member.get(), &extra, 1) < 0)
            throw m_file.damaged(fmt::format("{} fails its checksum", entry.name));
        return {fmt::format("{}: {}", m_file.name(), entry.name), bytes};
    }

private:
    const InputFile& m_file;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_archive;
};

OpenedFile openNpz(const OpenRequest& request) {
    const ZipArchive archive(request.file);
    std::vector<VariableInfo> variables;
    std::vector<std::pair<zip_stat_t, NpyHeader>> members;
    std::vector<SourceFact> skipped;
    for (Index index = 0; index < archive.count(); ++index) {
        const zip_stat_t entry = archive.entry(index);
        const std::string name = entry.name;
        if (!name.ends_with(".npy"))
            continue;
        const InputFile head = archive.unpack(entry, npyHeaderLimit, {request.progress.stop});
        try {
            const NpyHeader header = readNpyHeader(head);
            variables.push_back({name.substr(0, name.size() - 4), header.shape, header.typeName});
            members.emplace_back(entry, header);
        } catch (const Error& error) {
            skipped.push_back({"Left out", error.problem()});
        }
    }
    if (variables.empty() && skipped.empty())
        throw request.file.error("is a zip archive or a workbook with no NumPy array in it",
                                 "Unpack the archive, or save the sheet as CSV.");

    const auto sourceOf = [&](std::size_t member) {
        const auto& [entry, header] = members[member];
        const Index size = header.dataOffset + elementCount(header.shape) * header.type.bytes();
        // Deflate packs at most 1032 to 1.
        if (entry.size < zip_uint64_t(size) || size / 1100 > request.file.size())
            throw request.file.damaged(fmt::format("{} is shorter than its shape needs", entry.name));
        const auto packed = rawSource(archive.unpack(entry, size, request.progress), header.dataOffset, header.type,
                                      header.shape, header.order);
        return std::make_shared<ArraySource>(packed->read(Block::whole(header.shape), request.progress), header.order);
    };
    const std::size_t chosen = chooseVariable(request, variables);
    OpenedFile opened("NumPy archive", sourceOf(chosen));
    opened.setVariables(std::move(variables), chosen);
    opened.info.facts = std::move(skipped);
    opened.takeSamplingVariable(sourceOf);
    return opened;
}

} // namespace

FileFormat npzFormat() {
    return {
        "npz", "NumPy archives", {"npz"}, [](std::string_view head) { return head.starts_with("PK\3\4"); }, openNpz};
}

} // namespace fftx
