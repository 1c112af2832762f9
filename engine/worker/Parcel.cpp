#include "worker/Parcel.h"

#include "compute/Compute.h"
#include "core/Layouts.h"
#include "core/Memory.h"
#include "worker/ReplyChecks.h"

#include <QThreadPool>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index largestInlineBytes = 1 << 14;
constexpr Index trayBytes = 32 << 20;
/// What the pictures of one reply may take together, unless that leaves them too few bits.
constexpr Index pictureBudgetBytes = 1'900'000;

bool isLargePicture(const Array& array) {
    constexpr Index mostExactCells = 128 * Index{128};
    return !array.isNull() && array.rank() == 2 && array.shape()[0] > 1 && array.size() > mostExactCells &&
           array.layout().isPacked(Order::C);
}

/// Freeing the pages of a large array takes milliseconds, and its last view often goes on the GUI thread.
void releaseMapping(QFile* file) {
    QThreadPool* const pool = QThreadPool::globalInstance();
    if (pool == nullptr || !pool->tryStart([file] { delete file; }))
        delete file;
}

/// The bytes stay after the sender has let go of them, or died.
Array sharedRow(const Parcel::Shared& shared, Index bytes) {
    const std::shared_ptr<QFile> file(new QFile(QString::fromStdString(shared.path)), releaseMapping);
    const bool isOpen = file->open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    file->moveToThread(nullptr); // Whichever thread drops the last view destroys it.
    if (isOpen) {
        const Index offset = shared.offset.value_or(0);
        requireSound(offset >= 0 && offset <= file->size() - bytes, "an array lies outside its shared memory");
        if (shared.offset) {
            Array row = Array::uninitialized(DType::UInt8, {bytes});
            if (file->seek(offset) && file->read(bytesOf(row).data(), bytes) == bytes)
                return row;
        } else if (uchar* const address = file->map(0, bytes, QFile::MapPrivateOption)) {
            return {DType::UInt8, Layout::packed({bytes}), address, file};
        }
    }
    throw Error(ErrorCode::TooLarge,
                fmt::format("The data could not be shared with the worker: {}.", file->errorString().toStdString()),
                "Close other programs, or use a smaller shape.");
}

Array generatedView(const Parcel& parcel, const Parcel::Named& named) {
    const Array whole = generateNamed(named.generation).values;
    Layout layout{parcel.shape, named.strides, named.offset};
    admit(layout, {});
    const Extent extent = extentOf(layout);
    requireSound(whole.dtype() == parcel.dtype && extent.begin >= 0 && extent.end <= whole.size(),
                 "a view lies outside its generated data");
    return whole.viewed(layout);
}

} // namespace

std::vector<Parcel> Packer::pack(const std::vector<Array>& arrays, const std::vector<Array>& pictures,
                                 Message& message) {
    releaseShared();
    m_trayFilled = 0;
    const auto isRounded = [&](const Array& array) {
        return m_isRemote && isLargePicture(array) &&
               std::ranges::any_of(pictures, [&](const Array& picture) { return picture.isSameView(array); });
    };
    Index cells = 1;
    for (const Array& array : arrays)
        cells += isRounded(array) ? array.size() : 0;
    const auto bits =
        static_cast<int>(std::clamp<Index>(8 * pictureBudgetBytes / cells, Quantiser::fewestBits, Quantiser::mostBits));
    std::vector<Parcel> parcels;
    parcels.reserve(arrays.size());
    for (const Array& array : arrays)
        parcels.push_back(packOne(array, isRounded(array) ? std::optional(bits) : std::nullopt, message));
    return parcels;
}

