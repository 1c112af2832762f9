#pragma once

#include "formats/images/TiffSeries.h"

namespace fftx {

/// The OME metadata of a TIFF file, which says which page of which file holds each plane of its images.
class OmeTiff {
public:
    /// A TiffData element: pages that hold consecutive planes.
    struct Run {
        /// Empty for the file itself.
        std::string fileName;
        std::optional<Index> firstPage;
        Index planeCount = 0;
        /// Along each axis of the stack. Empty if it lies outside.
        std::optional<Shape> start;
    };
    struct Image {
        TiffStack stack;
        std::vector<Run> runs;
    };

    /// From the current page. A file without such metadata has no images.
    OmeTiff(const TiffFile& tiff, const InputFile& file);

    /// Up to `limit` of the images that have a plane among `pages`, which are the file's own.
    std::vector<TiffSeries> series(const std::vector<TiffPlace>& pages, std::size_t limit,
                                   const Progress& progress) const;
    /// The paths of the other files that those images draw on.
    std::vector<std::string> otherFiles() const;

private:
    InputFile m_file;
    std::string m_metadataName;
    std::vector<Image> m_images;
};

} // namespace fftx
