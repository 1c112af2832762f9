#include "formats/images/TiffSeries.h"

#include "formats/images/OmeTiff.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fftx {
namespace {

constexpr std::size_t tiffSeriesLimit = 1000;

/// The pages of a file, with what they say of each other.
struct TiffContents {
    std::vector<TiffPlace> pages;
    /// By the number of their first page.
    std::map<std::size_t, TiffSeries> described;
    std::vector<TiffPlace> subPages;
    bool lacksSubPages = false;
};

/// Past 4 GB, ImageJ writes one page and then the bare pixels of all the others.
bool canBeBare(const TiffFile& tiff, const TiffStack& stack) {
    return stack.mayBeBare && !stack.shape.empty() && TiffPageKind(tiff).bits % 8 == 0 && !TIFFIsTiled(tiff.get()) &&
           tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE &&
           (TiffPageKind(tiff).samples == 1 || tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE);
}

std::span<const toff_t> subPageOffsets(const TiffFile& tiff) {
    std::uint16_t count = 0;
    const toff_t* offsets = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &count, &offsets);
    return {offsets, offsets ? count : 0U};
}

TiffContents readTiffContents(const TiffFile& tiff, const OpenRequest& request) {
    TiffContents contents;
    std::set<toff_t> seen;
    // Each with the orientation of its parent, which it shares unless it states its own.
    std::vector<std::pair<toff_t, int>> pending;
    const auto notePage = [&](const TiffPlace& page) {
        request.progress.throwIfCancelled();
        for (const toff_t offset : subPageOffsets(tiff)) {
            if (offset != 0 && seen.insert(offset).second)
                pending.emplace_back(offset, page.orientation);
        }
    };
    forEachTiffPage(tiff, request.file, [&] {
        const std::size_t number = contents.pages.size();
        seen.insert(contents.pages.emplace_back(tiff, request.file).offset);
        notePage(contents.pages.back());
        std::optional<TiffStack> stack = number == 0 ? imageJStack(tiff) : std::nullopt;
        if (!stack)
            stack = shapedStack(tiff);
        if (stack)
            contents.described[number] = {.stack = *stack, .isBare = canBeBare(tiff, *stack)};
    });

    for (std::size_t next = 0; next < pending.size();) {
        const auto [offset, orientation] = pending[next++];
        request.file.requireSize(double(offset));
        if (!TIFFSetSubDirectory(tiff.get(), offset)) {
            contents.lacksSubPages = true;
            continue;
        }
        TiffPlace& page = contents.subPages.emplace_back(tiff, request.file);
        page.orientation = tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION, std::uint16_t(orientation));
        notePage(page);
    }
    return contents;
}

bool belongTogether(const TiffPlace& a, const TiffPlace& b) {
    return a.kind == b.kind && a.isPreview == b.isPreview;
}

void joinLikePages(std::vector<TiffSeries>& series, std::size_t firstOpen, const TiffPlace& page) {
    const auto like = std::find_if(series.begin() + Index(firstOpen), series.end(),
                                   [&](const TiffSeries& one) { return belongTogether(one.pages.front(), page); });
    if (like != series.end())
        like->pages.push_back(page);
    else if (series.size() < tiffSeriesLimit)
        series.push_back({{page}});
}

