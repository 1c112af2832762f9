#pragma once

#include "scene/PlotAxis.h"

#include <qcustomplot.h>

namespace fftx {

/// Hands QCustomPlot the ticks that the layout was measured with.
class GivenTicker : public QCPAxisTicker {
public:
    Ticks given;

    void generate(const QCPRange&, const QLocale&, QChar, int, QVector<double>& ticks, QVector<double>* subTicks,
                  QVector<QString>* labels) override {
        ticks = given.places;
        if (subTicks)
            *subTicks = given.minorPlaces;
        if (labels)
            *labels = given.labels;
    }
};

} // namespace fftx
