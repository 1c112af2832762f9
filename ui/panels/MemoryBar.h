#pragma once

#include "pipeline/DiagnosisTexts.h"

#include <QWidget>

namespace fftx {

/// The parts of a transform's memory as one bar, over a line for each.
class MemoryBar : public QWidget {
    Q_OBJECT

public:
    explicit MemoryBar(QWidget* parent = nullptr);

    void setMemory(const MemoryUse& memory);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    MemoryUse m_memory;
};

} // namespace fftx
