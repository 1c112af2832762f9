#include "formats/containers/Hdf5Source.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/FileFormat.h"
#include "formats/RawSource.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

hid_t hdf5NativeType(DType dtype) {
    const std::array types{H5T_NATIVE_UINT8,  H5T_NATIVE_INT8,   H5T_NATIVE_UINT16, H5T_NATIVE_INT16,
                           H5T_NATIVE_UINT32, H5T_NATIVE_INT32,  H5T_NATIVE_UINT64, H5T_NATIVE_INT64,
                           H5T_NATIVE_FLOAT,  H5T_NATIVE_DOUBLE, H5T_NATIVE_LDOUBLE};
    return types.at(std::size_t(isComplex(dtype) ? realType(precisionOf(dtype)) : dtype));
}

std::string hdf5MemberName(hid_t type, unsigned member) {
    const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, member), H5free_memory);
    return name ? name.get() : "";
}

Hdf5Id hdf5MemoryType(const Hdf5Element& element) {
    if (!element.field.empty()) {
        const Hdf5Id number = hdf5MemoryType({element.dtype, element.real, element.imaginary});
        const std::vector<hsize_t> lengths(element.fieldShape.begin(), element.fieldShape.end());
        const Hdf5Id field(lengths.empty() ? H5Tcopy(number)
                                           : H5Tarray_create2(number, lengths.size(), lengths.data()));
        const hid_t record = H5Tcreate(H5T_COMPOUND, H5Tget_size(field));
        H5Tinsert(record, element.field.c_str(), 0, field);
        return Hdf5Id(record);
    }
    const hid_t part = hdf5NativeType(element.dtype);
    if (!isComplex(element.dtype))
        return Hdf5Id(H5Tcopy(part));
    const hid_t pair = H5Tcreate(H5T_COMPOUND, elementBytes(element.dtype));
    H5Tinsert(pair, element.real.c_str(), 0, part);
    H5Tinsert(pair, element.imaginary.c_str(), H5Tget_size(part), part);
    return Hdf5Id(pair);
}

Shape reversedFor(Order order, const Shape& lengths) {
    return order == Order::C ? lengths : Shape(lengths.rbegin(), lengths.rend());
}

