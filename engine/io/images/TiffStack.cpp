#include "io/images/TiffStack.h"

#include "io/FileFormat.h"
#include "io/Units.h"

#include <QXmlStreamReader>

#include <algorithm>
#include <cmath>
#include <map>

namespace fftx {
namespace {

void calibrateTiffAxis(Axis& axis, double step, const QString& unit) {
    if (const Axis spaced = spacedAxis(axis.name, step, unit.toStdString()); spaced.unit != "px")
        axis = spaced;
}

void addStackAxis(TiffStack& stack, int length, const char* name, double step = 0, const QString& unit = {}) {
    if (length <= 1)
        return;
    stack.shape.push_back(length);
    Axis& axis = stack.axes.emplace_back(Axis{name});
    calibrateTiffAxis(axis, step, unit);
    if (const auto seconds = unitFactor(axis.unit, "s")) {
        axis.step *= *seconds;
        axis.unit = "s";
    }
}

/// libtiff gives the resolution in single precision, so more than 7 digits would be noise.
double tiffPixelSize(const TiffFile& tiff, std::uint32_t tag) {
    const auto resolution = double(tiff.tag<float>(tag));
    return resolution > 0 ? QString::number(1 / resolution, 'g', 7).toDouble() : 0;
}

TiffStack imageJStack(const TiffFile& tiff, const QString& description) {
    std::map<QString, QString> fields{{"spacing", "1"}, {"tunit", "s"}};
    for (const QString& line : description.split('\n'))
        fields[line.section('=', 0, 0)] = line.section('=', 1).trimmed();
    const auto unitOf = [&](const char* key) { return fields[fields.contains(key) ? key : "unit"]; };

    TiffStack stack{"ImageJ"};
    calibrateTiffAxis(stack.x, tiffPixelSize(tiff, TIFFTAG_XRESOLUTION), fields["unit"]);
    calibrateTiffAxis(stack.y, tiffPixelSize(tiff, TIFFTAG_YRESOLUTION), unitOf("yunit"));
    addStackAxis(stack, fields["frames"].toInt(), "time", fields["finterval"].toDouble(), fields["tunit"]);
    addStackAxis(stack, fields["slices"].toInt(), "z", std::abs(fields["spacing"].toDouble()), unitOf("zunit"));
    addStackAxis(stack, fields["channels"].toInt(), "channel");
    if (stack.shape.empty())
        addStackAxis(stack, fields["images"].toInt(), "z", std::abs(fields["spacing"].toDouble()), unitOf("zunit"));
    return stack;
}

/// The reader stands on a Pixels element.
TiffStack omeStack(QXmlStreamReader& xml) {
    const QXmlStreamAttributes pixels = xml.attributes();
    std::vector<std::string> channels;
    int samples = 1;
    for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
        if (xml.name() == u"Channel") {
            channels.push_back(xml.attributes().value("Name").toString().toStdString());
            samples = std::max(samples, xml.attributes().value("SamplesPerPixel").toInt());
        }
    }
    const auto number = [&](const QString& name) { return pixels.value(name).toDouble(); };
    const auto length = [&](const char* name) { return pixels.value(name).toInt(); };
    const auto unitOf = [&](const QString& name, const char* fallback = "µm") {
        return pixels.hasAttribute(name + "Unit") ? pixels.value(name + "Unit").toString() : QString(fallback);
    };

    TiffStack stack{"OME"};
    calibrateTiffAxis(stack.x, number("PhysicalSizeX"), unitOf("PhysicalSizeX"));
    calibrateTiffAxis(stack.y, number("PhysicalSizeY"), unitOf("PhysicalSizeY"));
    const QStringView order = pixels.value("DimensionOrder").left(5);
    for (auto letter = order.rbegin(); letter != order.rend(); ++letter) {
        if (*letter == 'T')
            addStackAxis(stack, length("SizeT"), "time", number("TimeIncrement"), unitOf("TimeIncrement", "s"));
        if (*letter == 'Z')
            addStackAxis(stack, length("SizeZ"), "z", number("PhysicalSizeZ"), unitOf("PhysicalSizeZ"));
        if (*letter == 'C' && length("SizeC") / samples > 1) {
            addStackAxis(stack, length("SizeC") / samples, "channel");
            if (std::ssize(channels) == stack.shape.back() && std::count(channels.begin(), channels.end(), "") == 0)
                stack.axes.back().labels = channels;
        }
    }
    return stack;
}

} // namespace

std::vector<TiffStack> readTiffStacks(const TiffFile& tiff) {
    const QString description = QString::fromUtf8(tiff.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""));
    if (description.startsWith("ImageJ="))
        return {imageJStack(tiff, description)};

    std::vector<TiffStack> stacks;
    for (QXmlStreamReader xml(description.contains("<OME") ? description : QString()); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"Pixels")
            stacks.push_back(omeStack(xml));
    }
    if (!stacks.empty())
        return stacks;

    // Ordinary pictures carry a printing resolution, which says nothing of their subject. Microscopes give a fine one.
    TiffStack stack;
    if (tiff.tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT) == RESUNIT_CENTIMETER &&
        tiff.tag<float>(TIFFTAG_XRESOLUTION) >= 500) {
        calibrateTiffAxis(stack.x, tiffPixelSize(tiff, TIFFTAG_XRESOLUTION), "cm");
        calibrateTiffAxis(stack.y, tiffPixelSize(tiff, TIFFTAG_YRESOLUTION), "cm");
    }
    return {stack};
}

} // namespace fftx
