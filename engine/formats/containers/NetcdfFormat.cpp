#include "core/DTypes.h"
#include "formats/containers/Container.h"
#include "formats/containers/ContainerFormats.h"
#include "formats/containers/NetcdfHeader.h"

#include <fmt/format.h>
#include <netcdf.h>

#include <algorithm>

// The classic formats. netCDF-4 is HDF5, and is read as that.
namespace fftx {
namespace {

bool recognisesNetcdf(std::string_view head) {
    return head.starts_with("CDF\1") || head.starts_with("CDF\2") || head.starts_with("CDF\5");
}

class NetcdfFile {
public:
    /// The path is absolute and the content classic, so the library never takes it for an address or a store.
    explicit NetcdfFile(const InputFile& file) : m_file(file) {
        if (!recognisesNetcdf(file.bytes(0, 4)))
            throw file.error("is not a netCDF file", "Leave the format to be recognised.");
        requireWholeNetcdf(file);
        check(nc_open(file.nativePath().c_str(), NC_NOWRITE, &m_id));
    }
    NetcdfFile(const NetcdfFile&) = delete;
    ~NetcdfFile() { nc_close(m_id); }
    operator int() const { return m_id; }

    void check(int status) const {
        if (status != NC_NOERR)
            throw m_file.damaged(fmt::format("netCDF cannot read it ({})", nc_strerror(status)));
    }

private:
    const InputFile& m_file;
    int m_id = -1;
};

std::optional<DType> netcdfType(nc_type type) {
    static const std::map<nc_type, DType> types{
        {NC_BYTE, DType::Int8},     {NC_UBYTE, DType::UInt8},   {NC_SHORT, DType::Int16}, {NC_USHORT, DType::UInt16},
        {NC_INT, DType::Int32},     {NC_UINT, DType::UInt32},   {NC_INT64, DType::Int64}, {NC_UINT64, DType::UInt64},
        {NC_FLOAT, DType::Float32}, {NC_DOUBLE, DType::Float64}};
    return types.contains(type) ? std::optional(types.at(type)) : std::nullopt;
}

/// Opens the file for each read: the library gives zeros for whatever is cut off after it was opened.
class NetcdfSource final : public Source {
public:
    NetcdfSource(InputFile file, int variable, DType dtype, const Shape& shape)
        : Source(dtype, shape), m_file(std::move(file)), m_variable(variable) {}

    Array read(const Block& block, const Progress& progress) override {
        progress.report("Reading " + m_file.name());
        m_file.requireUnchanged();
        const NetcdfFile netcdf(m_file);
        const std::vector<std::size_t> start(block.start.begin(), block.start.end());
        const std::vector<std::size_t> count(block.count.begin(), block.count.end());
        Array values = Array::uninitialized(dtype(), block.count);
        netcdf.check(nc_get_vara(netcdf, m_variable, start.data(), count.data(), values.base()));
        return values;
    }

private:
    InputFile m_file;
    int m_variable;
};

class NetcdfContents {
public:
    explicit NetcdfContents(const InputFile& file) : m_file(file), m_netcdf(file) {
        int dimensions = 0;
        int variables = 0;
        m_netcdf.check(nc_inq(m_netcdf, &dimensions, &variables, nullptr, nullptr));
        for (int id = 0; id < dimensions; ++id) {
            std::size_t length = 0;
            m_netcdf.check(nc_inq_dim(m_netcdf, id, m_name.data(), &length));
            m_dimensions.emplace_back(m_name.data(), Index(length));
        }
        container.groups[""] = attributesOf(NC_GLOBAL);
        for (int id = 0; id < variables; ++id)
            addVariable(id);
    }

    Container container{.format = "netCDF, classic", .hasNetcdfFill = true};

private:
    Attributes attributesOf(int variable) {
        constexpr std::size_t longest = 4096;
        int count = 0;
        m_netcdf.check(nc_inq_varnatts(m_netcdf, variable, &count));
        Attributes attributes;
        for (int i = 0; i < count; ++i) {
            nc_type type = NC_NAT;
            std::size_t length = 0;
            m_netcdf.check(nc_inq_attname(m_netcdf, variable, i, m_name.data()));
            const std::string name = m_name.data();
            if (nc_inq_att(m_netcdf, variable, name.c_str(), &type, &length) != NC_NOERR)
                continue;
            const std::optional<DType> dtype = netcdfType(type);
            if (length > longest)
                continue;
            Attribute& attribute = attributes.byName[name];
            attribute.isFloating = dtype && isFloating(*dtype);
            if (std::string text(length, '\0'); type == NC_CHAR) {
                m_netcdf.check(nc_get_att_text(m_netcdf, variable, name.c_str(), text.data()));
                attribute.texts = {text.substr(0, text.find('\0'))};
            } else if (dtype && length > 0) {
                attribute.numbers.resize(length);
                m_netcdf.check(nc_get_att_double(m_netcdf, variable, name.c_str(), attribute.numbers.data()));
            }
        }
        return attributes;
    }

    void addVariable(int id) {
        int rank = 0;
        nc_type type = NC_NAT;
        m_netcdf.check(nc_inq_var(m_netcdf, id, m_name.data(), &type, &rank, nullptr, nullptr));
        StoredArray array{{m_name.data()}};
        std::vector<int> ids(rank);
        m_netcdf.check(nc_inq_vardimid(m_netcdf, id, ids.data()));
        const std::optional<DType> dtype = netcdfType(type);
        for (const int dimension : ids) {
            const auto& [name, length] = m_dimensions[dimension];
            array.info.shape.push_back(length);
            array.dimensions.push_back({name, name});
        }
        array.attributes = attributesOf(id);
        if (!dtype)
            return;
        array.info.storedType = nameOf(*dtype);
        array.open = [file = m_file, id, dtype = *dtype, shape = array.info.shape] {
            return std::make_shared<NetcdfSource>(file, id, dtype, checkedShape(file, shape));
        };
        container.arrays.push_back(std::move(array));
    }

    const InputFile& m_file;
    NetcdfFile m_netcdf;
    std::vector<std::pair<std::string, Index>> m_dimensions;
    std::array<char, NC_MAX_NAME + 1> m_name{};
};

} // namespace

FileFormat netcdfFormat() {
    return {"netcdf", "netCDF", {"nc", "cdf", "nc3", "nc4"}, recognisesNetcdf, [](const OpenRequest& request) {
                const FileFormat hdf5 = hdf5Format();
                if (hdf5.recognises(request.file.bytes(0, 4096)))
                    return hdf5.open(request);
                NetcdfContents contents(request.file);
                return openContainer(request, contents.container);
            }};
}

} // namespace fftx