/// A stated shape takes the pages that it counts. Other pages join any that they resemble.
void groupTiffPages(TiffContents& contents, std::vector<TiffSeries>& series) {
    std::set<toff_t> taken;
    for (const TiffSeries& image : series) {
        for (const TiffPlace& page : image.pages)
            taken.insert(page.fileName.empty() ? page.offset : 0);
    }
    const std::size_t firstOpen = series.size();
    std::vector<TiffSeries> shaped;
    // Some programs repeat the description on every page, so an unfinished stack comes first.
    const auto awaits = [](const TiffSeries& stack, const TiffPlace& page) {
        return belongTogether(stack.pages.front(), page) &&
               (!stack.stack.writer.empty() || double(stack.pages.size()) < valueCountOf(stack.stack.shape));
    };
    for (std::size_t i = 0; i < contents.pages.size(); ++i) {
        const TiffPlace& page = contents.pages[i];
        const auto described = contents.described.find(i);
        const bool isDescribed = described != contents.described.end();
        if (taken.contains(page.offset))
            continue;
        if (!shaped.empty() && awaits(shaped.back(), page) && !(isDescribed && described->second.isBare))
            shaped.back().pages.push_back(page);
        else if (isDescribed && shaped.size() < tiffSeriesLimit)
            shaped.emplace_back(std::move(described->second)).pages.push_back(page);
        else
            joinLikePages(series, firstOpen, page);
    }
    std::ranges::move(shaped, std::back_inserter(series));

    // The arrays are numbered as their pages are, but with later previews and then SubIFDs at the end.
    std::map<toff_t, std::pair<bool, std::size_t>> ranks;
    for (std::size_t i = 0; i < contents.pages.size(); ++i)
        ranks[contents.pages[i].offset] = {i > 0 && contents.pages[i].isPreview, i};
    std::ranges::stable_sort(series.begin() + Index(firstOpen), series.end(), {},
                             [&](const TiffSeries& one) { return ranks[one.pages.front().offset]; });
    const std::size_t firstSub = series.size();
    for (const TiffPlace& page : contents.subPages)
        joinLikePages(series, firstSub, page);
}

/// Pages of up to 8 bits only show what a deeper page measures, and colours what a grey page does, unless that other
/// page is so much smaller that it is a thumbnail itself.
bool isRenderingOf(const TiffPageKind& shown, const TiffPageKind& measured) {
    const double enlargement =
        double(shown.rows) * double(shown.columns) / (double(measured.rows) * double(measured.columns));
    const bool isColoured = shown.photometric == PHOTOMETRIC_RGB && measured.samples == 1;
    if (shown.bits > 8 || !measured.storedType())
        return false;
    if (measured.bits > shown.bits)
        return enlargement <= (isColoured ? 256 : 16);
    return isColoured && measured.bits == 8 && enlargement <= 2;
}

} // namespace

TiffPlace::TiffPlace(const TiffFile& tiff, const InputFile& file)
    : kind(tiff), offset(TIFFCurrentDirOffset(tiff.get())),
      isPreview((tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0 ||
                kind.photometric == PHOTOMETRIC_MASK),
      orientation(tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT)) {
    requireWholeTiffPage(tiff, file);
}

const TiffPlace& TiffSeries::ownPage() const {
    return *std::ranges::find(pages, std::string(), &TiffPlace::fileName);
}

void TiffSeries::fitStackToPages() {
    const double described = valueCountOf(stack.shape);
    const Index count = std::ssize(pages);
    isBare = isBare && count == 1;
    if (isBare || described == double(count))
        return;
    stack.shape.clear();
    stack.axes.clear();
    stack.letters.clear();
    stack.addAxis(count, "page");
    if (described != 1)
        stack.calibration.warnings.push_back(
            fmt::format("The {} metadata describes {} pages, but {} can be found. They were read as a plain stack; the "
                        "rest may be in other files.",
                        stack.writer.empty() ? "file's" : stack.writer, described, count));
}

void forEachTiffPage(const TiffFile& tiff, const InputFile& file, const std::function<void()>& visit) {
    for (visit(); !TIFFLastDirectory(tiff.get()); visit()) {
        if (!TIFFReadDirectory(tiff.get()))
            throw file.damaged("a page cannot be found (" + tiff.problem() + ")");
    }
}

std::vector<TiffSeries> surveyTiff(const TiffFile& tiff, const OpenRequest& request) {
    const OmeTiff ome(tiff, request.file);
    TiffContents contents = readTiffContents(tiff, request);
    std::vector<TiffSeries> series = ome.series(contents.pages, tiffSeriesLimit, request.progress);
    groupTiffPages(contents, series);
    for (TiffSeries& one : series) {
        one.fitStackToPages();
        const auto isShownByIt = [&](const TiffSeries& other) {
            return !other.pages.front().isPreview && isRenderingOf(one.kind(), other.kind());
        };
        if (one.pages.front().isPreview || std::ranges::any_of(series, isShownByIt))
            one.role = VariableRole::Auxiliary;
        if (contents.lacksSubPages)
            one.stack.calibration.warnings.emplace_back("The file lists further images that cannot be read.");
    }
    return series;
}

} // namespace fftx
