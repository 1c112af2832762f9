#pragma once

#include "formats/images/TiffStack.h"

namespace fftx {

/// A page, and where its directory lies.
struct TiffPlace {
    TiffPageKind kind;
    toff_t offset = 0;
    /// Marked as a thumbnail, an overview or a mask.
    bool isPreview = false;
    int orientation = ORIENTATION_TOPLEFT;
    /// The file beside this one that holds it; otherwise empty.
    std::string fileName;

    /// Of the current page. Throws unless the file holds all of it.
    TiffPlace(const TiffFile& tiff, const InputFile& file);
};

/// Pages that make one array, in the order of its stack.
struct TiffSeries {
    std::vector<TiffPlace> pages;
    TiffStack stack;
    VariableRole role = VariableRole::Unstated;
    /// Only the first page has a directory.
    bool isBare = false;

    const TiffPageKind& kind() const { return pages.front().kind; }
    /// The first that lies in the file itself. There always is one.
    const TiffPlace& ownPage() const;
    /// Falls back on a plain run of pages, with a warning, where the stack does not fit them.
    void fitStackToPages();
};

/// Visits each page of the main chain, from the current one on.
void forEachTiffPage(const TiffFile& tiff, const InputFile& file, const std::function<void()>& visit);

/// Every array in the file, and at least one. `tiff` stands on the first page, and is left on any.
std::vector<TiffSeries> surveyTiff(const TiffFile& tiff, const OpenRequest& request);

} // namespace fftx
