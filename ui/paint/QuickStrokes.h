#pragma once

#include <QColor>
#include <QLineF>
#include <QList>

#include <vector>

class QPainter;

// What keeps thick curves quick to draw.
namespace fftx {

/// Makes one line of each run that is straight to within a fraction of a pixel. The lines run from left to right.
QList<QLineF> straightened(const QList<QLineF>& lines);

/// Fills each column of pixels from its top row to before its bottom one, counted from `corner`.
void paintColumns(QPainter& painter, QPoint corner, const std::vector<int>& tops, const std::vector<int>& bottoms,
                  QColor colour);

} // namespace fftx
