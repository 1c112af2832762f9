#pragma once

#include "formats/recordings/SoundLayout.h"

#include <sndfile.h>

namespace fftx {

/// libsndfile's decoder for a file, given what the file really holds. It has at least one sample.
class SoundFile {
public:
    SoundFile(InputFile file, const SoundLayout& layout);
    SoundFile(const SoundFile&) = delete;
    SoundFile& operator=(const SoundFile&) = delete;

    const InputFile& file() const { return m_file; }
    const SF_INFO& info() const { return m_info; }
    int encoding() const { return m_info.format & SF_FORMAT_SUBMASK; }

    /// Interleaved channels; integers are scaled to [-1, 1). Real is float or double.
    template <class Real>
    void read(Index start, Index count, Real* target);

private:
    void open();
    /// Some codecs cannot seek, even to where they are, and are decoded from their start instead.
    void moveTo(Index start);
    void openSpliced(const SplicedFile& bytes, SF_INFO& info);
    void requireOpen() const;

    InputFile m_file;
    SoundLayout m_layout;
    std::optional<SplicedFile> m_spliced;
    Index m_splicedOffset = 0;
    SF_INFO m_info{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> m_handle{nullptr, sf_close};
    /// -1 after a failure.
    Index m_position = 0;
};

} // namespace fftx
