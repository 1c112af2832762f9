#pragma once

#include "analysis/Frame.h"

#include <list>

namespace fftx {

/// renderFrame() for zooming and panning. A wide view is reduced from a coarser copy of the section, made on first
/// use, so that its cost follows the pixels and not the bins. The copies keep peaks as frames do; a bin may land one
/// cell from where renderFrame() puts it, but is never lost. One thread at a time uses a cache.
class FrameCache {
public:
    Frame frame(const Array& array, const FrameRequest& request);

    /// Lets go of every array but these.
    void keepOnly(const std::vector<Array>& arrays);

private:
    struct Entry {
        Array array;
        FrameRequest request;
        Frame frame;
    };
    static const Frame* find(std::list<Entry>& entries, const Array& array, const FrameRequest& request);
    Frame level(const Array& array, const FrameRequest& request);
    Frame fromLevel(const Array& array, const FrameRequest& request);

    /// Both have the most recently used first.
    std::list<Entry> m_levels;
    std::list<Entry> m_frames;
};

} // namespace fftx
