#include "formats/instruments/BufferedFile.h"

namespace fftx {

void BufferedFile::read(Index offset, Index count, void* target) {
    constexpr Index bufferBytes = 16384;
    if (count >= bufferBytes)
        return m_file.read(offset, count, target);
    m_file.requireSize(double(offset) + double(count));
    if (offset < m_start || offset + count > m_start + std::ssize(m_buffer)) {
        m_buffer = m_file.bytes(offset, bufferBytes);
        m_start = offset;
    }
    m_buffer.copy(static_cast<char*>(target), count, offset - m_start);
}

} // namespace fftx
