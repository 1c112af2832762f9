#include "core/DTypes.h"
#include "io/containers/Container.h"
#include "io/containers/ContainerFormats.h"

#include <fmt/format.h>
#include <netcdf.h>

#include <algorithm>
#include <cmath>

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

/// Lists the file, and adds up the bytes that it must have: the library does not notice that one is cut off.
class NetcdfContents {
public:
    explicit NetcdfContents(const InputFile& file)
        : m_file(file), m_netcdf(file), m_countBytes(file.bytes(3, 1) == "\5" ? 8 : 4),
          m_offsetBytes(file.bytes(3, 1) == "\1" ? 4 : 8), m_bytes(16 + 4 * m_countBytes) {
        int dimensions = 0;
        int variables = 0;
        m_netcdf.check(nc_inq(m_netcdf, &dimensions, &variables, nullptr, &m_recordDimension));
        for (int id = 0; id < dimensions; ++id) {
            std::size_t length = 0;
            m_netcdf.check(nc_inq_dim(m_netcdf, id, m_name.data(), &length));
            m_dimensions.emplace_back(takeName(), Index(length));
            m_bytes += m_countBytes;
        }
        container.groups[""] = attributesOf(NC_GLOBAL);
        for (int id = 0; id < variables; ++id)
            addVariable(id);
        // A lone record variable is not padded, and nor need the very end be.
        const double records = m_recordDimension < 0 ? 0 : double(m_dimensions.at(m_recordDimension).second);
        for (const double bytes : m_recordBytes)
            m_bytes += records * (m_recordBytes.size() == 1 ? bytes : padded(bytes));
        file.requireSize(m_bytes - m_lastPadding);
    }

    Container container{.format = "netCDF, classic", .hasNetcdfFill = true};

private:
    static double padded(double bytes) { return 4 * std::ceil(bytes / 4); }

    std::string takeName() {
        std::string name = m_name.data();
        m_bytes += m_countBytes + padded(double(name.size()));
        return name;
    }

    Attributes attributesOf(int variable) {
        constexpr std::size_t longest = 4096;
        int count = 0;
        m_netcdf.check(nc_inq_varnatts(m_netcdf, variable, &count));
        Attributes attributes;
        for (int i = 0; i < count; ++i) {
            nc_type type = NC_NAT;
            std::size_t length = 0;
            m_netcdf.check(nc_inq_attname(m_netcdf, variable, i, m_name.data()));
            const std::string name = takeName();
            if (nc_inq_att(m_netcdf, variable, name.c_str(), &type, &length) != NC_NOERR)
                continue;
            const std::optional<DType> dtype = netcdfType(type);
            m_bytes += 4 + m_countBytes + padded(double(length) * double(dtype ? elementBytes(*dtype) : 1));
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
        StoredArray array{{takeName()}};
        std::vector<int> ids(rank);
        m_netcdf.check(nc_inq_vardimid(m_netcdf, id, ids.data()));
        const std::optional<DType> dtype = netcdfType(type);
        auto bytes = double(dtype ? elementBytes(*dtype) : 1);
        for (const int dimension : ids) {
            m_netcdf.check(dimension >= 0 && dimension < std::ssize(m_dimensions) ? NC_NOERR : NC_EBADDIM);
            const auto& [name, length] = m_dimensions[dimension];
            array.info.shape.push_back(length);
            array.dimensions.push_back({name, name});
            bytes *= dimension == m_recordDimension ? 1 : double(length);
        }
        array.attributes = attributesOf(id);
        m_bytes += (3 + rank) * m_countBytes + 8 + m_offsetBytes;
        const bool isRecord = !ids.empty() && ids[0] == m_recordDimension;
        if (isRecord)
            m_recordBytes.push_back(bytes);
        else
            m_bytes += padded(bytes);
        if (isRecord || m_recordBytes.empty())
            m_lastPadding = padded(bytes) - bytes;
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
    double m_countBytes;
    double m_offsetBytes;
    double m_bytes;
    double m_lastPadding = 0;
    std::vector<double> m_recordBytes;
    int m_recordDimension = -1;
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
