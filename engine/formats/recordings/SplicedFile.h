#pragma once

#include "formats/InputFile.h"

#include <vector>

namespace fftx {

/// `count` stretches of a file, each `bytes` long, that start `stride` apart.
struct ByteRun {
    Index offset = 0;
    Index bytes = 0;
    Index count = 1;
    Index stride = 0;
};

/// Parts of a file as if they followed each other, with some bytes replaced.
class SplicedFile {
public:
    SplicedFile(InputFile file, const std::vector<ByteRun>& runs);

    void replace(Index offset, std::string bytes) { m_replacements.emplace_back(offset, std::move(bytes)); }

    const InputFile& file() const { return m_file; }
    Index size() const { return m_starts.back(); }
    /// Returns how many bytes there were.
    Index read(Index offset, Index count, char* target) const;

private:
    InputFile m_file;
    std::vector<ByteRun> m_runs;
    /// Of each run, and then the size.
    std::vector<Index> m_starts{0};
    std::vector<std::pair<Index, std::string>> m_replacements;
};

} // namespace fftx
