#pragma once

#include "paint/Figure.h"

namespace fftx {

/// Paints a whole page. `scale` is the device's pixels in one unit of the layout.
using Drawing = std::function<void(QPaintDevice& device, double scale, bool isVector)>;

/// A drawing as an image, or as a file in the manner of saveFigure().
QImage renderDrawing(const Drawing& drawing, const FigureStyle& style);
void saveDrawing(const std::string& path, const Drawing& drawing, const FigureStyle& style);
/// saveDrawing() in two halves. This one paints; any thread may then call the writer, which encodes
/// and stores the file.
std::function<void()> drawingWriter(const std::string& path, const Drawing& drawing, const FigureStyle& style);

} // namespace fftx
