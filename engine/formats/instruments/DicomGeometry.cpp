#include "formats/instruments/DicomGeometry.h"

#include "formats/instruments/HeaderValues.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

bool isSameSpacing(double a, double b) {
    return std::abs(a - b) <= 1e-3 * std::abs(a);
}

/// Sets the axes from the first kind of spacing that the file states. False if it states none.
bool takePixelSpacing(const DicomFile& file, Index frames, DicomRegion& picture) {
    struct Kind {
        DcmTagKey tag;
        DcmTagKey group;
        const char* origin;
    };
    const bool variesByFrame = file.data().has(DCM_PerFrameFunctionalGroupsSequence);
    for (const Kind& kind :
         {Kind{DCM_PixelSpacing, DCM_PixelMeasuresSequence, ""},
          Kind{DCM_ImagerPixelSpacing, DCM_FramePixelDataPropertiesSequence, "at the detector, not in the subject"},
          Kind{DCM_ImagePlanePixelSpacing, DCM_PixelMeasuresSequence, "in the image plane, not in the subject"},
          Kind{DCM_NominalScannedPixelSpacing, DCM_PixelMeasuresSequence, "on the scanned film or paper"}}) {
        const auto spacingOf = [&](Index frame) {
            return file.holderOf(kind.tag, kind.group, frame).numbers(kind.tag);
        };
        const std::vector<double> spacing = spacingOf(0);
        if (spacing.empty() || spacing.front() <= 0 || spacing.back() <= 0)
            continue;
        for (Index frame = 1; variesByFrame && frame < frames; ++frame) {
            if (!std::ranges::equal(spacing, spacingOf(frame), isSameSpacing)) {
                picture.warning = "The frames differ in pixel size, so lengths are in pixels. Give the size (--step).";
                return true;
            }
        }
        // The distance between rows comes first.
        picture.axes = {spacedAxis("y", spacing.front(), "mm"), spacedAxis("x", spacing.back(), "mm")};
        picture.origin = kind.origin;
        return true;
    }
    return false;
}

Axis ultrasoundAxis(const char* name, std::optional<double> unit, std::optional<double> delta) {
    const double step = std::abs(delta.value_or(0));
    if (unit == 4.0)
        return spacedAxis("time", step, "s");
    if (unit == 5.0)
        return spacedAxis("Doppler shift", step, "Hz");
    if (unit == 7.0)
        return spacedAxis("velocity", step, "cm/s");
    return spacedAxis(name, step, unit == 3.0 ? "cm" : "");
}

std::vector<DicomRegion> ultrasoundRegions(const DicomFile& file, Index rows, Index columns) {
    std::vector<DicomRegion> regions;
    for (const DicomItem& item : file.data().items(DCM_SequenceOfUltrasoundRegions)) {
        const auto corner = [&](const DcmTagKey& tag, Index length) {
            return Index(std::clamp(item.number(tag).value_or(0), 0.0, double(length - 1)));
        };
        const Shape start{corner(DCM_RegionLocationMinY0, rows), corner(DCM_RegionLocationMinX0, columns)};
        const Shape count{corner(DCM_RegionLocationMaxY1, rows) + 1 - start[0],
                          corner(DCM_RegionLocationMaxX1, columns) + 1 - start[1]};
        const std::array axes{
            ultrasoundAxis("y", item.number(DCM_PhysicalUnitsYDirection), item.number(DCM_PhysicalDeltaY)),
            ultrasoundAxis("x", item.number(DCM_PhysicalUnitsXDirection), item.number(DCM_PhysicalDeltaX))};
        const bool isInside = item.number(DCM_RegionLocationMaxY1).value_or(0) <= double(rows) &&
                              item.number(DCM_RegionLocationMaxX1).value_or(0) <= double(columns);
        const char* warning = isInside
                                  ? ""
                                  : "The ultrasound region reaches beyond the picture. If the picture was resized, "
                                    "its stated scale is wrong: give the true one (--step).";
        // Traces such as the ECG, and colour bars, lack a scale along one axis.
        if (count[0] > 0 && count[1] > 0 && axes[0].unit != "px" && axes[1].unit != "px")
            regions.push_back({{start, count}, axes, "from an ultrasound region", warning});
    }
    return regions;
}

/// Unset unless each position is within a tenth of a step of its place.
std::optional<double> evenStepOf(const std::vector<double>& positions) {
    if (positions.size() < 2)
        return std::nullopt;
    const double step = (positions.back() - positions.front()) / double(positions.size() - 1);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!(std::abs(positions[i] - positions.front() - double(i) * step) < 0.1 * std::abs(step)))
            return std::nullopt;
    }
    return std::abs(step);
}

