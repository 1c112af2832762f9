#pragma once

#include "formats/table/RowGroups.h"

#include <span>
#include <string_view>
#include <vector>

// Whether a column of a few words names sensors, or only describes one signal, where the times do not tell.
namespace fftx {

/// From the least evidence of sensors to the most.
enum class KeyMeaning {
    /// It is a status, or comes and goes as one does.
    State,
    /// The rows lie as those of sensors would, but nothing else suggests them.
    Unknown,
    MaybeSensors,
    Sensors
};

/// "status", "mode", "sensor_state" and the like.
bool isStateName(std::string_view name);
/// Has "sensor", "station", "run" or the like in it.
bool isNamedAsKey(const TableColumn& column);

/// `groups` are `rows` parted by one column, and `values` the columns that are wanted as signals.
KeyMeaning meaningOfKey(const Table& table, const RowGroups& groups, std::span<const Index> rows,
                        const std::vector<std::size_t>& values);

} // namespace fftx
