#include "core/DTypes.h"
#include "core/Memory.h"
#include "core/Text.h"
#include "formats/containers/ArrayValues.h"
#include "formats/containers/ContainerFormats.h"

#include <QString>
#include <QtEndian>
#include <fmt/format.h>
#include <matio.h>

#include <algorithm>
#include <limits>

namespace fftx {
namespace {

using MatVariable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

class MatFile {
public:
    explicit MatFile(const InputFile& file) : m_file(file) {
        // Newer versions of matio make the message const.
        Mat_LogInitFunc("", [](int level, auto* message) {
            if (level <= MATIO_LOG_LEVEL_CRITICAL && s_problem.empty())
                s_problem = message;
        });
        s_problem.clear();
        m_handle.reset(Mat_Open(file.nativePath().c_str(), MAT_ACC_RDONLY));
        if (!m_handle)
            throw file.error("is damaged, cut off or not a MATLAB file",
                             "Copy it again. From Octave, save it with the option -v7.");
    }

    mat_t* get() const { return m_handle.get(); }

    /// matio reports some failures only to its log, and returns what it has.
    void check(bool succeeded) const {
        if (!succeeded || !s_problem.empty())
            throw m_file.damaged("a variable cannot be read" + (s_problem.empty() ? "" : " (" + s_problem + ")"));
    }
    void forgetProblems() const { s_problem.clear(); }

private:
    static inline thread_local std::string s_problem;
    const InputFile& m_file;
    std::unique_ptr<mat_t, decltype(&Mat_Close)> m_handle{nullptr, Mat_Close};
};

/// In versions 5 to 7, each variable starts with its size. matio takes a cut-off one for the end of the file.
void requireWholeMatVariables(const InputFile& file) {
    const bool isLittleEndian = file.bytes(126, 2) == "IM";
    for (Index at = 128; at < file.size();) {
        std::array<quint32, 2> tag{};
        file.read(at, sizeof tag, tag.data());
        at += 8 + Index(isLittleEndian ? qFromLittleEndian(tag[1]) : qFromBigEndian(tag[1]));
        file.requireSize(double(at));
    }
}

std::optional<DType> matPartType(const matvar_t& variable) {
    constexpr std::array fromDoubleOn{DType::Float64, DType::Float32, DType::Int8,   DType::UInt8, DType::Int16,
                                      DType::UInt16,  DType::Int32,   DType::UInt32, DType::Int64, DType::UInt64};
    if (variable.class_type < MAT_C_DOUBLE || variable.class_type > MAT_C_UINT64 || !variable.dims)
        return std::nullopt;
    return fromDoubleOn[variable.class_type - MAT_C_DOUBLE];
}

Shape matShape(const matvar_t& variable) {
    return variable.dims ? Shape(variable.dims, variable.dims + variable.rank) : Shape();
}

using MatVisitor = std::function<void(const std::string& name, matvar_t& array)>;

/// Visits the full numeric arrays in a variable, named as MATLAB would: "a", "s.x", "s(2).x" or "c{3}".
void visitMatArrays(matvar_t* variable, const std::string& name, const MatVisitor& visit, int depth = 0) {
    constexpr int deepest = 8;
    constexpr double longestList = 1000;
    if (!variable || depth > deepest)
        return;
    if (matPartType(*variable))
        return visit(name, *variable);
    const int count = int(std::min(longestList, valueCountOf(matShape(*variable))));
    for (int i = 0; i < count && variable->data; ++i) {
        if (variable->class_type == MAT_C_CELL)
            visitMatArrays(Mat_VarGetCell(variable, i), fmt::format("{}{{{}}}", name, i + 1), visit, depth + 1);
        const unsigned fields = variable->class_type == MAT_C_STRUCT ? Mat_VarGetNumberOfFields(variable) : 0;
        for (unsigned field = 0; field < fields; ++field)
            visitMatArrays(Mat_VarGetStructFieldByIndex(variable, field, i),
                           fmt::format("{}{}.{}", name, count > 1 ? fmt::format("({})", i + 1) : "",
                                       Mat_VarGetStructFieldnames(variable)[field]),
                           visit, depth + 1);
    }
}

struct MatArray {
    VariableInfo info;
    DType part;
    bool isComplex;
    /// The variable that holds it, and the values of all arrays in that.
    std::string owner;
    double ownerValues = 0;

