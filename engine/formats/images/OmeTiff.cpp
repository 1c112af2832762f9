#include "formats/images/OmeTiff.h"

#include "analysis/UnitNames.h"
#include "core/Layouts.h"
#include "formats/FileBeside.h"
#include "formats/images/TextFields.h"

#include <QXmlStreamReader>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {
namespace {

constexpr Index omeMetadataLimit = Index(1) << 28;
constexpr Index omePlaneLimit = Index(1) << 22;

/// A TiffData element as written.
struct OmeTiffData {
    QXmlStreamAttributes attributes;
    QString fileName;
    QString uuid;
};

/// A Pixels element as written.
struct OmePixels {
    QXmlStreamAttributes attributes;
    std::vector<std::string> channels;
    /// To a pixel; 0 if no channel says.
    Index samples = 0;
    std::vector<OmeTiffData> data;
    /// In seconds, by depth and channel, and then by time point.
    std::map<std::pair<int, int>, std::map<int, double>> planeTimes;
};

struct OmeDocument {
    QString uuid;
    /// Set if the images are described in another file.
    QString metadataFile;
    std::vector<OmePixels> images;

    explicit OmeDocument(const std::string& text) {
        if (text.find("<OME") == std::string::npos && text.find(":OME") == std::string::npos)
            return;
        for (QXmlStreamReader xml(instrumentText(text)); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (xml.name() == u"OME")
                uuid = xml.attributes().value("UUID").toString();
            else if (xml.name() == u"BinaryOnly")
                metadataFile = xml.attributes().value("MetadataFile").toString();
            else if (xml.name() == u"Pixels")
                readPixels(xml);
        }
    }

    void readPixels(QXmlStreamReader& xml) {
        OmePixels& pixels = images.emplace_back(OmePixels{xml.attributes()});
        while (xml.readNextStartElement()) {
            if (xml.name() == u"TiffData") {
                readTiffData(xml, pixels.data.emplace_back(OmeTiffData{xml.attributes()}));
                continue;
            }
            if (xml.name() == u"Channel") {
                pixels.channels.push_back(xml.attributes().value("Name").toString().toStdString());
                pixels.samples = std::max<Index>(pixels.samples, xml.attributes().value("SamplesPerPixel").toInt());
            }
            if (xml.name() == u"Plane")
                notePlaneTime(xml.attributes(), pixels);
            xml.skipCurrentElement();
        }
    }

    static void notePlaneTime(const QXmlStreamAttributes& plane, OmePixels& pixels) {
        const std::string unit = plane.value("DeltaTUnit").toString().toStdString();
        bool isNumber = false;
        const double time = plane.value("DeltaT").toDouble(&isNumber);
        const std::optional<double> seconds = unit.empty() ? 1.0 : unitFactor(unit, "s");
        const auto index = [&](const char* name) { return plane.value(name).toInt(); };
        if (isNumber && seconds && std::isfinite(time * *seconds))
            pixels.planeTimes[{index("TheZ"), index("TheC")}][index("TheT")] = time * *seconds;
    }

