#include "io/Save.h"

#include "io/NpyHeader.h"

#include <QFileInfo>
#include <QSaveFile>
#include <fmt/format.h>

namespace fftx {
namespace {

/// Qt 6.4 takes a write that filled the disk part-way for a success.
class CheckedSaveFile final : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* bytes, qint64 count) override {
        const qint64 written = QSaveFile::writeData(bytes, count);
        // Writing the rest fails in earnest, with the system's reason.
        return written > 0 && written < count && writeData(bytes + written, count - written) > 0 ? count : written;
    }
};

} // namespace

void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write) {
    CheckedSaveFile file(QString::fromStdString(path));
    const auto failure = [&](const std::string& reason) {
        return Error(ErrorCode::Output, fmt::format("\"{}\" cannot be written: {}.", path, reason),
                     "Check that the folder exists, is writable and has room.");
    };
    // Renaming over a pipe or a device would replace it, not write to it.
    if (const QFileInfo existing(file.fileName()); existing.exists() && !existing.isFile())
        throw failure(existing.isDir() ? "it is a folder" : "it is not an ordinary file");
    if (!file.open(QIODevice::WriteOnly))
        throw failure(file.errorString().toStdString());
    write(file);
    // Qt 6.4's commit() overlooks a failure to write its last buffer.
    if (!file.flush() || !file.commit())
        throw failure(file.errorString().toStdString());
}

void saveNpy(const std::string& path, const Array& array) {
    const Order order = array.layout().isPacked(Order::F) && !array.layout().isPacked(Order::C) ? Order::F : Order::C;
    const Array packed = array.layout().isPacked(order) ? array : array.copy(array.dtype(), order);
    const std::string preamble = npyPreamble(array.dtype(), array.shape(), order);
    const Index width = elementBytes(array.dtype());
    writeAtomically(path, [&](QIODevice& file) {
        file.write(preamble.data(), qint64(preamble.size()));
        file.write(reinterpret_cast<const char*>(packed.base() + packed.layout().offset * width),
                   packed.size() * width);
    });
}

} // namespace fftx
