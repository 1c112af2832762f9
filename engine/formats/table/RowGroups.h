#pragma once

#include "formats/table/Table.h"

#include <span>

// The ways in which one table holds several sensors or runs, one row or one stretch after another.
namespace fftx {

struct RowGroups {
    /// The rows of each sensor or run.
    std::vector<std::vector<Index>> rows;
    std::vector<std::string> names;
    /// The columns that tell them apart.
    std::vector<std::size_t> keys;
    /// The file says that they are separate.
    bool isCertain = false;
};

/// The positions in `rows` at which time starts again, and passes over times that it has had.
std::vector<std::size_t> restartsIn(const std::vector<double>& times, std::span<const Index> rows);

/// By the columns that name the sensor or the run of each row. `values` are the columns that are wanted as signals.
std::optional<RowGroups> groupsByKey(const Table& table, const std::vector<double>& times, std::span<const Index> rows,
                                     const std::vector<std::size_t>& values);
/// By each column of words, and each of numbers that is named as a key, whatever the times are.
std::vector<RowGroups> groupsByEachColumn(const Table& table, std::span<const Index> rows,
                                          const std::vector<std::size_t>& values);
/// Certain if each run has a caption of its own.
RowGroups groupsByRun(const Table& table, std::span<const Index> rows, std::vector<std::size_t> restarts);
/// The first row of each time, the second, and so on. The rows are in order of time.
RowGroups groupsByTurn(const std::vector<double>& times, std::span<const Index> rows);

} // namespace fftx
