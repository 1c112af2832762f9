#pragma once

#include "state/Outcome.h"

namespace fftx {

/// Reads or generates the data of the window's settings, and keeps the latest. One thread at a time uses it.
class DraftReader {
public:
    /// Fills in `draft` as far as it gets, and throws what stops it. `settings` become those that repeat the reading.
    void read(Settings& settings, bool mustReread, Draft& draft, const Progress& progress);

private:
    Loader m_loader{WorkingCopies::Window};
    /// The file that the loader holds, and its time when it was first read.
    std::string m_path;
    Index m_modifiedMs = 0;
};

} // namespace fftx
