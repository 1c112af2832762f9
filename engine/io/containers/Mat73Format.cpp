#include "io/containers/ContainerFormats.h"
#include "io/containers/Hdf5Source.h"

#include <fmt/format.h>

// Version 7.3 is HDF5. matio would limit it to 2^31 values, and mistakes the classes in files that Python wrote.
namespace fftx {
namespace {

/// The full numeric arrays, named as MATLAB would: "a", "s.x" or "c{3}".
class Mat73Contents {
public:
    explicit Mat73Contents(hid_t root) { visitMembers(root, "", 0); }

    std::vector<VariableInfo> variables;
    std::vector<hobj_ref_t> references;

private:
    void visit(hid_t object, const std::string& name, int depth) {
        constexpr int deepest = 8;
        constexpr int mostObjects = 100'000;
        if (depth > deepest || ++m_visited > mostObjects || H5Aexists(object, "MATLAB_sparse") > 0 ||
            H5Aexists(object, "MATLAB_empty") > 0 || H5Aexists(object, "MATLAB_object_decode") > 0 ||
            hdf5Text(object, "MATLAB_class") == "char")
            return;
        if (H5Iget_type(object) == H5I_GROUP)
            return visitMembers(object, name + ".", depth + 1);
        const std::optional<Hdf5Element> element = hdf5Element(object);
        if (!element)
            return visitCells(object, name, depth + 1);
        const Shape stored = hdf5Shape(object);
        variables.push_back({name, {stored.rbegin(), stored.rend()}, nameOf(element->dtype)});
        H5Rcreate(&references.emplace_back(), object, ".", H5R_OBJECT, -1);
    }

    void visitMembers(hid_t group, const std::string& prefix, int depth) {
        for (const std::string& name : hdf5Links(group, false)) {
            // "#refs#" holds the cells' contents, and "#subsystem#" the insides of objects.
            if (!name.starts_with('#'))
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

    int m_visited = 0;
};

OpenedFile openMat73(const OpenRequest& request) {
    const Hdf5Id root = openHdf5File(request.file);
    const Mat73Contents contents(root);
    const auto sourceOf = [&](std::size_t variable) {
        std::array<char, 4096> path{};
        H5Rget_name(root, H5R_OBJECT, &contents.references[variable], path.data(), path.size());
        return hdf5Source(request.file, Hdf5Id(H5Dopen2(root, path.data(), H5P_DEFAULT)), path.data(), Order::F);
    };
    const std::size_t chosen = chooseVariable(request, contents.variables);
    OpenedFile opened("MATLAB, version 7.3", sourceOf(chosen));
    opened.setVariables(contents.variables, chosen);
    opened.takeSamplingVariable(sourceOf);
    return opened;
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