Parcel Packer::packOne(const Array& array, std::optional<int> bits, Message& message) {
    Parcel parcel{array.dtype(), array.shape()};
    if (const std::optional<Generation> generation = m_isRemote ? generationOf(array) : std::nullopt) {
        parcel.content = Parcel::Named{*generation, array.layout().strides, array.layout().offset};
        return parcel;
    }
    if (bits) {
        const Quantiser quantiser = Quantiser::fittedTo(array, *bits);
        parcel.content = Parcel::Attached{message.attachments.size(), quantiser};
        message.attachments.push_back(quantiser.encode(array));
        return parcel;
    }
    // A cancelled request may still be on its way to another host when the caller's own memory has gone.
    const bool isUsable = isDense(array.layout()) && (array.owner() || !m_isRemote);
    const Array compact = isUsable ? array : array.copy(array.dtype(), nearestOrder(array.layout()));
    parcel.slowestFirst = axesByStride(compact.layout());
    const Array row(DType::UInt8, Layout::packed({compact.size() * elementBytes(compact.dtype())}), firstByte(compact),
                    compact.owner());
    const std::span<const char> bytes = bytesOf(row);
    if (row.size() <= largestInlineBytes) {
        parcel.content = std::string(bytes.begin(), bytes.end());
    } else if (std::optional<Parcel::Shared> shared = m_isRemote ? std::nullopt : share(bytes)) {
        parcel.content = std::move(*shared);
    } else {
        parcel.content = Parcel::Attached{message.attachments.size(), {}};
        message.attachments.push_back(row);
    }
    return parcel;
}

std::optional<Parcel::Shared> Packer::share(std::span<const char> bytes) {
    const Index count = std::ssize(bytes);
    // Written rather than mapped: running out of room is then an error, not a signal.
    const auto write = [&](QFile& file, Index offset) {
        return file.isOpen() && file.seek(offset) && file.write(bytes.data(), count) == count;
    };
    if (m_trayFilled + count <= trayBytes) {
        if (!m_tray.file || !m_tray.file->isOpen())
            m_tray = makeMemoryFile();
        if (!write(*m_tray.file, m_trayFilled))
            return std::nullopt;
        m_trayFilled += count;
        return Parcel::Shared{m_tray.path, m_trayFilled - count};
    }
    requireFreeHostMemory(count);
    MemoryFile own = makeMemoryFile();
    if (!write(*own.file, 0))
        return std::nullopt;
    return Parcel::Shared{m_ownFiles.emplace_back(std::move(own)).path, {}};
}

Array unpack(const Parcel& parcel, const Message& message, const ParcelRights& rights) {
    const Index bytes = soundCount(parcel.shape) * elementBytes(parcel.dtype);
    if ((parcel.dtype == DType::LongDouble || parcel.dtype == DType::ComplexLongDouble) &&
        parcel.longDoubleDigits != Parcel().longDoubleDigits)
        throw Error(ErrorCode::Unsupported, "The two computers store long double values differently.",
                    "Convert the data to double.");
    Array row;
    if (const auto* named = std::get_if<Parcel::Named>(&parcel.content)) {
        requireSound(rights.mayGenerate, "it names a generator");
        return generatedView(parcel, *named);
    }
    if (const auto* attached = std::get_if<Parcel::Attached>(&parcel.content)) {
        requireSound(attached->index < message.attachments.size(), "an attachment is missing");
        row = message.attachments[attached->index];
        if (attached->quantiser)
            return attached->quantiser->decode(row, parcel.dtype, parcel.shape);
    } else if (const auto* shared = std::get_if<Parcel::Shared>(&parcel.content)) {
        requireSound(rights.mayShare, "it names a file on this computer");
        row = sharedRow(*shared, bytes);
    } else {
        const auto& text = std::get<std::string>(parcel.content);
        row = Array::uninitialized(DType::UInt8, {std::ssize(text)});
        std::ranges::copy(text, bytesOf(row).data());
    }
    requireSound(row.size() == bytes &&
                     std::ranges::is_permutation(parcel.slowestFirst, axesByStride(Layout::packed(parcel.shape))),
                 "an array does not match its shape");
    return {parcel.dtype, packedAlong(parcel.shape, parcel.slowestFirst), row.base(), row.owner()};
}

} // namespace fftx
