#include "io/ZipArchive.h"

#include "core/Memory.h"

#include <QByteArray>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {

ZipArchive::ZipArchive(const InputFile& file)
    : m_file(file), m_archive(zip_open(file.nativePath().c_str(), ZIP_RDONLY, nullptr), zip_discard) {
    if (!m_archive)
        throw file.damaged("its list of contents is missing");
}

Index ZipArchive::count() const {
    return zip_get_num_entries(m_archive.get(), 0);
}

zip_stat_t ZipArchive::entry(Index index) const {
    zip_stat_t entry;
    if (zip_stat_index(m_archive.get(), index, 0, &entry) != 0)
        throw m_file.damaged(zip_strerror(m_archive.get()));
    return entry;
}

InputFile ZipArchive::unpack(const zip_stat_t& entry, Index limit, const Progress& progress) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(m_archive.get(), entry.index, 0),
                                                                    zip_fclose);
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

} // namespace fftx
