#include "paint/AnimationPages.h"

#include "pipeline/ComputedResult.h"

#include <fmt/format.h>

namespace fftx {

AnimationPages::AnimationPages(Settings settings, Animation animation, Figure layout, FigureStyle style)
    : m_settings(std::move(settings)), m_animation(std::move(animation)), m_layout(std::move(layout)),
      m_style(std::move(style)) {
    m_settings.view = m_layout.view;
}

FigurePage AnimationPages::page(Index frame, Pipeline& pipeline, const Progress& progress) {
    if (!m_hasRanges) {
        // Uneven shares, because a sweep between whole bins looks the same at its ends and its middle.
        Zoom ranges;
        for (const double share : {0.0, 0.27, 0.5, 0.81, 1.0})
            pageAt(share, pipeline, progress).addRangesTo(ranges);
        m_layout.zoom.merge(ranges);
        m_hasRanges = true;
    }
    const auto last = static_cast<double>(m_animation.frames - 1);
    progress.report(fmt::format("Frame {} of {}", frame + 1, m_animation.frames), static_cast<double>(frame) / last);
    return pageAt(static_cast<double>(frame) / last, pipeline, progress);
}

FigurePage AnimationPages::pageAt(double share, Pipeline& pipeline, const Progress& progress) {
    Settings settings = m_settings;
    const double value = applyAnimation(settings, m_animation, share);
    Figure figure{computeResult(pipeline, m_loader.job(settings, progress), settings.view.plots, progress).result,
                  m_layout.pinned, settings.view, m_layout.zoom, m_layout.dressing};
    for (PinnedTrace& trace : figure.pinned) // It may name the value that moves.
        trace.nameOfCurrent.clear();
    if (const std::string title = titleOfFigure(figure); !title.empty())
        figure.dressing.texts["title"] = fmt::format("{}, {} = {:.5g}", title, m_animation.key, value);
    return {figure, m_style, FigurePage::unitSize(m_style)};
}

} // namespace fftx
