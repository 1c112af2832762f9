#pragma once

#include <fftexplorer/Array.h>

#include <memory>
#include <string>

class QByteArray;
class QIODevice;

namespace fftx {

struct MemoryFile;

/// Bytes to read, in a file or in memory. Copies share one handle.
/// Files are read and never mapped: a mapped file that another program cuts short would kill this one.
class InputFile {
public:
    /// Throws ErrorCode::BadData unless it is a readable file with something in it.
    /// "-" is the standard input, once spoolStandardInput() has made a file of it.
    explicit InputFile(const std::string& path);
    InputFile(std::string name, const QByteArray& bytes);

    /// The same file, read from a copy that was unpacked.
    InputFile withContents(MemoryFile unpacked) const;
    bool isUnpacked() const { return !m_unpackedPath.empty(); }

    bool isStandardInput() const;
    const std::string& path() const { return m_path; }
    /// Where libraries that open a file themselves find these bytes. Its ending means nothing.
    std::string nativePath() const;
    /// Without the folder.
    std::string name() const;
    /// In lower case, without the dot. Once unpacked, that of "a.csv.gz" is "csv".
    std::string extension() const;
    Index size() const { return m_size; }
    Index modifiedMs() const { return m_modifiedMs; }
    QIODevice& device() const { return *m_device; }

    /// Throws if the file ends first. Several threads may call it at once.
    void read(Index offset, Index count, void* target) const;
    /// Fewer bytes if the file ends first.
    std::string bytes(Index offset, Index count) const;

    /// Throws if the file is shorter than its header promises.
    void requireSize(double bytes) const;
    /// For readers that open the path again: throws changed() if it no longer names what was opened.
    void requireUnchanged() const;
    Error changed() const;
    /// "NAME is damaged: `reason`."
    Error damaged(const std::string& reason) const;
    /// "NAME `problem`.", which starts with a verb.
    Error error(const std::string& problem, const std::string& advice, ErrorCode code = ErrorCode::BadData) const;

private:
    std::string m_path;
    std::string m_unpackedPath;
    std::shared_ptr<QIODevice> m_device;
    Index m_size = 0;
    Index m_modifiedMs = 0;
};

/// From the root, and for "-" a path by which other processes reach this one's standard input.
std::string systemPathOf(const std::string& path);

/// Of a file, in milliseconds since 1970; 0 if there is none.
Index modificationTimeMs(const std::string& path);

} // namespace fftx
