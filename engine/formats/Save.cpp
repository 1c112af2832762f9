#include "formats/Save.h"

#include "formats/NpyHeader.h"
#include "formats/OutputChecks.h"

#include <QSaveFile>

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
