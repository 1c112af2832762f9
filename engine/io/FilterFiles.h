#pragma once

#include "io/Load.h"
#include "pipeline/FilterJob.h"

namespace fftx {

/// Reads the kernel's file or the second data set, if the operation has one.
FilterJob loadFilterJob(const Job& job, const FilterSettings& settings, const Progress& progress = {});

/// A filter's result with the axes of its data.
Dataset filteredDataset(const FilterJob& job, const Array& result);

enum class ResultFormat { Array, Picture, FloatPicture, Sound };

/// By the path's ending. Throws ErrorCode::Usage if there is no such format or it cannot hold the job's result, so
/// that a caller can refuse before long work.
ResultFormat resultFormatFor(const std::string& path, const FilterJob& job);

/// Writes atomically. Returns warnings about what the format could not keep.
std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const Array& result);

/// Whether the channels start with red, green and blue.
bool hasColourChannels(const Dataset& data);

} // namespace fftx
