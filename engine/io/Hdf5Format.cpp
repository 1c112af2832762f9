#include "core/DTypes.h"
#include "core/Text.h"
#include "io/FileFormat.h"
#include "io/Hdf5File.h"
#include "io/RawSource.h"
#include "io/Units.h"

#include <QByteArray>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

hid_t hdf5NativeType(DType dtype) {
    const std::array types{H5T_NATIVE_UINT8,  H5T_NATIVE_INT8,   H5T_NATIVE_UINT16, H5T_NATIVE_INT16,
                           H5T_NATIVE_UINT32, H5T_NATIVE_INT32,  H5T_NATIVE_UINT64, H5T_NATIVE_INT64,
                           H5T_NATIVE_FLOAT,  H5T_NATIVE_DOUBLE, H5T_NATIVE_LDOUBLE};
    return types.at(std::size_t(isComplex(dtype) ? realType(precisionOf(dtype)) : dtype));
}

/// How a dataset's elements are held in memory.
struct Hdf5Element {
    DType dtype;
    /// The members of a complex number.
    std::string real;
    std::string imaginary;
};

std::string hdf5MemberName(hid_t type, unsigned member) {
    const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, member), H5free_memory);
    return name ? name.get() : "";
}

std::optional<Hdf5Element> hdf5Element(hid_t type) {
    const H5T_class_t kind = H5Tget_class(type);
    const auto bytes = Index(H5Tget_size(type));
    if (kind == H5T_COMPOUND && H5Tget_nmembers(type) == 2) {
        Hdf5Element pair{bytes > 8 ? DType::Complex128 : DType::Complex64, hdf5MemberName(type, 0),
                         hdf5MemberName(type, 1)};
        constexpr auto known = nameList("r,i", "re,im", "real,imag", "real,imaginary", "i,q");
        const bool isKnown = std::count(known.begin(), known.end(), lowercase(pair.real + "," + pair.imaginary)) > 0;
        return isKnown ? std::optional(pair) : std::nullopt;
    }
    // h5py stores booleans as an enumeration.
    const auto dtype = kind == H5T_FLOAT     ? numberType('f', std::max<Index>(bytes, 4))
                       : kind == H5T_INTEGER ? numberType(H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i', bytes)
                       : kind == H5T_ENUM    ? numberType('i', bytes)
                                             : std::nullopt;
    return dtype ? std::optional(Hdf5Element{*dtype}) : std::nullopt;
}

Hdf5Id hdf5MemoryType(const Hdf5Element& element) {
    const hid_t part = hdf5NativeType(element.dtype);
    if (!isComplex(element.dtype))
        return Hdf5Id(H5Tcopy(part));
    const hid_t pair = H5Tcreate(H5T_COMPOUND, elementBytes(element.dtype));
    H5Tinsert(pair, element.real.c_str(), 0, part);
    H5Tinsert(pair, element.imaginary.c_str(), H5Tget_size(part), part);
    return Hdf5Id(pair);
}

Array readHdf5Block(const InputFile& file, hid_t dataset, const Hdf5Element& element, const Block& block) {
    const std::vector<hsize_t> start(block.start.begin(), block.start.end());
    const std::vector<hsize_t> count(block.count.begin(), block.count.end());
    const Hdf5Id selection(H5Dget_space(dataset));
    if (H5Sget_simple_extent_ndims(selection) > 0)
        H5Sselect_hyperslab(selection, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
    const Hdf5Id memory(H5Screate_simple(int(count.size()), count.data(), nullptr));
    const Hdf5Id type = hdf5MemoryType(element);
    Array values = Array::uninitialized(element.dtype, block.count);
    if (H5Dread(dataset, type, memory, selection, H5P_DEFAULT, values.base()) < 0)
        throw file.error(fmt::format("has an array that cannot be read ({})", hdf5Problem()),
                         "It may be damaged, or need a compression plug-in. Save it with gzip or no compression.");
    return values;
}

/// Opens the file for each read: the library gives zeros for whatever is cut off after it was opened.
class Hdf5Source final : public Source {
  public:
    Hdf5Source(InputFile file, std::string name, const Hdf5Element& element, const Shape& shape)
        : Source(element.dtype, shape), m_file(std::move(file)), m_name(std::move(name)), m_element(element) {}

    Array read(const Block& block, const Progress& progress) override {
        progress.report("Reading " + m_file.name());
        m_file.requireUnchanged();
        const Hdf5Id root = openHdf5File(m_file);
        const Hdf5Id dataset(H5Dopen2(root, m_name.c_str(), H5P_DEFAULT));
        if (checkedShape(m_file, hdf5Shape(dataset)) != shape())
            throw m_file.changed();
        return readHdf5Block(m_file, dataset, m_element, block);
    }

  private:
    InputFile m_file;
    std::string m_name;
    Hdf5Element m_element;
};

bool isVeloxPart(const std::string& name, std::string_view part) {
    return name.starts_with("/Data/") && name.ends_with(part);
}

/// Links to other files are not followed.
std::vector<VariableInfo> listHdf5Arrays(const OpenRequest& request, hid_t root) {
    std::vector<std::string> names;
    const auto collect = [](hid_t, const char* name, const H5L_info_t* link, void* list) -> herr_t {
        if (link->type == H5L_TYPE_HARD)
            static_cast<std::vector<std::string>*>(list)->push_back(std::string("/") + name);
        return 0;
    };
    if (H5Lvisit(root, H5_INDEX_NAME, H5_ITER_INC, collect, &names) < 0)
        throw request.file.damaged(hdf5Problem());
    std::vector<VariableInfo> variables;
    for (const std::string& name : names) {
        request.progress.throwIfCancelled();
        const Hdf5Id dataset(H5Dopen2(root, name.c_str(), H5P_DEFAULT));
        if (dataset < 0 || isVeloxPart(name, "/Metadata"))
            continue;
        if (const auto element = hdf5Element(Hdf5Id(H5Dget_type(dataset))))
            variables.push_back({name, hdf5Shape(dataset), nameOf(element->dtype)});
    }
    return variables;
}

/// Velox keeps each frame's JSON in one column of a matrix of bytes beside the image.
void calibrateFromVelox(SourceInfo& info, const InputFile& file, hid_t root) {
    const std::string group = info.variable.substr(0, info.variable.rfind('/'));
    const Hdf5Id dataset(H5Dopen2(root, (group + "/Metadata").c_str(), H5P_DEFAULT));
    const Shape shape = hdf5Shape(dataset);
    if (shape.size() != 2 || shape[0] < 1 || shape[0] > 1 << 22 || shape[1] < 1 || info.shape.size() != 3)
        return;
    const Array bytes = readHdf5Block(file, dataset, {DType::UInt8}, {{0, 0}, {shape[0], 1}});
    const std::string_view text(reinterpret_cast<const char*>(bytes.base()), shape[0]);
    const auto json = nlohmann::json::parse(text.substr(0, text.find('\0')), nullptr, false);
    const auto field = [&](const std::string& path) {
        const nlohmann::json::json_pointer pointer("/BinaryResult/" + path);
        return json.contains(pointer) && json[pointer].is_string() ? json[pointer].get<std::string>() : "";
    };
    info.axes[0] = spacedAxis("y", QByteArray::fromStdString(field("PixelSize/height")).toDouble(), field("PixelUnitY"));
    info.axes[1] = spacedAxis("x", QByteArray::fromStdString(field("PixelSize/width")).toDouble(), field("PixelUnitX"));
    info.axes[2].name = "frame";
}

/// HDF5 has no standard for calibration; these attributes are the common habits.
void calibrateFromAttributes(OpenedFile& opened, hid_t root, hid_t dataset) {
    SourceInfo& info = opened.info;
    for (const char* name : {"units", "unit", "Yunits"}) {
        if (info.unit.empty())
            info.unit = unitSymbol(hdf5Text(dataset, name));
    }
    const std::vector<double> sizes = hdf5Numbers(dataset, "element_size_um");
    for (std::size_t i = 1; i <= std::min({sizes.size(), info.axes.size(), std::size_t(3)}); ++i)
        info.axes.end()[-Index(i)] = spacedAxis(std::string(1, "xyz"[i - 1]), sizes.end()[-Index(i)], "µm");
    for (const hid_t owner : {dataset, root}) {
        for (const char* name : samplingNames) {
            const std::vector<double> numbers = hdf5Numbers(owner, name);
            if (numbers.size() == 1 && opened.takeSampling(name, numbers[0]))
                return;
        }
    }
}

OpenedFile openHdf5(const OpenRequest& request) {
    const InputFile& file = request.file;
    const Hdf5Id root = openHdf5File(file);
    std::vector<VariableInfo> variables = listHdf5Arrays(request, root);
    const std::size_t chosen = chooseVariable(request, variables);
    const std::string name = variables[chosen].name;
    const Hdf5Id dataset(H5Dopen2(root, name.c_str(), H5P_DEFAULT));
    const Hdf5Element element = hdf5Element(Hdf5Id(H5Dget_type(dataset))).value();
    const Shape shape = checkedShape(file, variables[chosen].shape);
    if (H5Dget_storage_size(dataset) == 0 && H5Pget_layout(Hdf5Id(H5Dget_create_plist(dataset))) != H5D_VIRTUAL)
        throw file.error(fmt::format("declares the array \"{}\", but holds none of its values", name),
                         "Choose another (--variable), or check the program that wrote it.");

    OpenedFile opened("HDF5", std::make_shared<Hdf5Source>(file, name, element, shape));
    opened.setVariables(std::move(variables), chosen);
    calibrateFromAttributes(opened, root, dataset);
    if (isVeloxPart(name, "/Data"))
        calibrateFromVelox(opened.info, file, root);
    return opened;
}

/// The signature follows a user block of 0, 512, 1024, ... bytes.
bool recognisesHdf5(std::string_view head) {
    for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(512, 2 * at)) {
        if (head.substr(at).starts_with("\x89HDF\r\n\x1A\n"))
            return true;
    }
    return false;
}

} // namespace

FileFormat hdf5Format() {
    return {"hdf5", "HDF5", {"h5", "hdf5", "hdf", "he5", "emd", "nxs", "hspy", "nc4"}, recognisesHdf5, openHdf5};
}

} // namespace fftx
