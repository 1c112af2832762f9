#include "io/NpyHeader.h"
#include "io/ZipArchive.h"
#include "io/containers/ContainerFormats.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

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
