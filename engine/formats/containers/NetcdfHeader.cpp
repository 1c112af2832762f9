#include "formats/containers/NetcdfHeader.h"

#include <netcdf.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

double paddedToWords(double bytes) {
    return 4 * std::ceil(bytes / 4);
}

class NetcdfWalk {
public:
    explicit NetcdfWalk(const InputFile& file) : m_file(file), m_version(file.bytes(3, 1).at(0)) {}

    /// The least size of the file.
    double run() {
        const double records = count();
        std::vector<double> lengths;
        for (Index i = listLength(); i > 0; --i) {
            skipName();
            lengths.push_back(count());
        }
        skipAttributes();
        double end = 0;
        double firstRecordEnd = 0;
        std::vector<double> recordParts;
        for (Index i = listLength(); i > 0; --i) {
            skipName();
            double values = 1;
            bool isRecord = false;
            for (Index axis = atMost(count(), NC_MAX_VAR_DIMS); axis > 0; --axis) {
                const double length = lengths[atMost(count(), double(lengths.size()) - 1)];
                isRecord = isRecord || length == 0;
                values *= std::max(1.0, length);
            }
            skipAttributes();
            const double bytes = double(atMost(values * typeBytes(), 1e17));
            count(); // Its size, which overflows in large variables.
            double& last = isRecord ? firstRecordEnd : end;
            last = std::max(last, double(atMost(number(m_version == 1 ? 4 : 8), 1e17)) + bytes);
            if (isRecord)
                recordParts.push_back(bytes);
        }
        double stride = 0;
        for (const double bytes : recordParts)
            stride += recordParts.size() == 1 ? bytes : paddedToWords(bytes);
        return std::max(end, records > 0 ? firstRecordEnd + (records - 1) * stride : 0);
    }

private:
    double number(Index bytes) {
        std::array<unsigned char, 8> digits{};
        m_file.read(m_at, bytes, digits.data());
        m_at += bytes;
        double value = 0;
        for (Index i = 0; i < bytes; ++i)
            value = 256 * value + digits[i];
        return value;
    }
    double count() { return double(atMost(number(m_version == 5 ? 8 : 4), 1e17)); }

    Index atMost(double value, double limit) const {
        if (!(value <= limit))
            throw m_file.damaged("its header has an impossible number");
        return Index(value);
    }
    Index listLength() {
        number(4);
        return atMost(count(), double(m_file.size()) / 8);
    }
    double typeBytes() {
        constexpr std::array bytes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
        const int size = bytes[atMost(number(4), NC_UINT64)];
        atMost(1, size);
        return size;
    }
    void skip(double bytes) {
        m_file.requireSize(double(m_at) + paddedToWords(bytes));
        m_at += Index(paddedToWords(bytes));
    }
    void skipName() { skip(double(atMost(count(), NC_MAX_NAME))); }
    void skipAttributes() {
        for (Index i = listLength(); i > 0; --i) {
            skipName();
            const double size = typeBytes();
            skip(size * count());
        }
    }

    const InputFile& m_file;
    char m_version;
    Index m_at = 4;
};

} // namespace

void requireWholeNetcdf(const InputFile& file) {
    file.requireSize(NetcdfWalk(file).run());
}

} // namespace fftx
