#pragma once

#include "documents/Examples.h"
#include "scene/Picture.h"

#include <QAbstractButton>

namespace fftx {

/// Runs an example on FFTW, and makes the picture that shows it best. Any thread may call it.
PicturePointer pictureOfExample(const Example& example);

/// A button that shows an example's spectrum above its title.
class ExampleCard : public QAbstractButton {
public:
    explicit ExampleCard(const Example& example);

    void setPicture(PicturePointer picture);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint() / 2; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PicturePointer m_picture;
};

} // namespace fftx
