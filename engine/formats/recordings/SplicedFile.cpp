#include "formats/recordings/SplicedFile.h"

#include <algorithm>

namespace fftx {

SplicedFile::SplicedFile(InputFile file, const std::vector<ByteRun>& runs) : m_file(std::move(file)), m_runs(runs) {
    for (const ByteRun& run : runs)
        m_starts.push_back(m_starts.back() + run.bytes * run.count);
}

Index SplicedFile::read(Index offset, Index count, char* target) const {
    if (offset < 0 || offset >= size() || count <= 0)
        return 0;
    const Index end = offset + std::min(count, size() - offset);
    for (Index at = offset; at < end;) {
        const auto index = std::ranges::upper_bound(m_starts, at) - m_starts.begin() - 1;
        const ByteRun& run = m_runs[index];
        const Index stretch = (at - m_starts[index]) / run.bytes;
        const Index within = (at - m_starts[index]) % run.bytes;
        const Index length = std::min(run.bytes - within, end - at);
        m_file.read(run.offset + stretch * run.stride + within, length, target + (at - offset));
        at += length;
    }
    for (const auto& [start, bytes] : m_replacements) {
        for (Index at = std::max(start, offset); at < std::min<Index>(start + std::ssize(bytes), end); ++at)
            target[at - offset] = bytes[at - start];
    }
    return end - offset;
}

} // namespace fftx
