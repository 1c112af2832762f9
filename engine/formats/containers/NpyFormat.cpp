#include "formats/NpyHeader.h"
#include "formats/containers/ContainerFormats.h"

namespace fftx {
namespace {

OpenedFile openNpy(const OpenRequest& request) {
    const NpyHeader header = readNpyHeader(request.file);
    if (header.isTime)
        throw request.file.error("holds times, not a signal", "Save both in one file, with numpy.savez.",
                                 ErrorCode::Unsupported);
    OpenedFile opened("NumPy array",
                      rawSource(request.file, header.dataOffset, header.type, header.shape, header.order));
    opened.info.storedType = header.typeName;
    opened.addFact("Order", nameOf(header.order));
    if (header.type.byteOrder == ByteOrder::Big)
        opened.addFact("Byte order", "big-endian");
    return opened;
}

} // namespace

FileFormat npyFormat() {
    return {"npy", "NumPy arrays", {"npy"}, [](std::string_view head) { return head.starts_with(npyMagic); }, openNpy};
}

} // namespace fftx
