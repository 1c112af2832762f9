#include "formats/containers/Hdf5File.h"

#include <algorithm>

namespace fftx {
namespace {

std::vector<std::string> readHdf5Texts(hid_t type, std::size_t count, const std::function<herr_t(void*)>& read) {
    std::vector<std::string> texts;
    const std::size_t width = H5Tget_size(type);
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> pointers(count);
        read(static_cast<void*>(pointers.data()));
        for (char* text : pointers) {
            const std::unique_ptr<char, decltype(&H5free_memory)> owner(text, H5free_memory);
            texts.emplace_back(text ? text : "");
        }
    } else if (std::string all(count * width, '\0'); read(all.data()) >= 0) {
        for (std::size_t at = 0; at < all.size(); at += width)
            texts.push_back(all.substr(at, std::min(width, all.find('\0', at) - at)));
    }
    return texts;
}

Attribute readHdf5Attribute(hid_t stored) {
    const Hdf5Id type(H5Aget_type(stored));
    const hssize_t count = H5Sget_simple_extent_npoints(Hdf5Id(H5Aget_space(stored)));
    const H5T_class_t kind = H5Tget_class(type);
    const std::size_t width = H5Tget_size(type);
    Attribute attribute{.isFloating = kind == H5T_FLOAT};
    if (count < 1 || count > 16 || width > 4096)
        return attribute;
    if (kind == H5T_FLOAT || kind == H5T_INTEGER) {
        if (std::vector<double> numbers(count); H5Aread(stored, H5T_NATIVE_DOUBLE, numbers.data()) >= 0)
            attribute.numbers = std::move(numbers);
    } else if (kind == H5T_STRING) {
        attribute.texts = readHdf5Texts(type, count, [&](void* target) { return H5Aread(stored, type, target); });
    }
    return attribute;
}

} // namespace

Hdf5Id openHdf5File(const InputFile& file) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Hdf5Id access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);
    // The usual driver asks for the file's real path, and a copy in memory has none.
    if (file.isUnpacked())
        H5Pset_fapl_stdio(access);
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

Hdf5Id hdf5LocalAccess() {
    const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    H5Pset_elink_cb(
        access, [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) { return -1; },
        nullptr);
    return Hdf5Id(access);
}

std::vector<std::pair<std::string, H5L_type_t>> hdf5Links(hid_t group, bool isRecursive) {
    std::vector<std::pair<std::string, H5L_type_t>> paths;
    const auto collect = [](hid_t, const char* path, const H5L_info_t* link, void* list) -> herr_t {
        static_cast<decltype(paths)*>(list)->emplace_back(path, link->type);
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

std::vector<std::string> hdf5Texts(hid_t dataset) {
    const Hdf5Id type(H5Dget_type(dataset));
    const hssize_t count = H5Sget_simple_extent_npoints(Hdf5Id(H5Dget_space(dataset)));
    if (H5Tget_class(type) != H5T_STRING || count < 1 || count > 4096 || H5Tget_size(type) > 4096)
        return {};
    return readHdf5Texts(type, count,
                         [&](void* target) { return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, target); });
}

Attributes hdf5Attributes(hid_t object) {
    Attributes attributes;
    const auto collect = [](hid_t owner, const char* name, const H5A_info_t*, void* target) -> herr_t {
        static_cast<Attributes*>(target)->byName[name] = readHdf5Attribute(Hdf5Id(H5Aopen(owner, name, H5P_DEFAULT)));
        return 0;
    };
    H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect, &attributes);
    return attributes;
}

} // namespace fftx
