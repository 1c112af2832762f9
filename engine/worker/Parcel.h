#pragma once

#include "formats/MemoryFile.h"
#include "jobs/Generation.h"
#include "worker/Message.h"
#include "worker/Quantiser.h"

#include <limits>
#include <variant>

namespace fftx {

/// An array on its way to another process.
struct Parcel {
    struct Attached {
        std::uint64_t index = 0;
        std::optional<Quantiser> quantiser;
    };
    /// In the sender's memory, on this computer.
    struct Shared {
        std::string path;
        /// Where to copy it from, in a file that the sender uses again. Unset for a file of its own, which is mapped.
        std::optional<Index> offset;
    };
    /// A view of what the receiver generates.
    struct Named {
        Generation generation;
        Shape strides;
        Index offset = 0;
    };

    DType dtype = DType::Float32;
    Shape shape;
    /// The elements are packed, with the axes in this order.
    std::vector<int> slowestFirst;
    std::variant<std::string, Attached, Shared, Named> content;
    /// Processors differ in what the bytes of a long double mean.
    int longDoubleDigits = std::numeric_limits<long double>::digits;
};

/// Chooses how each array travels.
class Packer {
public:
    explicit Packer(bool isRemote) : m_isRemote(isRemote) {}

    /// Attaches to the message what goes in band. Shared memory lasts until the next call. Over a network, those arrays
    /// that are large `pictures` lose digits.
    std::vector<Parcel> pack(const std::vector<Array>& arrays, const std::vector<Array>& pictures, Message& message);
    /// For when the other side has unpacked everything.
    void releaseShared() { m_ownFiles.clear(); }

private:
    Parcel packOne(const Array& array, std::optional<int> bits, Message& message);
    std::optional<Parcel::Shared> share(std::span<const char> bytes);

    bool m_isRemote;
    /// Fresh shared memory costs more than two copies, so frames and blocks pass through this.
    MemoryFile m_tray;
    Index m_trayFilled = 0;
    std::vector<MemoryFile> m_ownFiles;
};

/// Another host may name no file, and a worker may have nothing generated.
struct ParcelRights {
    bool mayShare = false;
    bool mayGenerate = false;
};

/// Throws MalformedMessage, or an Error if there is no room.
Array unpack(const Parcel& parcel, const Message& message, const ParcelRights& rights);

} // namespace fftx
