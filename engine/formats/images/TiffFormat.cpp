#include "formats/images/DataBar.h"
#include "formats/images/GeoTiff.h"
#include "formats/images/ImageFormats.h"
#include "formats/images/OmeTiff.h"
#include "formats/images/Orientation.h"
#include "formats/images/TiffSource.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// Larger pictures are not searched for a data bar, as opening them would have to decode too much.
constexpr double drawnBarSearchLimit = 1 << 28;

void goToTiffPage(const TiffFile& tiff, const InputFile& file, const TiffPlace& page) {
    if (!TIFFSetSubDirectory(tiff.get(), page.offset))
        throw file.damaged("a page cannot be found (" + tiff.problem() + ")");
}

/// Completes what the description said. `first` is the first page of the file. Ends on the series' own page.
void calibrateTiffSeries(const TiffFile& tiff, const InputFile& file, const TiffPlace& first, TiffSeries& series) {
    TiffCalibration& calibration = series.stack.calibration;
    const TiffPlace& own = series.ownPage();
    const auto readPage = [&](const TiffPlace& page) {
        goToTiffPage(tiff, file, page);
        if (!calibration.hasPixelSize() && calibration.maker.empty() &&
            (own.isPreview || !readMicroscopeTags(tiff, file, calibration)) && !readGeoTiffKeys(tiff, calibration))
            readTiffResolution(tiff, calibration);
    };
    readPage(own);
    // A rendering that comes first may carry the tags for both, though what they say of its values is its own.
    if (first.offset != own.offset && first.kind.rows == own.kind.rows && first.kind.columns == own.kind.columns) {
        const ValueScale values = calibration.values;
        readPage(first);
        calibration.values = values;
        goToTiffPage(tiff, file, own);
    }
    if (ValueScale values = gdalValueScale(tiff); !values.packings.empty())
        calibration.values = std::move(values);
    if (series.stack.axes.size() == 1 && series.stack.axes[0] == Axis{"page"})
        series.stack.axes[0] = calibration.page;
}

/// Of the current page. Where the numbers are a measurement, a palette of colours is only a way to show them.
Palette paletteToApply(const TiffFile& tiff, const TiffSeries& series) {
    const TiffCalibration& calibration = series.stack.calibration;
    if (!series.stack.writer.empty() || series.isBare || calibration.values.changesValues())
        return {};
    Palette palette = tiffPalette(tiff);
    const bool isMicrograph = !calibration.maker.empty() && !isGeoTiffPage(tiff);
    return isMicrograph && !isGreyPalette(palette) ? Palette() : palette;
}

/// An array that the file offers.
struct TiffVariable {
    const TiffSeries* series;
    Palette palette;
    /// The last rows, which are left out.
    Index barRows = 0;

    int rowAxis() const { return int(series->stack.shape.size()); }

    Shape croppedShape() const {
        Shape shape = tiffSeriesShape(*series, palette);
        shape[rowAxis()] -= barRows;
        return shape;
    }

    VariableInfo info(std::string name, VariableRole role) const {
        Shape shape = croppedShape();
        const auto rows = shape.begin() + rowAxis();
        if (series->ownPage().orientation >= ORIENTATION_LEFTTOP)
            std::iter_swap(rows, rows + 1);
        if (series->stack.hasSamplesFirst)
            std::rotate(rows, shape.end() - 1, shape.end());
        const auto type = series->kind().storedType();
        return {std::move(name), shape, type ? type->name() : "unknown", role};
    }
};

Index dataBarRows(const TiffFile& tiff, const OpenRequest& request, const TiffVariable& variable) {
    const TiffCalibration& calibration = variable.series->stack.calibration;
    const TiffPageKind& kind = variable.series->kind();
    if (calibration.mayHaveDrawnBar && kind.bits <= 16 && kind.sampleFormat == SAMPLEFORMAT_UINT && kind.storedType() &&
        valueCountOf({kind.rows, kind.columns, kind.samples}) <= drawnBarSearchLimit)
        return kind.rows - rowsAboveDrawnBar(*tiffSource(tiff, request.file, *variable.series, variable.palette),
                                             variable.rowAxis(), request.progress);
    return calibration.barRows > 0 && calibration.barRows < kind.rows ? calibration.barRows : 0;
}

void describeTiff(OpenedFile& opened, const TiffVariable& variable) {
    const TiffStack& stack = variable.series->stack;
    const TiffPageKind& kind = variable.series->kind();
    const int rowAxis = variable.rowAxis();
    // tifffile marks any three or four planes as colours, whatever they hold.
    const bool arePlanes = stack.hasSamplesFirst && (kind.bits > 16 || kind.sampleFormat != SAMPLEFORMAT_UINT);
    describePicture(opened, rowAxis,
                    !isGreyPalette(variable.palette) || (kind.photometric == PHOTOMETRIC_RGB && !arePlanes));
    opened.info.axes[rowAxis] = stack.calibration.y;
    opened.info.axes[rowAxis + 1] = stack.calibration.x;
    for (int axis = 0; axis < rowAxis; ++axis) {
        if (stack.axes[axis].name == "channel" && opened.info.channelAxis < 0)
            opened.setChannels(axis, stack.axes[axis].labels);
        else
            opened.info.axes[axis] = stack.axes[axis];
    }
    opened.info.warnings = stack.calibration.warnings;
    std::ranges::copy(stack.calibration.facts, std::back_inserter(opened.info.facts));
    if (!stack.calibration.maker.empty())
        opened.addFact("Pixel size",
                       fmt::format("{} the {} metadata", stack.calibration.hasPixelSize() ? "from" : "not given by",
                                   stack.calibration.maker));
    if (kind.photometric == PHOTOMETRIC_MINISWHITE)
        opened.addFact("Values", "as stored, in which 0 is white");
}

