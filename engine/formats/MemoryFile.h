#pragma once

#include <QFile>

#include <memory>
#include <string>

namespace fftx {

/// An empty file that libraries and other processes can open, and that goes with its last handle.
struct MemoryFile {
    /// Not open if the system gave none.
    std::unique_ptr<QFile> file;
    std::string path;
};

MemoryFile makeMemoryFile();

} // namespace fftx
