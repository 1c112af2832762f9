#pragma once

#include "formats/InputFile.h"

namespace fftx {

struct EdfSignal {
    std::string label;
    std::string unit;
    /// In each record.
    Index samples = 0;
    /// Of its first sample, in bytes from the start of a record.
    Index position = 0;
    /// The physical value is `stored * scale + offset`.
    double scale = 1;
    double offset = 0;
    bool isCalibrated = false;

    bool holdsAnnotations() const { return label == "EDF Annotations" || label == "BDF Annotations"; }
};

/// The layout of an EDF or BDF file. The fields that name people, and the dates, are never looked at.
struct EdfHeader {
    explicit EdfHeader(const InputFile& file);

    static bool recognises(std::string_view head);

    /// "EDF", "BDF+D", ...
    std::string kind;
    Index sampleBytes = 2;
    Index dataStart = 0;
    Index recordBytes = 0;
    Index records = 0;
    double recordSeconds = 0;
    std::vector<EdfSignal> channels;
    /// Set if the file's length and its count of records disagree.
    std::string warning;

private:
    void readChannels(const InputFile& file, Index count);
    void countRecords(const InputFile& file, Index stated);
};

} // namespace fftx
