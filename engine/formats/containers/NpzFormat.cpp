#include "formats/Calibration.h"
#include "formats/NpyHeader.h"
#include "formats/ZipArchive.h"
#include "formats/containers/Container.h"
#include "formats/containers/ContainerFormats.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

struct NpzArchive {
    explicit NpzArchive(InputFile opened) : file(std::move(opened)), zip(file) {}

    InputFile file;
    ZipArchive zip;
};

/// A member can be unpacked only from its start, so what has been is kept.
class NpzSource final : public Source {
public:
    NpzSource(std::shared_ptr<const NpzArchive> archive, const zip_stat_t& entry, NpyHeader header)
        : Source(header.type.dtype(), header.shape, header.order), m_archive(std::move(archive)), m_entry(entry),
          m_header(std::move(header)) {
        const double size = double(m_header.dataOffset) + valueCountOf(shape()) * double(m_header.type.bytes());
        // Deflate packs at most 1032 to 1.
        if (double(entry.size) < size || size / 1100 > double(m_archive->file.size()))
            throw m_archive->file.damaged(fmt::format("{} is shorter than its shape needs", entry.name));
    }

    Array read(const Block& block, const Progress& progress) override {
        const std::vector<int> axes = longAxesOf(shape());
        const int slowest = axes.empty() ? 0 : order() == Order::C ? axes.front() : axes.back();
        Shape start = shape();
        start[slowest] = block.start[slowest] + block.count[slowest];
        if (m_start.isNull() || m_start.shape()[slowest] < start[slowest]) {
            m_start = {};
            const Index size = m_header.dataOffset + elementCount(start) * m_header.type.bytes();
            m_start = rawSource(m_archive->zip.unpack(m_entry, size, progress), m_header.dataOffset, m_header.type,
                                start, order())
                          ->read(Block::whole(start), progress);
        }
        return ArraySource(m_start).read(block, progress);
    }

private:
    std::shared_ptr<const NpzArchive> m_archive;
    zip_stat_t m_entry;
    NpyHeader m_header;
    Array m_start;
};

OpenedFile openNpz(const OpenRequest& request) {
    const auto archive = std::make_shared<const NpzArchive>(request.file);
    Container container{"NumPy archive"};
    std::vector<SourceFact> skipped;
    for (Index index = 0; index < archive->zip.count(); ++index) {
        const zip_stat_t entry = archive->zip.entry(index);
        const std::string name = entry.name;
        if (!name.ends_with(".npy"))
            continue;
        const InputFile head = archive->zip.unpack(entry, npyHeaderLimit, {request.progress.stop});
        try {
            if (std::optional<std::string> text = readNpyText(head)) {
                container.groups[""].byName[name.substr(0, name.size() - 4)].texts = {std::move(*text)};
                continue;
            }
            const NpyHeader header = readNpyHeader(head);
            container.arrays.push_back({{name.substr(0, name.size() - 4), header.shape, header.typeName},
                                        [=] { return std::make_shared<NpzSource>(archive, entry, header); }});
            if (header.isTime)
                container.arrays.back().info.role = VariableRole::Auxiliary;
        } catch (const Error& error) {
            skipped.push_back({"Left out", error.problem()});
        }
    }
    if (container.arrays.empty() && container.groups.empty() && skipped.empty())
        throw request.file.error("is a zip archive with no NumPy array in it", "Unpack it, and open a file from it.");
    OpenedFile opened = openContainer(request, container);
    opened.unpacksWhole = true;
    std::ranges::move(skipped, std::back_inserter(opened.info.facts));
    return opened;
}

/// An archive with other members first goes by its ending.
bool recognisesNpz(std::string_view head) {
    return head.starts_with("PK\3\4") && head.find(".npy") != std::string_view::npos;
}

} // namespace

FileFormat npzFormat() {
    return {"npz", "NumPy archives", {"npz"}, recognisesNpz, openNpz};
}

} // namespace fftx
