#pragma once

#include "scene/PlotGeometry.h"

#include <QStringList>

namespace fftx {

/// What stands above a plot's data: its heading, notes and legend, and in a figure its readings.
struct PlotHeader {
    /// With the header's top left at zero.
    std::vector<PlotText> texts;
    std::vector<LegendKey> keys;
    int height = 0;
};

struct HeaderRoom {
    int width = 0;
    /// The rows below the first that the legend and the readings may take, and whether notes may have one.
    int spareRows = 0;
    bool wrapsNotes = false;
    /// Those of axes that have no room for a title. They follow the heading.
    QString units;
};

/// On screen, its height does not depend on the picture, which may be null.
PlotHeader layOutHeader(const PlotPlan& plan, const Picture* picture, const PlotDressing& dressing,
                        const PlotType& type, const HeaderRoom& room);

/// Those that have a name, in the order of the legend.
std::vector<const Layer*> legendLayers(const PlotPlan& plan);

/// The notes of a header as one line.
QString joinedNotes(const std::vector<std::string>& notes);

/// Names cut to this width, such that those that differ still do.
QStringList shortenedNames(const QStringList& names, const PlotType& type, double width);

} // namespace fftx
