#include "formats/containers/ContainerFormats.h"
#include "formats/containers/Hdf5Source.h"

#include <fmt/format.h>

// Version 7.3 is HDF5. matio would limit it to 2^31 values, and mistakes the classes in files that Python wrote.
namespace fftx {
namespace {

/// The full numeric arrays, named as MATLAB would: "a", "s.x" or "c{3}".
class Mat73Contents {
public:
    explicit Mat73Contents(const InputFile& file) : m_file(file) { visitMembers(openHdf5File(file), "", 0); }

    Container container{"MATLAB, version 7.3"};

private:
    void visit(hid_t object, const std::string& name, int depth) {
        constexpr int deepest = 8;
        constexpr int mostObjects = 100'000;
        if (depth > deepest || ++m_visited > mostObjects)
            return;
        const Attributes notes = hdf5Attributes(object);
        if (notes.byName.contains("MATLAB_sparse") || notes.byName.contains("MATLAB_empty") ||
            notes.byName.contains("MATLAB_object_decode") || notes.text("MATLAB_class") == "char")
            return;
        if (H5Iget_type(object) == H5I_GROUP)
            return visitMembers(object, name + ".", depth + 1);
        const std::optional<Hdf5Element> element = hdf5Element(object);
        if (!element)
            return visitCells(object, name, depth + 1);
        const Shape stored = hdf5Shape(object);
        hobj_ref_t reference = 0;
        H5Rcreate(&reference, object, ".", H5R_OBJECT, -1);
        // Finding the path of a cell takes a search, so it waits until the cell is wanted.
        const auto open = [file = m_file, reference] {
            std::array<char, 4096> path{};
            H5Rget_name(openHdf5File(file), H5R_OBJECT, &reference, path.data(), path.size());
            return hdf5Source(file, path.data(), Order::F);
        };
        const std::string type = notes.text("MATLAB_class") == "logical" ? "bool" : nameOf(element->dtype);
        container.arrays.push_back({{name, {stored.rbegin(), stored.rend()}, type}, open});
    }

    void visitMembers(hid_t group, const std::string& prefix, int depth) {
        for (const auto& [name, type] : hdf5Links(group, false)) {
            // "#refs#" holds the cells' contents, and "#subsystem#" the insides of objects.
            if (type == H5L_TYPE_HARD && !name.starts_with('#'))
                visit(Hdf5Id(H5Oopen(group, name.c_str(), H5P_DEFAULT)), prefix + name, depth);
        }
    }

    void visitCells(hid_t dataset, const std::string& name, int depth) {
        constexpr hssize_t longestList = 1000;
        const hssize_t count = H5Sget_simple_extent_npoints(Hdf5Id(H5Dget_space(dataset)));
        std::vector<hobj_ref_t> cells(count > 0 && count <= longestList ? count : 0);
        if (cells.empty() || H5Dread(dataset, H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, H5P_DEFAULT, cells.data()) < 0)
            return;
        for (std::size_t i = 0; i < cells.size(); ++i)
            visit(Hdf5Id(H5Rdereference2(dataset, H5P_DEFAULT, H5R_OBJECT, &cells[i])),
                  fmt::format("{}{{{}}}", name, i + 1), depth);
    }

    const InputFile& m_file;
    int m_visited = 0;
};

OpenedFile openMat73(const OpenRequest& request) {
    Mat73Contents contents(request.file);
    return openContainer(request, contents.container);
}

} // namespace

FileFormat mat73Format() {
    return {"mat73",
            "MATLAB 7.3 files",
            {"mat"},
            [](std::string_view head) { return head.starts_with("MATLAB 7.3 MAT-file"); },
            openMat73};
}

} // namespace fftx
