#include "export/FigurePreview.h"

#include "paint/BareSpectrum.h"
#include "paint/FigurePage.h"
#include "theme/Theme.h"

#include <QPainter>

namespace fftx {
namespace {

constexpr int previewMargin = 12;

} // namespace

FigurePreview::FigurePreview() {
    setAccessibleName(tr("Preview"));
    setMinimumSize(420, 320);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FigurePreview::setFigure(const Figure& figure, const FigureStyle& style, bool isBare) {
    m_figure = figure;
    m_style = style;
    m_isBare = isBare;
    refresh();
}

void FigurePreview::resizeEvent(QResizeEvent*) {
    refresh();
}

void FigurePreview::refresh() {
    m_isStale = m_lane.isBusy();
    if (m_isStale || !m_figure)
        return;
    struct Made {
        std::optional<FigurePage> page;
        QImage bare;
        std::string note;
    };
    const auto result = std::make_shared<Made>();
    const QSize room = (size() - QSize(2, 2) * previewMargin) * devicePixelRatioF();
    const QSize fitted = m_style.size.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    const double scale = FigurePage::unitSize(m_style) * fitted.width() / std::max(1, m_style.size.width());
    const auto make = [=, figure = *m_figure, style = m_style, isBare = m_isBare](const Lane::Context&) {
        if (isBare) {
            result->bare = previewBareSpectrum(figure, room, result->note);
            return;
        }
        checkFigureStyle(style);
        result->page.emplace(figure, style, scale);
    };
    m_lane.start(make, [this, result, fitted, scale](const std::optional<Error>& failure) {
        m_image = result->page ? QImage(fitted, QImage::Format_RGB32) : result->bare;
        if (result->page) {
            result->page->paint(m_image, scale, false);
            m_texts = result->page->texts();
        }
        m_image.setDevicePixelRatio(devicePixelRatioF());
        update();
        emit made(failure ? QString::fromUtf8(failure->what()) : QString(), QString::fromStdString(result->note));
        if (m_isStale)
            refresh();
    });
}

void FigurePreview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().grid);
    const QSizeF margins = (QSizeF(size()) - m_image.deviceIndependentSize()) / 2;
    painter.drawImage(QPointF(std::floor(margins.width()), std::floor(margins.height())), m_image);
}

} // namespace fftx