/// Along the line from the first frame to the farthest. Empty unless all frames have a place on it, and face one way.
std::vector<double> framePlaces(const DicomFile& file, Index frames) {
    if (!file.data().has(DCM_PerFrameFunctionalGroupsSequence))
        return {};
    const auto facingOf = [&](Index frame) {
        return file.holderOf(DCM_ImageOrientationPatient, DCM_PlaneOrientationSequence, frame)
            .numbers(DCM_ImageOrientationPatient);
    };
    const std::vector<double> facing = facingOf(0);
    using Point = std::array<double, 3>;
    const auto distance = [](const Point& a, const Point& b) {
        return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    };
    std::vector<Point> points;
    for (Index frame = 0; frame < frames; ++frame) {
        const std::vector<double> point =
            file.holderOf(DCM_ImagePositionPatient, DCM_PlanePositionSequence, frame).numbers(DCM_ImagePositionPatient);
        if (point.size() != 3 || !(distance({point[0], point[1], point[2]}, {}) < 1e12) ||
            !std::ranges::equal(facing, facingOf(frame), [](double a, double b) { return std::abs(a - b) < 0.01; }))
            return {};
        points.push_back({point[0], point[1], point[2]});
    }
    const auto farthestFrom = [&](const Point& from) {
        return std::ranges::max(points, {}, [&](const Point& point) { return distance(point, from); });
    };
    const Point end = farthestFrom(points.front());
    const Point start = farthestFrom(end);
    std::vector<double> places;
    for (const Point& point : points) {
        if (distance(start, point) + distance(point, end) > 1.001 * distance(start, end) + 1e-3)
            return {};
        places.push_back(distance(start, point));
    }
    return places;
}

/// Sorts frames that lie at several places into one volume or more.
DicomStack stackOfPlaces(const std::vector<double>& places) {
    const auto frames = std::ssize(places);
    std::vector<Index> sorted(frames);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, [&](Index frame) { return places[frame]; });
    const double tolerance = 0.1 * places[sorted.back()] / double(frames);
    std::vector<std::vector<Index>> slices;
    std::vector<double> slicePlaces;
    for (const Index frame : sorted) {
        if (slices.empty() || places[frame] - slicePlaces.back() > tolerance) {
            slices.emplace_back();
            slicePlaces.push_back(places[frame]);
        }
        slices.back().push_back(frame);
    }
    const std::optional<double> step = evenStepOf(slicePlaces);
    const auto volumes = std::ssize(slices.front());
    if (!step || std::ranges::any_of(slices, [&](const auto& slice) { return std::ssize(slice) != volumes; }))
        return {{frames}, {Axis()}, {}, "The slices are not evenly spaced, so they are taken as separate pictures."};

    DicomStack stack{{std::ssize(slices)}, {spacedAxis("z", *step, "mm")}, std::vector<Index>(frames)};
    for (Index slice = 0; slice < std::ssize(slices); ++slice) {
        std::ranges::sort(slices[slice]);
        for (Index volume = 0; volume < volumes; ++volume)
            stack.order[volume * std::ssize(slices) + slice] = slices[slice][volume];
    }
    if (volumes > 1) {
        stack.shape.insert(stack.shape.begin(), volumes);
        stack.axes.insert(stack.axes.begin(), Axis());
    }
    return stack;
}

/// In seconds, from the functional groups. Empty unless every frame has one.
std::vector<double> frameMoments(const DicomFile& file, Index frames) {
    if (!file.data().has(DCM_PerFrameFunctionalGroupsSequence))
        return {};
    const auto each = [&](const auto& momentOf) {
        std::vector<double> moments;
        for (Index frame = 0; frame < frames; ++frame) {
            const std::optional<double> moment = momentOf(frame);
            if (!moment)
                return std::vector<double>();
            moments.push_back(*moment);
        }
        return moments.front() == moments.back() ? std::vector<double>() : moments;
    };
    std::vector<double> moments = each([&](Index frame) {
        const DcmTagKey tag = DCM_NominalCardiacTriggerDelayTime;
        const auto delay = file.holderOf(tag, DCM_CardiacSynchronizationSequence, frame).number(tag);
        return delay ? std::optional(*delay / 1000) : std::nullopt;
    });
    for (const DcmTagKey& tag : {DCM_FrameReferenceDateTime, DCM_FrameAcquisitionDateTime}) {
        if (!moments.empty())
            break;
        moments = each([&](Index frame) -> std::optional<double> {
            // YYYYMMDDHHMMSS.FFFFFF, and perhaps a time zone.
            const std::string stamp = file.holderOf(tag, DCM_FrameContentSequence, frame).text(tag);
            const auto clock =
                stamp.size() < 14 ? std::nullopt : numberInField(stamp.substr(8, stamp.find_first_of("+-", 8) - 8));
            if (!clock)
                return std::nullopt;
            return *clock - 40 * std::floor(*clock / 100) - 2400 * std::floor(*clock / 10000);
        });
    }
    return moments;
}

} // namespace

