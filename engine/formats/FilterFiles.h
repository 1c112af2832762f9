#pragma once

#include "formats/Load.h"
#include "jobs/FilterJob.h"

namespace fftx {

/// Reads the kernel's file or the second data set, if the operation has one. `excerpt` is the part of its file that
/// the data is, which a second file of the same length follows.
FilterJob loadFilterJob(const Job& job, const FilterSettings& settings, const Progress& progress = {},
                        const std::optional<Excerpt>& excerpt = {});

/// Keeps the mask on its bins, where `settings` differ from `before` in the rate, the steps or the unit. `info` and
/// `job` are of that data under any calibration. Throws if the new one does not suit it.
void keepMaskOnItsBins(Settings& settings, const SourceSettings& before, const SourceInfo& info, const Job& job);

/// A filter's result with the axes of its data.
Dataset filteredDataset(const FilterJob& job, const Array& result);

enum class ResultFormat { Array, Picture, FloatPicture, Sound, Table };

constexpr bool isPicture(ResultFormat format) {
    return format == ResultFormat::Picture || format == ResultFormat::FloatPicture;
}

/// By the path's ending. Throws ErrorCode::Usage if there is no such format or it cannot hold the job's result, so
/// that a caller can refuse before long work.
ResultFormat resultFormatFor(const std::string& path, const FilterJob& job);

/// What a job was read from. A saved result takes names, dates, levels and transparency from it.
struct ResultOrigin {
    SourceSettings source;
    SourceInfo info;
    /// Replaces the centre frequency that the file gives.
    std::optional<double> centreFrequency;
};

/// Writes atomically. Returns warnings about what was scaled or left out, and throws where values would be lost.
std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const ResultOrigin& origin,
                                      const Array& result);
/// The same for a signal whose blocks hold all its channels, and come in order of time. A picture comes as one block.
std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const ResultOrigin& origin,
                                      const BlockProducer& blocks);

/// Whether the channels start with red, green and blue.
bool hasColourChannels(const Dataset& data);

} // namespace fftx
