#include "formats/containers/Hdf5Contents.h"

#include "formats/FileBeside.h"
#include "formats/containers/Hdf5Source.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace fftx {
namespace {

std::string hdf5NameOf(hid_t object) {
    std::array<char, 4096> name{};
    H5Iget_name(object, name.data(), name.size());
    return name.data();
}

/// The path of the first scale that is attached to each axis; empty for none.
std::vector<std::string> hdf5Scales(hid_t dataset, std::size_t rank) {
    const Hdf5Id attribute(H5Aexists(dataset, "DIMENSION_LIST") > 0 ? H5Aopen(dataset, "DIMENSION_LIST", H5P_DEFAULT)
                                                                    : -1);
    if (attribute < 0)
        return {};
    const Hdf5Id space(H5Aget_space(attribute));
    const Hdf5Id type(H5Tvlen_create(H5T_STD_REF_OBJ));
    std::vector<hvl_t> lists(rank);
    if (H5Sget_simple_extent_npoints(space) != hssize_t(rank) || H5Aread(attribute, type, lists.data()) < 0)
        return {};
    std::vector<std::string> paths;
    for (const hvl_t& list : lists) {
        const std::unique_ptr<void, decltype(&H5free_memory)> references(list.p, H5free_memory);
        paths.push_back(list.len > 0 ? hdf5NameOf(Hdf5Id(H5Rdereference2(dataset, H5P_DEFAULT, H5R_OBJECT, list.p)))
                                     : "");
    }
    return paths;
}

/// The records are like a group, with an array for each field.
StoredArray fieldOf(const StoredArray& records, const Hdf5Element& field) {
    StoredArray array{{records.info.name + "/" + field.field, records.info.shape}};
    array.info.shape.insert(array.info.shape.end(), field.fieldShape.begin(), field.fieldShape.end());
    // pandas notes the type of its index in one, and that of a column in the other.
    const Attributes& notes = records.attributes;
    const std::string type = notes.text(field.field + "_dtype");
    array.attributes.byName["kind"].texts = {type.empty() ? notes.text(field.field + "_kind") : type};
    return array;
}

struct ExternalTarget {
    std::string file;
    std::string path;
};

/// Unset for any other kind of link.
std::optional<ExternalTarget> hdf5ExternalTarget(hid_t place, const std::string& link) {
    H5L_info_t info{};
    std::array<char, 8192> value{};
    const char* file = nullptr;
    const char* path = nullptr;
    const Hdf5Id access = hdf5LocalAccess();
    if (H5Lget_info(place, link.c_str(), &info, access) < 0 || info.type != H5L_TYPE_EXTERNAL ||
        H5Lget_val(place, link.c_str(), value.data(), value.size() - 2, access) < 0 ||
        H5Lunpack_elink_val(value.data(), value.size(), nullptr, &file, &path) < 0)
        return std::nullopt;
    return ExternalTarget{file, *path == '/' ? path : std::string("/") + path};
}

class Hdf5Lister {
public:
    Hdf5Lister(const InputFile& file, const Progress& progress) : m_openedPath(file.path()), m_progress(progress) {
        visitFile(file, "/", "", 0);
    }

    Hdf5Contents contents;

private:
    /// `name` is what the object at `path` is called in the file that was opened; it has no slash at its end.
    void visitFile(const InputFile& file, const std::string& path, const std::string& name, int depth) {
        const Hdf5Id root = openHdf5File(file);
        const Hdf5Id access = hdf5LocalAccess();
        const Hdf5Id top(H5Oopen(root, path.c_str(), access));
        if (top < 0)
            return contents.brokenLinks.push_back({name, file.name() + ": " + path});
        if (H5Iget_type(top) == H5I_DATASET)
            return addDataset(file, top, path, name);
        contents.container.groups[name + "/"] = hdf5Attributes(top);
        for (const auto& [link, type] : hdf5Links(top, true)) {
            m_progress.throwIfCancelled();
            const std::string inner = (path == "/" ? "" : path) + "/" + link;
            const std::string outer = fmt::format("{}/{}", name, link);
            if (type == H5L_TYPE_EXTERNAL) {
                follow(file, top, link, outer, depth);
                continue;
            }
            // Other soft links would only list an array twice. PyTables keeps its own indices under "_i_".
            if ((type != H5L_TYPE_HARD && !isInNexusData(outer)) || outer.find("/_i_") != std::string::npos)
                continue;
            const Hdf5Id object(H5Oopen(top, link.c_str(), access));
            if (H5Iget_type(object) == H5I_DATASET)
                addDataset(file, object, inner, outer);
            else if (H5Iget_type(object) == H5I_GROUP)
                contents.container.groups[outer + "/"] = hdf5Attributes(object);
        }
    }

    bool isInNexusData(const std::string& name) {
        return contents.container.groups[name.substr(0, name.rfind('/') + 1)].text("NX_class") == "NXdata";
    }