/// The name of a filter that the dataset needs and this library lacks; empty if there is none.
std::string missingHdf5Filter(hid_t dataset) {
    const Hdf5Id creation(H5Dget_create_plist(dataset));
    for (int i = 0; i < H5Pget_nfilters(creation); ++i) {
        std::array<char, 64> name{};
        const H5Z_filter_t filter =
            H5Pget_filter2(creation, i, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
        if (const std::string_view text = name.data(); H5Zfilter_avail(filter) <= 0)
            return fmt::format("{} ({})", text.substr(0, text.find_first_of(";:")), filter);
    }
    return {};
}

/// The block counts in the dataset's own axes, which a field's follow.
Array readHdf5Block(const InputFile& file, hid_t dataset, const Hdf5Element& element, const Block& block) {
    const std::vector<hsize_t> start(block.start.begin(), block.start.end());
    const std::vector<hsize_t> count(block.count.begin(), block.count.end());
    const Hdf5Id selection(H5Dget_space(dataset));
    if (H5Sget_simple_extent_ndims(selection) > 0)
        H5Sselect_hyperslab(selection, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
    const Hdf5Id memory(H5Screate_simple(int(count.size()), count.data(), nullptr));
    const Hdf5Id type = hdf5MemoryType(element);
    Shape shape = block.count;
    shape.insert(shape.end(), element.fieldShape.begin(), element.fieldShape.end());
    Array values = Array::uninitialized(element.dtype, shape);
    if (H5Dread(dataset, type, memory, selection, H5P_DEFAULT, values.base()) >= 0)
        return values;
    const std::string problem = hdf5Problem();
    if (const std::string filter = missingHdf5Filter(dataset); !filter.empty())
        throw file.error(fmt::format("is compressed with the HDF5 filter {}, which is not installed", filter),
                         "Set HDF5_PLUGIN_PATH to a folder that has it, or save the file with gzip or no compression.");
    throw file.damaged(fmt::format("an array cannot be read ({})", problem));
}

Shape hdf5ShapeWith(const InputFile& file, hid_t dataset, const Hdf5Element& element, Order order) {
    Shape shape = checkedShape(file, hdf5Shape(dataset));
    shape.insert(shape.end(), element.fieldShape.begin(), element.fieldShape.end());
    return checkedShape(file, reversedFor(order, shape));
}

/// The shape of a dataset's chunks, if they are compressed and larger than the blocks that are streamed.
Shape largeHdf5Chunk(hid_t creation, std::size_t rank) {
    std::vector<hsize_t> lengths(rank);
    if (H5Pget_layout(creation) != H5D_CHUNKED || H5Pget_nfilters(creation) <= 0 ||
        H5Pget_chunk(creation, int(rank), lengths.data()) != int(rank))
        return {};
    const Shape chunk(lengths.begin(), lengths.end());
    return valueCountOf(chunk) > 0x1p20 && std::ranges::min(chunk) > 0 ? chunk : Shape();
}

/// Opens the file for each read: the library gives zeros for whatever is cut off after it was opened.
class Hdf5Source final : public Source {
public:
    Hdf5Source(InputFile file, std::string path, const Hdf5Element& element, const Shape& shape, Order order,
               Shape chunk)
        : Source(element.dtype, shape, order), m_file(std::move(file)), m_path(std::move(path)), m_element(element),
          m_chunk(std::move(chunk)) {}

    Array read(const Block& block, const Progress& progress) override {
        progress.report("Reading " + m_file.name());
        m_file.requireUnchanged();
        if (m_chunk.empty() || block.count == shape())
            return readExactly(block);
        // Any part of a chunk costs as much as all of it, so parts that follow each other share one reading.
        Block chunks = block;
        Block inside = block;
        for (std::size_t axis = 0; axis < m_chunk.size(); ++axis) {
            const Index length = m_chunk[axis];
            const Index end = (block.start[axis] + block.count[axis] + length - 1) / length * length;
            inside.start[axis] = block.start[axis] % length;
            chunks.start[axis] -= inside.start[axis];
            chunks.count[axis] = std::min(end, shape()[axis]) - chunks.start[axis];
        }
        if (elementCount(chunks.count) > (Index(512) << 20) / elementBytes(dtype()))
            return readExactly(block);
        if (chunks != m_heldBlock) {
            m_heldBlock = {};
            m_held = {};
            m_held = readExactly(chunks);
            m_heldBlock = chunks;
        }
        return ArraySource(m_held).read(inside, progress).copy(dtype(), order());
    }

private:
    Array readExactly(const Block& block) const {
        const Hdf5Id root = openHdf5File(m_file);
        const Hdf5Id dataset(H5Dopen2(root, m_path.c_str(), hdf5LocalAccess()));
        if (hdf5ShapeWith(m_file, dataset, m_element, order()) != shape())
            throw m_file.changed();
        Block stored{reversedFor(order(), block.start), reversedFor(order(), block.count)};
        const std::size_t rank = shape().size() - m_element.fieldShape.size();
        stored.start.resize(rank);
        stored.count.resize(rank);
        const Array values = readHdf5Block(m_file, dataset, m_element, stored);
        if (m_element.fieldShape.empty())
            return values.viewed(Layout::packed(block.count, order()));
        Block inside = block;
        std::fill_n(inside.start.begin(), rank, 0);
        return ArraySource(values).read(inside, {});
    }

    InputFile m_file;
    std::string m_path;
    Hdf5Element m_element;
    /// Empty unless the chunks are compressed and large.
    Shape m_chunk;
    Block m_heldBlock;
    Array m_held;
};

std::optional<Hdf5Element> hdf5ElementOfType(hid_t type) {
    const H5T_class_t kind = H5Tget_class(type);
    const auto bytes = Index(H5Tget_size(type));
    if (kind == H5T_COMPOUND && H5Tget_nmembers(type) == 2) {
        const Index mostSingleBytes = H5Tget_member_class(type, 0) == H5T_INTEGER ? 4 : 8;
        Hdf5Element pair{bytes > mostSingleBytes ? DType::Complex128 : DType::Complex64, hdf5MemberName(type, 0),
                         hdf5MemberName(type, 1)};
        constexpr auto known = nameList("r,i", "re,im", "real,imag", "real,imaginary", "i,q", "realfloat,imagfloat",
                                        "realfloathalfeven,imagfloathalfeven", "realfloathalfodd,imagfloathalfodd");
        const bool isKnown = std::count(known.begin(), known.end(), lowercase(pair.real + "," + pair.imaginary)) > 0;
        return isKnown ? std::optional(pair) : std::nullopt;
    }
    // h5py stores booleans as an enumeration.
    const auto dtype = kind == H5T_FLOAT     ? numberType('f', std::max<Index>(bytes, 4))
                       : kind == H5T_INTEGER ? numberType(H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i', bytes)
                       : kind == H5T_ENUM    ? numberType('i', bytes)
                                             : std::nullopt;
    return dtype ? std::optional(
                       Hdf5Element{.dtype = *dtype, .isBoolean = kind == H5T_ENUM && H5Tget_nmembers(type) == 2})
                 : std::nullopt;
}

} // namespace

std::optional<Hdf5Element> hdf5Element(hid_t dataset) {
    return hdf5ElementOfType(Hdf5Id(H5Dget_type(dataset)));
}

std::vector<Hdf5Element> hdf5Fields(hid_t dataset) {
    const Hdf5Id record(H5Dget_type(dataset));
    std::vector<Hdf5Element> fields;
    for (int i = 0; H5Tget_class(record) == H5T_COMPOUND && i < std::min(H5Tget_nmembers(record), 1000); ++i) {
        const Hdf5Id type(H5Tget_member_type(record, i));
        const bool isArray = H5Tget_class(type) == H5T_ARRAY;
        std::optional<Hdf5Element> field = hdf5ElementOfType(Hdf5Id(isArray ? H5Tget_super(type) : H5Tcopy(type)));
        if (!field)
            continue;
        std::vector<hsize_t> lengths(isArray ? std::max(0, H5Tget_array_ndims(type)) : 0);
        if (isArray)
            H5Tget_array_dims2(type, lengths.data());
        field->field = hdf5MemberName(record, i);
        field->fieldShape.assign(lengths.begin(), lengths.end());
        fields.push_back(*field);
    }
    return fields;
}

std::shared_ptr<Source> hdf5Source(const InputFile& file, const std::string& path, Order order,
                                   const std::optional<Hdf5Element>& field) {
    const Hdf5Id root = openHdf5File(file);
    const Hdf5Id dataset(H5Dopen2(root, path.c_str(), hdf5LocalAccess()));
    const std::optional<Hdf5Element> element = field ? field : hdf5Element(dataset);
    if (!element)
        throw file.damaged(fmt::format("the array \"{}\" cannot be opened", path));
    const Shape shape = hdf5ShapeWith(file, dataset, *element, order);
    const Hdf5Id creation(H5Dget_create_plist(dataset));
    if (H5Pget_layout(creation) != H5D_VIRTUAL && H5Dget_storage_size(dataset) == 0)
        throw file.error(fmt::format("declares the array \"{}\", but holds none of its values", path),
                         "Choose another (--variable), or check the program that wrote it.");
    const bool isPlain = element->fieldShape.empty();
    return std::make_shared<Hdf5Source>(file, path, *element, shape, order,
                                        isPlain ? reversedFor(order, largeHdf5Chunk(creation, shape.size())) : Shape());
}

} // namespace fftx