std::vector<DicomRegion> dicomRegions(const DicomFile& file, Index frames, Index rows, Index columns) {
    DicomRegion picture{Block::whole({rows, columns}), {spacedAxis("y", 0, ""), spacedAxis("x", 0, "")}};
    std::vector<DicomRegion> regions = ultrasoundRegions(file, rows, columns);
    const auto isLikeFirst = [&](const DicomRegion& region) {
        return std::ranges::equal(region.axes, regions.front().axes, [](const Axis& a, const Axis& b) {
            return a.unit == b.unit && isSameSpacing(a.step, b.step);
        });
    };
    if (!std::ranges::all_of(regions, isLikeFirst)) {
        picture.warning =
            "The ultrasound regions differ in scale, so the whole picture is in pixels. Choose one of them "
            "(--variable region1).";
    } else if (!takePixelSpacing(file, frames, picture) && !regions.empty()) {
        picture = regions.front();
        picture.part = Block::whole({rows, columns});
    }
    regions.insert(regions.begin(), picture);
    return regions;
}

DicomStack dicomStack(const DicomFile& file, Index frames) {
    if (frames == 1)
        return {};
    const DicomItem data = file.data();
    const auto stackAlong = [&](const char* name, std::optional<double> step, const char* unit) -> DicomStack {
        if (step && std::isnormal(*step))
            return {{frames}, {spacedAxis(name, std::abs(*step), unit)}};
        return {{frames}, {Axis()}, {}, "The frames are not evenly spaced, so they are taken as separate pictures."};
    };

    const std::vector<double> places = framePlaces(file, frames);
    if (!places.empty() && std::ranges::max(places) > 1e-3)
        return stackOfPlaces(places);
    for (const DcmTagKey& tag : {DCM_GridFrameOffsetVector, DCM_SliceLocationVector}) {
        if (const std::vector<double> offsets = data.numbers(tag); std::ssize(offsets) == frames)
            return stackAlong("z", evenStepOf(offsets), "mm");
    }

    // These are in milliseconds, and the vector holds the time since the frame before.
    if (std::vector<double> times = data.numbers(DCM_FrameTimeVector); std::ssize(times) == frames && times[1] > 0) {
        std::partial_sum(times.begin(), times.end(), times.begin());
        const std::optional<double> step = evenStepOf(times);
        return stackAlong("time", step ? std::optional(*step / 1000) : std::nullopt, "s");
    }
    if (const double time = data.number(DCM_FrameTime).value_or(0); time > 0)
        return stackAlong("time", time / 1000, "s");
    if (const double rate = data.number(DCM_CineRate).value_or(0); rate > 0)
        return stackAlong("time", 1 / rate, "s");

    // The tiles of a slide, and the frames of a gated scan, are no single stack of slices.
    const std::vector<double> slices = data.numbers(DCM_SliceVector);
    const bool isOneStack =
        !data.has(DCM_TotalPixelMatrixColumns) && (slices.empty() || slices.back() == double(frames));
    const bool hasPlaces =
        file.holderOf(DCM_ImagePositionPatient, DCM_PlanePositionSequence, 0).has(DCM_ImagePositionPatient) &&
        data.has(DCM_PerFrameFunctionalGroupsSequence);
    const std::optional<double> spacing =
        file.holderOf(DCM_SpacingBetweenSlices, DCM_PixelMeasuresSequence, 0).number(DCM_SpacingBetweenSlices);
    if (isOneStack && !hasPlaces && spacing.value_or(0) != 0)
        return stackAlong("z", spacing, "mm");
    const bool isOneView = isOneStack && (!hasPlaces || !places.empty());
    const std::optional<double> step = isOneView ? evenStepOf(frameMoments(file, frames)) : std::nullopt;
    return step ? stackAlong("time", step, "s") : DicomStack{{frames}, {Axis()}};
}

} // namespace fftx
