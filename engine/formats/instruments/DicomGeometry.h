#pragma once

#include "formats/FileFormat.h"
#include "formats/instruments/DicomFile.h"

// Where the pixels and frames of a DICOM image lie, in space and time.
namespace fftx {

/// A picture, or a part of one that has a scale of its own.
struct DicomRegion {
    /// Rows and columns.
    Block part;
    std::array<Axis, 2> axes;
    /// Where the spacing was taken from, and what is doubtful about it. Either may be empty.
    std::string origin;
    std::string warning;
};

/// The whole picture, then the regions of an ultrasound image.
std::vector<DicomRegion> dicomRegions(const DicomFile& file, Index frames, Index rows, Index columns);

struct DicomStack {
    /// Empty for one frame; (volumes, slices) if each place is pictured several times.
    Shape shape;
    /// One with no unit only counts pictures or volumes.
    std::vector<Axis> axes;
    /// The file's frames in the C order of `shape`. Empty if they are in order already.
    std::vector<Index> order;
    std::string warning;
};

DicomStack dicomStack(const DicomFile& file, Index frames);

} // namespace fftx
