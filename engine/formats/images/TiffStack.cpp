#include "formats/images/TiffStack.h"

#include "analysis/UnitNames.h"

#include <cmath>

namespace fftx {

void TiffStack::addAxis(Index length, const char* name, double step, const QString& unit, double origin) {
    if (length <= 1)
        return;
    shape.push_back(length);
    Axis& axis = axes.emplace_back(Axis{name});
    if (const auto seconds = unitFactor(unit.toStdString(), "s"))
        calibrateTiffAxis(axis, step * *seconds, "s", origin * *seconds);
    else
        calibrateTiffAxis(axis, step, unit, origin);
}

} // namespace fftx
