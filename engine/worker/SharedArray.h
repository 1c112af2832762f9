#pragma once

#include <fftexplorer/Array.h>

#include <optional>
#include <string>

class QFile;

namespace fftx {

/// A copy of an array's bytes that another process can map for as long as this object lives. On Linux it has no name
/// in any folder, so nothing is left behind when a process dies, and it does not count against /dev/shm.
class SharedBytes {
public:
    /// Unset if the system has no room for them.
    static std::optional<SharedBytes> copyOf(const std::byte* bytes, Index count);
    SharedBytes(SharedBytes&&) noexcept;
    ~SharedBytes();

    const std::string& path() const { return m_path; }

private:
    SharedBytes();

    std::unique_ptr<QFile> m_file;
    std::string m_path;
};

/// Maps the bytes that another process shares. They stay after it has let go of them, or died.
Array mapSharedArray(const std::string& path, DType dtype, const Layout& layout, Index bytes);

} // namespace fftx