    static void readTiffData(QXmlStreamReader& xml, OmeTiffData& data) {
        while (xml.readNextStartElement()) {
            data.fileName = xml.attributes().value("FileName").toString().replace('\\', '/').section('/', -1);
            data.uuid = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
        }
    }
};

std::string omeMetadataIn(const InputFile& file) {
    const TiffFile tiff(file.device(), "r");
    return tiff.get() ? tiff.bytes(TIFFTAG_IMAGEDESCRIPTION) : file.bytes(0, std::min(file.size(), omeMetadataLimit));
}

/// Files are often renamed, so a UUID outranks a name, and the only file of a set is this one.
std::function<bool(const OmeTiffData&)> ownFileTest(const OmeDocument& document, const QString& uuid,
                                                    const QString& name) {
    std::set<QString> names;
    bool knowsUuid = false;
    for (const OmePixels& pixels : document.images) {
        for (const OmeTiffData& data : pixels.data) {
            names.insert(data.fileName);
            knowsUuid = knowsUuid || (!uuid.isEmpty() && data.uuid == uuid);
        }
    }
    return [=, isAlone = names.size() == 1](const OmeTiffData& data) {
        if (knowsUuid && !data.uuid.isEmpty())
            return data.uuid == uuid;
        return data.fileName.isEmpty() || data.fileName == name || isAlone;
    };
}

/// The times at which planes were taken outrank TimeIncrement, which may only be the interval that was asked for.
void calibrateByPlaneTimes(const OmePixels& pixels, Axis& axis, TiffCalibration& calibration) {
    const auto fullest =
        std::ranges::max_element(pixels.planeTimes, {}, [](const auto& at) { return at.second.size(); });
    if (fullest == pixels.planeTimes.end())
        return;
    const std::map<int, double>& times = fullest->second;
    const std::pair<double, double> first = *times.begin();
    const std::pair<double, double> last = *times.rbegin();
    // Programs that know no times write the same one throughout.
    if (std::ranges::all_of(times, [&](const auto& plane) { return plane.second == first.second; }))
        return;
    const double step = (last.second - first.second) / (last.first - first.first);
    double stray = 0;
    for (const auto& [index, time] : times)
        stray = std::max(stray, std::abs(time - first.second - (index - first.first) * step));

    const bool isStated = axis.unit == "s";
    if (!std::isnormal(step) || stray > step / 10) {
        calibration.warnings.push_back(fmt::format(
            "The planes' times (DeltaT) are not evenly spaced: they stray by up to {:.3g} s from a mean step of {:.6g} "
            "s. The frames are taken as even, {}.",
            stray, step, isStated ? fmt::format("at the stated {:g} s", axis.step) : "with no unit of time"));
    } else if (!isStated || std::abs(axis.step - step) * (last.first - first.first) > step / 10) {
        calibration.facts.push_back(
            {"Time step", "from the planes' times (DeltaT)" +
                              (isStated ? fmt::format(", which differ from the stated {:g} s", axis.step) : "")});
        calibrateTiffAxis(axis, step, "s");
    }
}

/// Gives the letter of each axis that it adds to the stack.
QString readOmeStack(const OmePixels& pixels, Index pageSamples, TiffStack& stack) {
    const QXmlStreamAttributes& sizes = pixels.attributes;
    const auto number = [&](const QString& name) { return sizes.value(name).toDouble(); };
    const auto length = [&](const char* name) { return Index(sizes.value(name).toInt()); };
    const auto unitOf = [&](const QString& name, const char* fallback = "µm") {
        return sizes.hasAttribute(name + "Unit") ? sizes.value(name + "Unit").toString() : QString(fallback);
    };
    stack.writer = "OME";
    calibrateTiffAxis(stack.calibration.x, number("PhysicalSizeX"), unitOf("PhysicalSizeX"));
    calibrateTiffAxis(stack.calibration.y, number("PhysicalSizeY"), unitOf("PhysicalSizeY"));
    const Index channels = length("SizeC") / std::max<Index>(1, pixels.samples > 0 ? pixels.samples : pageSamples);
    const QStringView order = sizes.value("DimensionOrder").left(5);
    QString letters;
    for (auto letter = order.rbegin(); letter != order.rend(); ++letter) {
        if (*letter == 'T' && length("SizeT") > 1) {
            stack.addAxis(length("SizeT"), "time", number("TimeIncrement"), unitOf("TimeIncrement", "s"));
            calibrateByPlaneTimes(pixels, stack.axes.back(), stack.calibration);
        }
        if (*letter == 'Z')
            stack.addAxis(length("SizeZ"), "z", number("PhysicalSizeZ"), unitOf("PhysicalSizeZ"));
        if (*letter == 'C' && channels > 1) {
            stack.addAxis(channels, "channel");
            if (std::ssize(pixels.channels) == channels && std::ranges::count(pixels.channels, "") == 0)
                stack.axes.back().labels = pixels.channels;
        }
        if (letters.size() < std::ssize(stack.shape))
            letters += *letter;
    }
    return letters;
}

OmeTiff::Run omeRun(const OmeTiffData& data, const Shape& shape, const QString& letters) {
    const auto number = [&](const QString& name) { return Index(data.attributes.value(name).toUInt()); };
    OmeTiff::Run run{.planeCount = number(data.attributes.hasAttribute("NumPlanes") ? "NumPlanes" : "PlaneCount")};
    if (data.attributes.hasAttribute("IFD"))
        run.firstPage = number("IFD");
    if (run.planeCount == 0)
        run.planeCount = run.firstPage ? 1 : omePlaneLimit;
    Shape start;
    for (const QChar letter : letters)
        start.push_back(number(QString("First") + letter));
    const bool isInside = std::ranges::equal(start, shape, std::less());
    const auto isPastOnlyPlane = [&](QChar letter) {
        return !letters.contains(letter) && number(QString("First") + letter) > 0;
    };
    if (isInside && std::ranges::none_of(QString("CZT"), isPastOnlyPlane))
        run.start = start;
    return run;
}

/// None if it is missing.
std::vector<TiffPlace> pagesOfFileBeside(const InputFile& file, const std::string& name) {
    std::vector<TiffPlace> pages;
    const std::optional<InputFile> other = fileBeside(file, name);
    if (!other)
        return pages;
    const TiffFile tiff(other->device(), "r");
    if (!tiff.get())
        throw other->damaged(tiff.problem());
    forEachTiffPage(tiff, *other, [&] { pages.emplace_back(tiff, *other).fileName = name; });
    return pages;
}

/// Where some planes are missing but the rest fill a box, as after a run that was stopped, that box is the stack.
void shrinkToPlanes(TiffStack& stack, const std::map<Shape, TiffPlace>& planes) {
    const Shape& first = planes.begin()->first;
    const Shape& last = planes.rbegin()->first;
    Shape box;
    std::ranges::transform(first, last, std::back_inserter(box), [](Index a, Index b) { return b - a + 1; });
    const auto isInBox = [&](const auto& plane) {
        return std::ranges::equal(first, plane.first, std::less_equal()) &&
               std::ranges::equal(plane.first, last, std::less_equal());
    };
    if (box == stack.shape || valueCountOf(box) != double(planes.size()) || !std::ranges::all_of(planes, isInBox))
        return;
    stack.calibration.warnings.push_back(
        fmt::format("The OME metadata describes {} pages, but {} can be found. The rest may be in other files.",
                    valueCountOf(stack.shape), planes.size()));
    std::vector<Axis> axes = std::exchange(stack.axes, {});
    stack.shape.clear();
    for (std::size_t i = 0; i < box.size(); ++i) {
        if (box[i] == 1)
            continue;
        Axis& axis = stack.axes.emplace_back(std::move(axes[i]));
        stack.shape.push_back(box[i]);
        axis.origin += double(first[i]) * axis.step;
        if (!axis.labels.empty())
            axis.labels = std::vector(axis.labels.begin() + first[i], axis.labels.begin() + last[i] + 1);
    }
}

} // namespace

