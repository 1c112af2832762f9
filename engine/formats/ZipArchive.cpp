#include "formats/ZipArchive.h"

#include "core/Memory.h"

#include <QByteArray>
#include <QIODevice>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {

zip_int64_t ZipArchive::Reader::serve(void* reader, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& [file, position, error] = *static_cast<Reader*>(reader);
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN: return position = 0;
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE: return 0;
    case ZIP_SOURCE_TELL: return position;
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&error, data, length);
    case ZIP_SOURCE_STAT: {
        auto* status = static_cast<zip_stat_t*>(data);
        zip_stat_init(status);
        status->size = file.size();
        status->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    }
    case ZIP_SOURCE_SEEK: {
        const zip_int64_t target = zip_source_seek_compute_offset(position, file.size(), data, length, &error);
        position = target < 0 ? position : target;
        return target < 0 ? -1 : 0;
    }
    case ZIP_SOURCE_READ: {
        const qint64 count =
            file.device().seek(position) ? file.device().read(static_cast<char*>(data), qint64(length)) : -1;
        if (count < 0)
            break;
        position += count;
        return count;
    }
    default: break;
    }
    zip_error_set(&error, ZIP_ER_READ, 0);
    return -1;
}

ZipArchive::ZipArchive(const InputFile& file)
    : m_file(file), m_reader(std::make_unique<Reader>(Reader{file})), m_archive(nullptr, zip_discard) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source(
        zip_source_function_create(Reader::serve, m_reader.get(), nullptr), zip_source_free);
    m_archive.reset(source ? zip_open_from_source(source.get(), ZIP_RDONLY, nullptr) : nullptr);
    if (!m_archive)
        throw file.damaged("its list of contents is missing");
    // The archive frees the source too.
    zip_source_keep(source.get());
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

std::optional<zip_stat_t> ZipArchive::find(const std::string& name) const {
    const zip_int64_t index = zip_name_locate(m_archive.get(), name.c_str(), ZIP_FL_NOCASE);
    return index < 0 ? std::nullopt : std::optional(entry(index));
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
    char extra = 0;
    if (const zip_int64_t more = zip_uint64_t(size) == entry.size ? zip_fread(member.get(), &extra, 1) : 0; more != 0)
        throw m_file.damaged(
            fmt::format("{} {}", entry.name, more < 0 ? "fails its checksum" : "unpacks to more than its stated size"));
    return {fmt::format("{}: {}", m_file.name(), entry.name), bytes};
}

} // namespace fftx
