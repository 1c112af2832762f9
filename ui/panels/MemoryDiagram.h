#pragma once

#include <fftexplorer/Transform.h>

#include <QWidget>

namespace fftx {

/// One buffer of a transform, as far as a picture of it goes.
struct BufferSketch {
    QString title;
    Layout layout;
    /// The two axes drawn, down and across; `rowAxis` is -1 for a single row.
    int rowAxis = -1;
    int columnAxis = 0;
    /// The axis along which memory runs.
    int fastestAxis = 0;
    /// The axis of which only the Hermitian half is stored, or -1.
    int halvedAxis = -1;
    /// Unused elements after each run along the fastest axis.
    Index padding = 0;
    QString note;
};

BufferSketch sketchBuffer(const TransformSpec& spec, const Layout& layout, bool isOutput, ComplexFormat format);

/// Draws how the input and the output lie in the device's memory.
class MemoryDiagram : public QWidget {
    Q_OBJECT

public:
    explicit MemoryDiagram(QWidget* parent = nullptr);

    void setBuffers(std::vector<BufferSketch> buffers);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<BufferSketch> m_buffers;
};

} // namespace fftx
