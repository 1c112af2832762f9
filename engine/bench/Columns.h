#pragma once

#include "bench/Results.h"

namespace fftx {

/// Which tables need a column. Detail is for the window alone.
enum class ColumnUse { Always, Fftw, Ceiling, SeveralDevices, Detail };

/// A column of the results, in the window's table and on the console.
struct BenchColumn {
    std::string title;
    std::string help;
    ColumnUse use = ColumnUse::Always;
    /// Empty for what was not measured.
    std::function<std::string(const BenchRow&)> text;
    /// What a column of numbers sorts by, with NaN for what was not measured. Null for a column of words.
    std::function<double(const BenchRow&)> value;
    /// Characters that its results need on the console.
    int width = 0;
};

const std::vector<BenchColumn>& benchColumns();

} // namespace fftx
