#include "FuzzTargets.h"

#include "core/Text.h"
#include "formats/MemoryFile.h"
#include "formats/NpyHeader.h"
#include "formats/containers/Container.h"
#include "formats/containers/ContainerFormats.h"

namespace fftx {
namespace {

std::vector<std::string> npySeeds() {
    using namespace std::string_literals;
    return {npyPreamble(DType::Int16, {2, 3}, Order::F) + std::string(12, '\1'),
            npyPreamble(DType::Complex64, {2}, Order::C) + std::string(16, '\x7F'),
            "\x93NUMPY\1\0\x1B\0{'descr':'<U2','shape':()}\nm\0\0\0s\0\0\0"s,
            "\x93NUMPY\2\0\x34\0\0\0{'descr':'>f2','fortran_order':False,'shape':(2L,)}\nabcd"s};
}

/// Texts are read only as members of an archive.
void fuzzNpy(std::string_view bytes) {
    if (!readNpyText(InputFile("fuzzed", QByteArray(bytes.data(), std::ssize(bytes)))))
        readEverything(npyFormat(), bytes);
}

double fuzzedNumber(std::string_view text) {
    return QByteArray(text.data(), std::ssize(text)).toDouble();
}

/// A line to an array: "name|type|shape|first,step|attribute=value|...". A third number disturbs one value.
StoredArray fuzzedArray(std::string_view line) {
    std::vector<std::string_view> parts = split(line, '|');
    parts.resize(std::max<std::size_t>(parts.size(), 4));
    const Shape shape = parseShape(parts[2]);
    if (valueCountOf(shape) > 512)
        throw Error(ErrorCode::TooLarge, "Too many values.");
    std::vector<std::string_view> ramp = split(parts[3], ',');
    ramp.resize(3);
    const Array values = Array::uninitialized(parts[1] == "float32" ? DType::Float32 : DType::Float64, shape);
    std::vector<double> numbers(values.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = fuzzedNumber(ramp[0]) + double(i) * fuzzedNumber(ramp[1]) + (i > 9 ? fuzzedNumber(ramp[2]) : 0);
    Array::wrap(numbers.data(), shape).copyTo(values);

    StoredArray array{{std::string(parts[0]), shape, std::string(parts[1])},
                      [values] { return std::make_shared<ArraySource>(values); }};
    for (std::size_t i = 4; i < parts.size(); ++i) {
        const std::size_t equals = parts[i].find('=');
        const std::string value(parts[i].substr(equals + 1));
        array.attributes.byName[std::string(parts[i].substr(0, equals))] = {{fuzzedNumber(value)}, {value}, true};
        if (parts[i].starts_with("dimension="))
            array.dimensions.push_back({value, value});
    }
    array.dimensions.resize(array.dimensions.empty() ? 0 : shape.size());
    return array;
}

void fuzzContainer(std::string_view bytes) {
    FileFormat format;
    format.open = [](const OpenRequest& request) {
        Container container{.format = "MATLAB", .hasNetcdfFill = true};
        const std::string text = request.file.bytes(0, 1024);
        for (const std::string_view line : split(text, '\n'))
            container.arrays.push_back(fuzzedArray(line));
        return openContainer(request, container);
    };
    readEverything(format, bytes, {.gaps = GapRemedy::Keep});
}

std::vector<std::string> containerSeeds() {
    const std::string climate =
        "time|float64|20|5,6|units=hours since 1900-01-01 00:00|calendar=standard\nlat|float32|4|9,-1|units=deg\n"
        "v|int16|20x4x2|0,1|dimension=time|dimension=lat|scale_factor=2|add_offset=1|_FillValue=3|valid_min=0";
    return {
        "t_ms|float32|1x40|0,0.5,7\nx|float64|3x40|1,-2,90|units=V\nFs|float64|1|2000\nmask|bool|3x40|0,0",
        climate,
        "/a/index|datetime64[ns]|30|1e18,1e6\n/a/v|uint8|30x16|3,1,-50\n/p/dt|float64|1|2|units=ms",
        "timestamps|float64|8|1741082400,0.1\nv|int16|8x50|0,1|scale=2|units=V|notes={\"fs\": 500, \"t_unit\": \"s\"}",
        "t|float64|40|-9,1,-30\nx|int16|40|3,-1,50|gain=2|units=V",
        "s.t|float64|32|730000,0.01\ns.y|complex128|32x1|4,-1,40"};
}

/// The library reads only files.
void fuzzNetcdf(std::string_view bytes) {
    FileFormat format;
    format.open = [](const OpenRequest& request) {
        const std::string all = request.file.bytes(0, request.file.size());
        MemoryFile copy = makeMemoryFile();
        copy.file->write(("CDF" + all.substr(std::min<std::size_t>(3, all.size()))).data(), std::ssize(all));
        return netcdfFormat().open({request.file.withContents(std::move(copy)), request.settings, request.progress});
    };
    readEverything(format, bytes, {.gaps = GapRemedy::Keep});
}

/// Two records of a short variable with a unit.
std::string netcdfSeed() {
    std::string bytes = "CDF\1";
    for (const std::uint32_t word : {2,  10, 1, 1,          0x74000000, 0, 0, 0,          11, 1, 1,   0x75000000, 1, 0,
                                     12, 1,  5, 0x756E6974, 0x73000000, 2, 1, 0x56000000, 3,  4, 104, 0x00010002})
        bytes += {char(word >> 24), char(word >> 16), char(word >> 8), char(word)};
    return bytes;
}

} // namespace

std::vector<FuzzTarget> containerTargets() {
    return {{"npy", fuzzNpy, npySeeds()},
            {"container", fuzzContainer, containerSeeds()},
            {"netcdf", fuzzNetcdf, {netcdfSeed()}}};
}

} // namespace fftx