OmeTiff::OmeTiff(const TiffFile& tiff, const InputFile& file) : m_file(file) {
    OmeDocument document(tiff.bytes(TIFFTAG_IMAGEDESCRIPTION));
    const QString uuid = document.uuid;
    if (const auto metadata = fileBeside(file, document.metadataFile.toStdString())) {
        m_metadataName = document.metadataFile.toStdString();
        document = OmeDocument(omeMetadataIn(*metadata));
    }
    const auto isOwn = ownFileTest(document, uuid, QString::fromStdString(file.name()));
    for (const OmePixels& pixels : document.images) {
        if (!pixels.data.empty() && std::ranges::none_of(pixels.data, isOwn))
            continue;
        Image& image = m_images.emplace_back();
        const QString letters = readOmeStack(pixels, TiffPageKind(tiff).samples, image.stack);
        // A lone TiffData that says nothing is the same as none.
        if (pixels.data.size() == 1 && pixels.data.front().attributes.empty())
            continue;
        for (const OmeTiffData& data : pixels.data) {
            Run& run = image.runs.emplace_back(omeRun(data, image.stack.shape, letters));
            if (!isOwn(data))
                run.fileName = data.fileName.isEmpty() ? data.uuid.toStdString() : data.fileName.toStdString();
        }
    }
}

std::vector<TiffSeries> OmeTiff::series(const std::vector<TiffPlace>& pages, std::size_t limit,
                                        const Progress& progress) const {
    std::map<std::string, std::vector<TiffPlace>> otherPages;
    const auto pagesOf = [&](const std::string& name) -> const std::vector<TiffPlace>& {
        if (!name.empty() && !otherPages.contains(name))
            otherPages[name] = pagesOfFileBeside(m_file, name);
        return name.empty() ? pages : otherPages[name];
    };
    std::vector<TiffSeries> all;
    Index nextPage = 0;
    Index planeCount = 0;
    for (const Image& image : m_images) {
        const Shape& shape = image.stack.shape;
        // Images that name no pages follow each other.
        const bool isInSequence = image.runs.empty();
        const std::vector<Run> sequence{{"", nextPage, omePlaneLimit, Shape(shape.size(), 0)}};
        std::map<Shape, TiffPlace> planes;
        for (const Run& run : isInSequence ? sequence : image.runs) {
            progress.throwIfCancelled();
            if (!run.start)
                continue;
            const std::vector<TiffPlace>& from = pagesOf(run.fileName);
            const Index end = std::min(std::ssize(from), run.firstPage.value_or(0) + run.planeCount);
            Shape position = *run.start;
            for (Index page = run.firstPage.value_or(0); page < end; ++page) {
                if (++planeCount > omePlaneLimit)
                    throw m_file.error(fmt::format("has more than {} planes", omePlaneLimit), "Save it in parts.",
                                       ErrorCode::TooLarge);
                if (isInSequence && from[page].isPreview)
                    continue;
                planes.insert_or_assign(position, from[page]);
                nextPage = run.fileName.empty() ? page + 1 : nextPage;
                if (!advance(position, shape))
                    break;
            }
        }
        const auto own = std::ranges::find_if(planes, [](const auto& plane) { return plane.second.fileName.empty(); });
        if (own == planes.end() || all.size() == limit)
            continue;
        std::erase_if(planes, [kind = own->second.kind](const auto& plane) { return plane.second.kind != kind; });
        TiffSeries& one = all.emplace_back(TiffSeries{.stack = image.stack});
        shrinkToPlanes(one.stack, planes);
        for (auto& plane : planes)
            one.pages.push_back(std::move(plane.second));
    }
    return all;
}

std::vector<std::string> OmeTiff::otherFiles() const {
    std::set<std::string> names{m_metadataName};
    for (const Image& image : m_images) {
        for (const Run& run : image.runs)
            names.insert(run.fileName);
    }
    std::vector<std::string> paths;
    for (const std::string& name : names) {
        if (const auto other = fileBeside(m_file, name))
            paths.push_back(other->path());
    }
    return paths;
}

} // namespace fftx
