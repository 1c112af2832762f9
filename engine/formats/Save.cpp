#include "formats/Save.h"

#include "core/Layouts.h"
#include "core/Text.h"
#include "formats/NpyHeader.h"
#include "formats/OutputChecks.h"

#include <QSaveFile>
#include <fmt/format.h>

#include <cerrno>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace fftx {
namespace {

/// Remembers a write that failed, which encoders and Qt 6.4 alike may overlook.
class CheckedSaveFile final : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

    /// Some file systems report a full disk only at this point.
    void synchronise() {
#if __has_include(<unistd.h>)
        if (m_failure == 0 && fsync(handle()) != 0 && errno != EINVAL && errno != ENOTSUP)
            m_failure = errno;
#endif
    }
    void throwIfFailed(const std::string& path) const {
        if (m_failure != 0)
            throw notWritten(path, writeFailureText(m_failure));
    }

protected:
    qint64 writeData(const char* bytes, qint64 count) override {
        errno = 0;
        if (m_failure == 0 && QSaveFile::writeData(bytes, count) != count)
            m_failure = errno != 0 ? errno : EIO;
        return m_failure == 0 ? count : -1;
    }

private:
    int m_failure = 0;
};

/// One write for each unbroken run. `values` is packed in the file's order.
bool writeBlock(QIODevice& file, Index dataOffset, Layout place, const Array& values) {
    if (values.size() == 0)
        return dataOffset >= 0;
    Layout from = values.layout();
    simplifyTogether(from, place);
    const Index width = elementBytes(values.dtype());
    Shape runs = place.shape;
    const Index bytes = place.strides.back() == 1 ? std::exchange(runs.back(), 1) * width : width;
    Shape position(runs.size());
    do {
        if (dataOffset < 0 || !file.seek(dataOffset + place.offsetOf(position) * width) ||
            file.write(reinterpret_cast<const char*>(values.base() + from.offsetOf(position) * width), bytes) != bytes)
            return false;
    } while (advance(position, runs));
    return true;
}

} // namespace

void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write) {
    checkOutputs({path});
    CheckedSaveFile file(QString::fromStdString(destinationOf(path).string()));
    const auto qtFailure = [&] {
        return notWritten(path, errno == ENOSPC ? writeFailureText(errno) : file.errorString().toStdString());
    };
    // A buffer would be written behind writeData()'s back, as by seek().
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw qtFailure();
    try {
        write(file);
    } catch (const Error&) {
        file.throwIfFailed(path); // The system's reason says more than the encoder's.
        throw;
    }
    file.synchronise();
    file.throwIfFailed(path);
    if (!file.commit())
        throw qtFailure();
}

void requireRoomOnDisk(const std::string& path, double bytes) {
    std::error_code unknown;
    const std::filesystem::space_info disk = std::filesystem::space(destinationOf(path).parent_path(), unknown);
    if (!unknown && disk.capacity > 0 && bytes > std::max(0x1p26, double(disk.free)))
        throw Error(ErrorCode::Output,
                    fmt::format("\"{}\" cannot be written: it needs {}, and the disk has {} free.", path,
                                formatBytes(bytes), formatBytes(double(disk.available))),
                    "Save it on another disk, or take a part (--slice, or --excerpt-start and --excerpt-length).");
}

BlockProducer asOneBlock(Array values) {
    return [values = std::move(values)](const BlockVisitor& visit) { visit(Shape(values.shape().size()), values); };
}

void saveNpy(const std::string& path, const Array& array) {
    const Order order = array.layout().isPacked(Order::F) && !array.layout().isPacked(Order::C) ? Order::F : Order::C;
    saveNpy(path, array.shape(), order, asOneBlock(array));
}

void saveNpy(const std::string& path, const Shape& shape, Order order, const BlockProducer& blocks) {
    writeAtomically(path, [&](QIODevice& file) {
        std::optional<DType> dtype;
        Index dataOffset = 0;
        blocks([&](const Shape& start, const Array& values) {
            if (!dtype) {
                dtype = values.dtype();
                requireRoomOnDisk(path, double(elementCount(shape)) * double(elementBytes(*dtype)));
                const std::string preamble = npyPreamble(*dtype, shape, order);
                dataOffset = file.write(preamble.data(), std::ssize(preamble));
            }
            const bool isReady = values.dtype() == *dtype && values.layout().isPacked(order);
            Layout place = Layout::packed(shape, order);
            place.offset = place.offsetOf(start);
            place.shape = values.shape();
            if (!writeBlock(file, dataOffset, place, isReady ? values : values.copy(*dtype, order)))
                throw notWritten(path, file.errorString().toStdString());
        });
    });
}

} // namespace fftx
