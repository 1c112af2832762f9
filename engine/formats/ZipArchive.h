#pragma once

#include "core/Progress.h"
#include "formats/InputFile.h"

#include <zip.h>

#include <optional>

namespace fftx {

/// The members of a zip file, which must outlive this.
class ZipArchive {
public:
    explicit ZipArchive(const InputFile& file);

    Index count() const;
    zip_stat_t entry(Index index) const;
    /// Letter case does not count.
    std::optional<zip_stat_t> find(const std::string& name) const;
    /// The first bytes of a member. Never more than its stated size are unpacked.
    InputFile unpack(const zip_stat_t& entry, Index limit, const Progress& progress) const;

private:
    /// Lets libzip read an InputFile, which may be in memory.
    struct Reader {
        const InputFile& file;
        Index position = 0;
        zip_error_t error{};

        static zip_int64_t serve(void* reader, void* data, zip_uint64_t length, zip_source_cmd_t command);
    };

    const InputFile& m_file;
    std::unique_ptr<Reader> m_reader;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_archive;
};

} // namespace fftx
