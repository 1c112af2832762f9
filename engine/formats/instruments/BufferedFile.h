#pragma once

#include "formats/InputFile.h"

namespace fftx {

/// Serves the many small reads of a tag parser from a few large ones.
class BufferedFile {
public:
    explicit BufferedFile(InputFile file) : m_file(std::move(file)) {}

    const InputFile& file() const { return m_file; }
    /// Throws if the file ends first.
    void read(Index offset, Index count, void* target);

private:
    InputFile m_file;
    Index m_start = 0;
    std::string m_buffer;
};

} // namespace fftx
