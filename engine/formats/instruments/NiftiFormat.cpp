#include "core/Text.h"
#include "formats/Gzip.h"
#include "formats/RawSource.h"
#include "formats/SourceViews.h"
#include "formats/instruments/HeaderValues.h"
#include "formats/instruments/InstrumentFormats.h"

#include <QtEndian>
#include <fmt/format.h>
#include <nifti2_io.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <span>

namespace fftx {
namespace {

/// What NIfTI-1, NIfTI-2 and their forerunner Analyze 7.5, here version 0, have in common.
struct NiftiHeader {
    int version = 0;
    bool isSingleFile = false;
    ByteOrder byteOrder = ByteOrder::Little;
    int datatype = 0;
    /// Element 0 of `dim` is the rank, and the fastest axis follows.
    std::array<Index, 8> dim{};
    std::array<double, 8> pixdim{};
    double dataStart = 0;
    double slope = 0;
    double intercept = 0;
    int units = 0;
    double timeOffset = 0;
    /// Whether each axis of space runs to the right, the front or the top of the subject.
    std::array<bool, 3> rises{true, true, true};
};

double niftiNumber(float value) {
    return meantNumber(value);
}

double niftiNumber(double value) {
    return value;
}

template <class Stored>
std::array<bool, 3> risingNiftiAxes(const Stored& stored) {
    nifti_dmat44 toSubject = nifti_quatern_to_dmat44(stored.quatern_b, stored.quatern_c, stored.quatern_d, 0, 0, 0, 1,
                                                     1, 1, stored.pixdim[0]);
    std::array<bool, 3> rises{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto direction =
            stored.sform_code > 0
                ? std::array<double, 3>{stored.srow_x[axis], stored.srow_y[axis], stored.srow_z[axis]}
                : std::array<double, 3>{toSubject.m[0][axis], toSubject.m[1][axis], toSubject.m[2][axis]};
        rises[axis] = !(std::ranges::max(direction, {}, [](double part) { return std::abs(part); }) < 0);
    }
    return rises;
}

template <class Stored>
NiftiHeader niftiHeaderFrom(const InputFile& file, int version) {
    Stored stored{};
    file.read(0, sizeof stored, &stored);
    const bool isSwapped = stored.sizeof_hdr != int(sizeof stored);
    if (isSwapped)
        swap_nifti_header(&stored, version);
    const std::string_view magic(stored.magic, 3);
    NiftiHeader header{.version = magic.starts_with("n+") || magic.starts_with("ni") ? version : 0,
                       .isSingleFile = magic.starts_with("n+"),
                       .byteOrder =
                           isSwapped == (std::endian::native == std::endian::big) ? ByteOrder::Little : ByteOrder::Big,
                       .datatype = stored.datatype,
                       .dataStart = double(stored.vox_offset),
                       .slope = stored.scl_slope,
                       .intercept = stored.scl_inter};
    for (std::size_t i = 0; i < header.dim.size(); ++i) {
        header.dim[i] = stored.dim[i];
        header.pixdim[i] = std::abs(niftiNumber(stored.pixdim[i]));
    }
    if constexpr (std::is_same_v<Stored, nifti_1_header>) {
        // FreeSurfer's way to give a length that needs more than 16 bits.
        if (header.dim[1] == -1)
            header.dim[1] = stored.glmin;
    }
    if (header.version > 0) {
        header.units = int(stored.xyzt_units & 0xFF);
        header.timeOffset = niftiNumber(stored.toffset);
        if (stored.sform_code > 0 || stored.qform_code > 0)
            header.rises = risingNiftiAxes(stored);
    }
    return header;
}

bool statesHeaderSize(std::string_view head, qint32 size) {
    return head.size() >= 4 &&
           (qFromLittleEndian<qint32>(head.data()) == size || qFromBigEndian<qint32>(head.data()) == size);
}

NiftiHeader niftiHeaderOf(const InputFile& file) {
    const std::string head = file.bytes(0, 4);
    if (statesHeaderSize(head, sizeof(nifti_1_header)))
        return niftiHeaderFrom<nifti_1_header>(file, 1);
    if (statesHeaderSize(head, sizeof(nifti_2_header)))
        return niftiHeaderFrom<nifti_2_header>(file, 2);
    throw file.error(head == "ENVI" ? "is an ENVI header" : "is not a NIfTI or Analyze header",
                     "If its image holds bare samples, open that with their type (--raw-type) and shape (--shape).");
}

bool recognisesNifti(std::string_view head) {
    const auto hasMagic = [&](std::size_t at, char version) {
        return head.size() >= at + 4 && head[at] == 'n' && (head[at + 1] == '+' || head[at + 1] == 'i') &&
               head[at + 2] == version && head[at + 3] == '\0';
    };
    return (statesHeaderSize(head, sizeof(nifti_1_header)) && hasMagic(344, '1')) ||
           (statesHeaderSize(head, sizeof(nifti_2_header)) && hasMagic(4, '2'));
}

/// The other file of a pair, which may be packed whether or not this one is. Empty if there is none.
std::string niftiPartner(const InputFile& file) {
    std::string stem = file.path();
    if (lowercase(stem).ends_with(".gz"))
        stem.resize(stem.size() - 3);
    const bool isHeader = lowercase(stem).ends_with(".hdr");
    if (!isHeader && !lowercase(stem).ends_with(".img"))
        return {};
    stem.resize(stem.size() - 3);
    const auto endings = isHeader ? std::array{"img", "IMG", "img.gz"} : std::array{"hdr", "HDR", "hdr.gz"};
    for (const char* ending : endings) {
        if (std::error_code ignored; std::filesystem::exists(stem + ending, ignored))
            return stem + ending;
    }
    return {};
}

InputFile openNiftiPartner(const OpenRequest& request, const std::string& problem, const std::string& advice) {
    const std::string path = niftiPartner(request.file);
    if (path.empty())
        throw request.file.error(problem, advice);
    return path.ends_with(".gz") ? unpackGzip(InputFile(path), request.progress) : InputFile(path);
}

StoredType niftiType(const InputFile& file, int datatype) {
    switch (datatype) {
    case DT_RGB24:
    case DT_RGBA32:
    case DT_UINT8: return {DType::UInt8};
    case DT_INT8: return {DType::Int8};
    case DT_UINT16: return {DType::UInt16};
    case DT_INT16: return {DType::Int16};
    case DT_UINT32: return {DType::UInt32};
    case DT_INT32: return {DType::Int32};
    case DT_UINT64: return {DType::UInt64};
    case DT_INT64: return {DType::Int64};
    case DT_FLOAT32: return {DType::Float32};
    case DT_FLOAT64: return {DType::Float64};
    case DT_COMPLEX64: return {.part = DType::Float32, .isComplex = true};
    case DT_COMPLEX128: return {.part = DType::Float64, .isComplex = true};
    default:
        throw file.error(fmt::format("is a NIfTI file of the data type {} ({}), which cannot be read", datatype,
                                     nifti_datatype_string(datatype)),
                         "Save it as FLOAT32 or FLOAT64.", ErrorCode::Unsupported);
    }
}

/// Empty for an image with no stated unit and voxels of size 1, which is how programs write that they know none.
std::string niftiLengthUnit(const NiftiHeader& header) {
    switch (XYZT_TO_SPACE(header.units)) {
    case NIFTI_UNITS_METER: return "m";
    case NIFTI_UNITS_MM: return "mm";
    case NIFTI_UNITS_MICRON: return "µm";
    default:
        const auto sizes = std::span(header.pixdim).subspan(1, std::min<Index>(header.dim[0], 3));
        return std::ranges::all_of(sizes, [](double size) { return size == 1 || size == 0; }) ? "" : "mm";
    }
}

/// Uncalibrated if it only counts volumes.
Axis fourthNiftiAxis(const NiftiHeader& header) {
    const auto [name, unit] = [&]() -> std::pair<const char*, const char*> {
        switch (XYZT_TO_TIME(header.units)) {
        case NIFTI_UNITS_SEC: return {"time", "s"};
        case NIFTI_UNITS_MSEC: return {"time", "ms"};
        case NIFTI_UNITS_USEC: return {"time", "µs"};
        case NIFTI_UNITS_HZ: return {"frequency", "Hz"};
        case NIFTI_UNITS_PPM: return {"shift", "ppm"};
        case NIFTI_UNITS_RADS: return {"angular frequency", "rad/s"};
        default: return {"", ""};
        }
    }();
    Axis axis = spacedAxis(name, header.pixdim[4], unit);
    if (axis.unit == "px")
        return {};
    axis.origin = std::isfinite(header.timeOffset) ? header.timeOffset : 0;
    return axis;
}

/// `dims` numbers each axis as the header does.
void describeNiftiAxes(OpenedFile& opened, const NiftiHeader& header, const std::vector<int>& dims) {
    const std::string unit = niftiLengthUnit(header);
    if (!unit.empty() && XYZT_TO_SPACE(header.units) == NIFTI_UNITS_UNKNOWN)
        opened.addFact("Voxel size", "taken as millimetres, since the file names no unit");
    for (int axis = 0; axis < std::ssize(dims); ++axis) {
        const int dim = dims[axis];
        Axis& described = opened.info.axes[axis];
        if (dim <= 3) {
            described = spacedAxis(std::string(1, "xyz"[dim - 1]), header.pixdim[dim], unit);
            described.runsUpward = dim > 1 && header.rises[dim - 1];
        } else if (dim == 4) {
            described = fourthNiftiAxis(header);
        }
        if (described.unit.empty() && dim <= 5)
            opened.setBatch(axis, dim == 4 ? "Volume" : "Component");
    }
}

OpenedFile openNifti(const OpenRequest& request) {
    const InputFile& file = request.file;
    const bool isImageOfPair = file.extension() == "img" && !recognisesNifti(file.bytes(0, 348));
    const InputFile headerFile =
        isImageOfPair ? openNiftiPartner(request, "has no .hdr file beside it to describe it",
                                         "Put the header in the same folder. If it holds bare samples, give their type "
                                         "(--raw-type) and shape (--shape).")
                      : file;
    const NiftiHeader header = niftiHeaderOf(headerFile);
    const InputFile data = header.isSingleFile ? headerFile
                           : isImageOfPair
                               ? file
                               : openNiftiPartner(request, "is a NIfTI or Analyze header with no .img file beside it",
                                                  "Put the image in the same folder, under the same name.");
    if (header.dim[0] < 1 || header.dim[0] > 7 || !(header.dataStart >= 0 && header.dataStart < 1e15))
        throw headerFile.damaged("its number of axes, or the place of its values, is impossible");

    std::vector<int> dims;
    Shape shape;
    for (int dim = int(header.dim[0]); dim >= 1; --dim) {
        // Some programs give unused axes the length 0.
        const bool isUnused = header.dim[dim] == 1 || (header.dim[dim] == 0 && dim > 3);
        if (!isUnused || (dim == 1 && dims.empty())) {
            dims.push_back(dim);
            shape.push_back(header.dim[dim]);
        }
    }
    const Index colours = header.datatype == DT_RGB24 ? 3 : header.datatype == DT_RGBA32 ? 4 : 0;
    if (colours > 0)
        shape.push_back(colours);
    StoredType type = niftiType(headerFile, header.datatype);
    type.byteOrder = header.byteOrder;
    const Index headerBytes = header.version == 2 ? sizeof(nifti_2_header) : sizeof(nifti_1_header);
    const Index start = std::max(Index(header.dataStart), header.isSingleFile ? headerBytes + 4 : 0);

    OpenedFile opened(header.version == 0 ? "Analyze 7.5 image" : fmt::format("NIfTI-{} image", header.version),
                      rawSource(data, start, type, checkedShape(headerFile, shape)));
    if (colours > 0) {
        std::vector<std::string> labels{"Red", "Green", "Blue", "Alpha"};
        labels.resize(colours);
        opened.setChannels(int(dims.size()), labels);
        opened.info.isColour = true;
    } else if (std::isnormal(header.slope)) {
        opened.setSource(
            unpackedSource(opened.source, {header.slope, std::isfinite(header.intercept) ? header.intercept : 0}));
    }
    describeNiftiAxes(opened, header, dims);
    return opened;
}

std::vector<std::string> niftiCompanions(const InputFile& file) {
    const std::string partner = niftiPartner(file);
    return partner.empty() ? std::vector<std::string>() : std::vector{partner};
}

} // namespace

FileFormat niftiFormat() {
    return {"nifti", "NIfTI and Analyze images", {"nii", "hdr", "img"}, recognisesNifti, openNifti, niftiCompanions};
}

} // namespace fftx
