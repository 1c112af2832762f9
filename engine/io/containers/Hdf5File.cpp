#include "io/containers/Hdf5File.h"

#include <algorithm>

namespace fftx {

Hdf5Id openHdf5File(const InputFile& file) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Hdf5Id access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);
    const hid_t id = H5Fopen(file.nativePath().c_str(), H5F_ACC_RDONLY, access);
    if (id < 0)
        throw file.damaged(hdf5Problem());
    return Hdf5Id(id);
}

std::string hdf5Problem() {
    std::string problem;
    const auto keepFirst = [](unsigned depth, const H5E_error2_t* error, void* target) -> herr_t {
        if (depth == 0 && error->desc)
            *static_cast<std::string*>(target) = error->desc;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepFirst, &problem);
    return problem.substr(0, problem.find(':'));
}

std::vector<std::string> hdf5Links(hid_t group, bool isRecursive) {
    std::vector<std::string> paths;
    const auto collect = [](hid_t, const char* path, const H5L_info_t* link, void* list) -> herr_t {
        if (link->type == H5L_TYPE_HARD)
            static_cast<std::vector<std::string>*>(list)->emplace_back(path);
        return 0;
    };
    if ((isRecursive ? H5Lvisit(group, H5_INDEX_NAME, H5_ITER_INC, collect, &paths)
                     : H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &paths)) < 0)
        throw Error(ErrorCode::BadData, "The file's list of contents is damaged: " + hdf5Problem() + ".",
                    "Copy or save it again.");
    return paths;
}

Shape hdf5Shape(hid_t dataset) {
    const Hdf5Id space(H5Dget_space(dataset));
    if (H5Sget_simple_extent_type(space) == H5S_NULL)
        return {0};
    std::vector<hsize_t> lengths(std::max(0, H5Sget_simple_extent_ndims(space)));
    H5Sget_simple_extent_dims(space, lengths.data(), nullptr);
    return {lengths.begin(), lengths.end()};
}

std::vector<double> hdf5Numbers(hid_t object, const char* name) {
    const Hdf5Id attribute(H5Aopen(object, name, H5P_DEFAULT));
    const hssize_t count = H5Sget_simple_extent_npoints(Hdf5Id(H5Aget_space(attribute)));
    std::vector<double> numbers(count > 0 && count <= maxRank ? count : 0);
    if (numbers.empty() || H5Aread(attribute, H5T_NATIVE_DOUBLE, numbers.data()) < 0)
        return {};
    return numbers;
}

std::string hdf5Text(hid_t object, const char* name) {
    const Hdf5Id attribute(H5Aopen(object, name, H5P_DEFAULT));
    const Hdf5Id type(H5Aget_type(attribute));
    if (H5Tget_class(type) != H5T_STRING || H5Sget_simple_extent_npoints(Hdf5Id(H5Aget_space(attribute))) != 1)
        return {};
    if (H5Tis_variable_str(type) > 0) {
        char* text = nullptr;
        H5Aread(attribute, type, static_cast<void*>(&text));
        const std::unique_ptr<char, decltype(&H5free_memory)> owner(text, H5free_memory);
        return text ? text : "";
    }
    std::string text(std::min<std::size_t>(H5Tget_size(type), 4096), '\0');
    if (text.size() != H5Tget_size(type) || H5Aread(attribute, type, text.data()) < 0)
        return {};
    return text.substr(0, text.find('\0'));
}

} // namespace fftx