void moveSamplesBeforeRows(OpenedFile& opened, int rowAxis) {
    std::vector<AxisSource> from(opened.info.shape.size());
    for (std::size_t axis = 0; axis < from.size(); ++axis)
        from[axis].axis = int(axis);
    std::rotate(from.begin() + rowAxis, from.end() - 1, from.end());
    std::rotate(opened.info.axes.begin() + rowAxis, opened.info.axes.end() - 1, opened.info.axes.end());
    opened.setSource(rearrangedSource(opened.source, std::move(from)));
    opened.info.channelAxis = rowAxis;
}

OpenedFile openTiffVariable(const TiffFile& tiff, const InputFile& file, const TiffVariable& variable) {
    const TiffSeries& series = *variable.series;
    const TiffStack& stack = series.stack;
    const int bits = series.kind().bits;
    goToTiffPage(tiff, file, series.ownPage());
    OpenedFile opened(fmt::format("{}{}TIFF, {} bit{} per sample", stack.writer, stack.writer.empty() ? "" : " ", bits,
                                  bits == 1 ? "" : "s"),
                      tiffSource(tiff, file, series, variable.palette));
    describeTiff(opened, variable);
    if (stack.writer != "ImageJ" && stack.writer != "OME") {
        const bool isMetric = tiff.tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT) == RESUNIT_CENTIMETER &&
                              tiff.tag<float>(TIFFTAG_XRESOLUTION) >= 500;
        if (const double step = isMetric ? tiffPixelSize(tiff, TIFFTAG_XRESOLUTION) : 1;
            step != stack.calibration.x.step)
            opened.info.stepInVersion1 = step;
    }
    // The microscope counts the bar in stored rows, so it goes before the picture is turned.
    if (variable.barRows > 0)
        opened.setSource(croppedSource(opened.source, Block::whole(variable.croppedShape())));
    applyValueScale(opened, stack.calibration.values);
    orientPicture(opened, variable.rowAxis(), series.ownPage().orientation);
    if (stack.hasSamplesFirst)
        moveSamplesBeforeRows(opened, variable.rowAxis());
    nameShapedAxes(opened, stack);
    return opened;
}

OpenedFile openTiff(const OpenRequest& request) {
    const InputFile& file = request.file;
    const TiffFile tiff(file.device(), "r");
    if (!tiff.get())
        throw file.damaged(tiff.problem());
    const TiffPlace first(tiff, file);
    std::vector<TiffSeries> all = surveyTiff(tiff, request);

    std::vector<TiffVariable> variables;
    std::vector<VariableInfo> infos;
    for (TiffSeries& series : all) {
        calibrateTiffSeries(tiff, file, first, series);
        TiffVariable& variable = variables.emplace_back(TiffVariable{&series, paletteToApply(tiff, series)});
        variable.barRows = dataBarRows(tiff, request, variable);
        infos.push_back(variable.info(fmt::format("image{}", infos.size()), series.role));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (variables[i].barRows == 0)
            continue;
        variables.push_back({&all[i], variables[i].palette});
        infos.push_back(variables.back().info(infos[i].name + "_with_bar", VariableRole::Auxiliary));
    }

    const std::size_t chosen = infos.size() > 1 ? chooseVariable(request, infos) : 0;
    OpenedFile opened = openTiffVariable(tiff, file, variables[chosen]);
    opened.info.storedType = infos[chosen].storedType;
    if (variables[chosen].barRows > 0)
        opened.addFact("Data bar", fmt::format("{} rows left out; --variable {}_with_bar keeps them",
                                               variables[chosen].barRows, infos[chosen].name));
    if (infos.size() > 1)
        opened.setVariables(std::move(infos), chosen);
    return opened;
}

bool recognisesTiff(std::string_view head) {
    using namespace std::string_view_literals;
    const std::string_view magic = head.substr(0, 4);
    return magic == "II*\0"sv || magic == "MM\0*"sv || magic == "II+\0"sv || magic == "MM\0+"sv;
}

std::vector<std::string> tiffCompanions(const InputFile& file) {
    if (!recognisesTiff(file.bytes(0, 4)))
        return {};
    const TiffFile tiff(file.device(), "r");
    std::vector<std::string> paths = tiff.get() ? OmeTiff(tiff, file).otherFiles() : std::vector<std::string>();
    if (const auto notes = microscopeNotesBeside(file))
        paths.push_back(notes->path());
    return paths;
}

} // namespace

FileFormat tiffFormat() {
    return {"tiff", "TIFF images and stacks", {"tif", "tiff", "btf"}, recognisesTiff, openTiff, tiffCompanions};
}

} // namespace fftx