    DType dtype() const { return isComplex ? complexType(precisionOf(part)) : part; }
};

/// MATLAB keeps real and imaginary parts apart.
Array joinedMatParts(const MatArray& array, const Shape& shape, void* real, void* imaginary) {
    const Layout packed = Layout::packed(shape, Order::F);
    if (!array.isComplex)
        return Array(array.part, packed, real).copy(array.part, Order::F);
    Array values = Array::uninitialized(array.dtype(), shape, Order::F);
    Layout parts = packed;
    for (Index& stride : parts.strides)
        stride *= 2;
    for (void* part : {real, imaginary}) {
        Array(array.part, packed, part).copyTo(Array(realType(precisionOf(array.dtype())), parts, values.base()));
        ++parts.offset;
    }
    return values;
}

/// matio reads a field or a cell only with all that surrounds it, which stays in `owner` for the next.
Array readWholeMatArray(const MatFile& mat, const MatArray& array, MatVariable& owner) {
    requireHostMemory(array.ownerValues * double(elementBytes(array.dtype())) * 2, "This variable");
    if (!owner || !owner->name || owner->name != array.owner) {
        owner.reset();
        owner.reset(Mat_VarRead(mat.get(), array.owner.c_str()));
    }
    Array values;
    visitMatArrays(owner.get(), array.owner, [&](const std::string& name, matvar_t& found) {
        if (name != array.info.name || !found.data || matShape(found) != array.info.shape ||
            matPartType(found) != array.part || bool(found.isComplex) != array.isComplex)
            return;
        const auto* split = static_cast<mat_complex_split_t*>(found.data);
        values = joinedMatParts(array, array.info.shape, array.isComplex ? split->Re : found.data,
                                array.isComplex ? split->Im : nullptr);
    });
    mat.check(!values.isNull());
    return values;
}

class MatSource final : public Source {
public:
    /// `lastOwner` lasts while the file is being opened, when several fields of one structure are read.
    MatSource(InputFile file, const MatArray& array, std::weak_ptr<MatVariable> lastOwner)
        : Source(array.dtype(), array.info.shape, Order::F), m_file(std::move(file)), m_array(array),
          m_lastOwner(std::move(lastOwner)) {}

