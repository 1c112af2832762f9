#pragma once

#include <fftexplorer/Array.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace fftx {

/// A helper is a kernel of the route round the library: it repacks, scales or runs custom code.
enum class LaunchRole { Transform, Transpose, Copy, Helper };

constexpr auto enumNames(LaunchRole) {
    return std::to_array<std::string_view>({"transform", "transpose", "copy", "helper"});
}

/// A kernel or a buffer copy on a device's queue, or several that are alike.
struct Launch {
    std::string name;
    LaunchRole role = LaunchRole::Transform;
    /// The step of the route that it serves.
    std::string step;
    /// Work items in all and in one group, as OpenCL orders them. A copy has neither, and the driver may choose the
    /// second.
    Shape globalSize;
    Shape localSize;
    Index count = 1;
    /// Of all `count` together, by the device's clock.
    double ms = 0;
};

/// Lists launches in order, in bounded room. Beyond `mostRows` of them, those that are alike share a row, and the last
/// row takes any that find no other.
class LaunchList {
public:
    static constexpr std::size_t mostRows = 48;

    void add(Launch launch);
    const std::vector<Launch>& rows() const { return m_rows; }

private:
    void merge(Launch launch);

    std::vector<Launch> m_rows;
    bool m_merges = false;
};

} // namespace fftx
