#pragma once

#include "core/Progress.h"
#include "io/InputFile.h"

#include <zip.h>

namespace fftx {

/// The members of a zip file, which must outlive this.
class ZipArchive {
public:
    explicit ZipArchive(const InputFile& file);

    Index count() const;
    zip_stat_t entry(Index index) const;
    /// The first bytes of a member.
    InputFile unpack(const zip_stat_t& entry, Index limit, const Progress& progress) const;

private:
    const InputFile& m_file;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_archive;
};

} // namespace fftx