    Array read(const Block& block, const Progress& progress) override {
        progress.report("Reading " + m_file.name());
        m_file.requireUnchanged();
        const MatFile mat(m_file);
        const bool fitsMatioIndices = elementCount(shape()) <= std::numeric_limits<int>::max();
        if (block.count == shape() || m_array.owner != m_array.info.name || !fitsMatioIndices) {
            const std::shared_ptr<MatVariable> kept = m_lastOwner.lock();
            MatVariable own(nullptr, Mat_VarFree);
            return ArraySource(readWholeMatArray(mat, m_array, kept ? *kept : own)).read(block, progress);
        }

        const MatVariable variable(Mat_VarReadInfo(mat.get(), m_array.owner.c_str()), Mat_VarFree);
        mat.check(variable && matShape(*variable) == shape() && matPartType(*variable) == m_array.part &&
                  bool(variable->isComplex) == m_array.isComplex);
        std::vector<int> start(block.start.begin(), block.start.end());
        std::vector<int> count(block.count.begin(), block.count.end());
        std::vector<int> stride(start.size(), 1);
        const Array real = Array::uninitialized(m_array.part, block.count);
        const Array imaginary = m_array.isComplex ? Array::uninitialized(m_array.part, block.count) : Array();
        mat_complex_split_t split{real.base(), imaginary.base()};
        void* const target = m_array.isComplex ? &split : split.Re;
        // Asked for whole columns of an uncompressed matrix, matio gives the first ones wherever they were to start.
        const bool isColumns = count.size() == 2 && count[0] == shape()[0];
        mat.check(
            (isColumns
                 ? Mat_VarReadDataLinear(mat.get(), variable.get(), target, start[1] * count[0], 1, count[0] * count[1])
                 : Mat_VarReadData(mat.get(), variable.get(), target, start.data(), stride.data(), count.data())) == 0);
        return joinedMatParts(m_array, block.count, split.Re, split.Im);
    }

private:
    InputFile m_file;
    MatArray m_array;
    std::weak_ptr<MatVariable> m_lastOwner;
};

/// Short texts that may be units, such as "verticalUnits".
std::string readMatUnit(const MatFile& mat, const std::string& name) {
    const MatVariable text(Mat_VarRead(mat.get(), name.c_str()), Mat_VarFree);
    if (!text || !text->data)
        return {};
    if (text->data_size == 2)
        return QString::fromUtf16(static_cast<const char16_t*>(text->data), qsizetype(text->nbytes / 2)).toStdString();
    return {static_cast<const char*>(text->data), text->nbytes};
}

std::vector<MatArray> listMatArrays(const MatFile& mat, Attributes& units, const Progress& progress) {
    std::vector<MatArray> arrays;
    while (const MatVariable variable{Mat_VarReadNextInfo(mat.get()), Mat_VarFree}) {
        progress.throwIfCancelled();
        // MATLAB keeps the insides of objects in a variable with no name.
        const std::string owner = variable->name ? variable->name : "";
        if (variable->class_type == MAT_C_CHAR && valueCountOf(matShape(*variable)) <= 64 &&
            lowercase(owner).find("unit") != std::string::npos && units.byName.size() < 16)
            units.byName[owner] = {};
        const std::size_t first = arrays.size();
        double values = 0;
        visitMatArrays(owner.empty() ? nullptr : variable.get(), owner, [&](const std::string& name, matvar_t& found) {
            MatArray array{{name, matShape(found)}, matPartType(found).value(), found.isComplex != 0, owner};
            array.info.storedType = found.isLogical ? "bool" : nameOf(array.dtype());
            values += valueCountOf(array.info.shape);
            arrays.push_back(array);
        });
        for (std::size_t i = first; i < arrays.size(); ++i)
            arrays[i].ownerValues = values;
    }
    for (auto& [name, unit] : units.byName)
        unit.texts = {readMatUnit(mat, name)};
    // Objects that matio does not know are no reason to refuse the arrays beside them.
    mat.forgetProblems();
    return arrays;
}

OpenedFile openMat(const OpenRequest& request) {
    const InputFile& file = request.file;
    const MatFile mat(file);
    const mat_ft version = Mat_GetVersion(mat.get());
    if (version == MAT_FT_MAT5)
        requireWholeMatVariables(file);
    Container container{version == MAT_FT_MAT4 ? "MATLAB, version 4" : "MATLAB, version 5 to 7"};
    Attributes& units = container.groups[""];
    const std::vector<MatArray> arrays = listMatArrays(mat, units, request.progress);
    const auto lastOwner = std::make_shared<MatVariable>(nullptr, Mat_VarFree);
    for (const MatArray& array : arrays) {
        const auto open = [&] {
            checkedShape(file, array.info.shape);
            // A value takes at least a byte, and deflate packs at most 1032 to 1.
            if (array.ownerValues > double(file.size()) * (version == MAT_FT_MAT4 ? 1 : 1100))
                throw file.damaged(
                    fmt::format("it is too short for the {:.0f} values of {}", array.ownerValues, array.owner));
            return std::make_shared<MatSource>(file, array, lastOwner);
        };
        StoredArray& stored = container.arrays.emplace_back(StoredArray{array.info, open});
        // Tektronix's names.
        const std::string& name = array.info.name;
        if (name == "time" || name == "data")
            stored.attributes.byName["units"].texts = {
                units.text(name == "time" ? "horizontalUnits" : "verticalUnits")};
    }
    OpenedFile opened = openContainer(request, container);
    opened.unpacksWhole = true;
    return opened;
}

} // namespace

FileFormat matFormat() {
    return {"mat",
            "MATLAB 4 to 7 files",
            {"mat"},
            [](std::string_view head) { return head.starts_with("MATLAB 5.0 MAT-file"); },
            openMat};
}

} // namespace fftx