    /// The writer's own path is of no use once the files have moved, so the bare name is tried too.
    std::optional<InputFile> linkedFile(const InputFile& file, const std::filesystem::path& stated) const {
        const std::optional<InputFile> found = fileBeside(file, stated.string(), m_openedPath);
        return found ? found : fileBeside(file, stated.filename().string(), m_openedPath);
    }

    void follow(const InputFile& file, hid_t group, const std::string& link, const std::string& name, int depth) {
        constexpr int deepest = 4;
        constexpr int mostLinks = 10'000;
        const std::optional<ExternalTarget> stated = hdf5ExternalTarget(group, link);
        if (!stated || depth >= deepest || ++m_followed > mostLinks)
            return;
        const std::optional<InputFile> target = linkedFile(file, stated->file);
        if (!target)
            return contents.brokenLinks.push_back({name, stated->file});
        contents.otherFiles.push_back(target->path());
        visitFile(*target, stated->path, name, depth + 1);
    }

    /// Returns the name of a file of a virtual array that is missing: the library would give fill values for its part.
    std::string noteStorageFiles(const InputFile& file, hid_t dataset) {
        const Hdf5Id creation(H5Dget_create_plist(dataset));
        std::array<char, 4096> name{};
        std::string missing;
        const auto note = [&] { // The library looks in both places.
            contents.otherFiles.emplace_back(name.data());
            const std::optional<InputFile> beside = linkedFile(file, name.data());
            if (beside)
                contents.otherFiles.push_back(beside->path());
            std::error_code ignored;
            return (beside && !file.isUnpacked()) || std::filesystem::exists(name.data(), ignored);
        };
        std::size_t mappings = 0;
        if (H5Pget_layout(creation) == H5D_VIRTUAL)
            H5Pget_virtual_count(creation, &mappings);
        for (std::size_t i = 0; i < mappings && H5Pget_virtual_filename(creation, i, name.data(), name.size() - 1) > 0;
             ++i) {
            // A part of this very file may itself be a link to another.
            if (std::array<char, 4096> part{}; std::string_view(name.data()) == "." &&
                                               H5Pget_virtual_dsetname(creation, i, part.data(), part.size() - 1) > 0) {
                if (const std::optional<ExternalTarget> target = hdf5ExternalTarget(dataset, part.data()))
                    name.at(target->file.copy(name.data(), name.size() - 1)) = 0;
            }
            // A name with "%" stands for as many files as there are.
            if (!note() && std::string_view(name.data()).find('%') == std::string_view::npos)
                missing = name.data();
        }
        for (int i = 0; i < H5Pget_external_count(creation); ++i) {
            if (H5Pget_external(creation, i, name.size() - 1, name.data(), nullptr, nullptr) >= 0)
                note();
        }
        return missing;
    }

    void addDataset(const InputFile& file, hid_t dataset, const std::string& path, const std::string& name) {
        const std::string missing = noteStorageFiles(file, dataset);
        const std::optional<Hdf5Element> element = hdf5Element(dataset);
        StoredArray array{{name, hdf5Shape(dataset)}, {}, hdf5Attributes(dataset)};
        if (array.attributes.text("NAME").starts_with("This is a netCDF dimension but not"))
            return;
        const auto add = [&](StoredArray added, const Hdf5Element& numbers) {
            added.info.storedType = numbers.isBoolean ? "bool" : nameOf(numbers.dtype);
            added.open = [file, path, missing, numbers] {
                if (!missing.empty())
                    throw file.error(fmt::format(R"(keeps values of "{}" in "{}", which is missing)", path, missing),
                                     "Copy that file into the same folder.");
                return hdf5Source(file, path, Order::C, numbers);
            };
            contents.container.arrays.push_back(std::move(added));
        };
        if (!element) {
            contents.container.labels[name] = [file, path] {
                return hdf5Texts(Hdf5Id(H5Dopen2(openHdf5File(file), path.c_str(), hdf5LocalAccess())));
            };
            contents.container.groups[name + "/"] = array.attributes;
            for (const Hdf5Element& field : hdf5Fields(dataset))
                add(fieldOf(array, field), field);
            return;
        }
        // A scale has the same place relative to the array in either naming.
        const std::size_t shared =
            std::mismatch(path.rbegin(), path.rend(), name.rbegin(), name.rend()).first - path.rbegin();
        for (const std::string& scale : hdf5Scales(dataset, array.info.shape.size())) {
            const std::size_t own = std::min(scale.size(), path.size() - shared);
            array.dimensions.push_back({scale.substr(scale.rfind('/') + 1),
                                        scale.empty() ? "" : name.substr(0, name.size() - shared) + scale.substr(own)});
        }
        add(std::move(array), *element);
    }

    std::string m_openedPath;
    const Progress& m_progress;
    int m_followed = 0;
};

} // namespace

Hdf5Contents listHdf5Contents(const InputFile& file, const Progress& progress) {
    return Hdf5Lister(file, progress).contents;
}

} // namespace fftx
