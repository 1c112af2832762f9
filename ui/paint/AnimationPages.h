#pragma once

#include "formats/Load.h"
#include "paint/FigurePage.h"
#include "pipeline/Pipeline.h"
#include "settings/Animation.h"

namespace fftx {

/// The frames of an animation, all on the same scales. One thread at a time uses it.
class AnimationPages {
public:
    /// `layout` gives the panels, the zoom and any pinned result.
    AnimationPages(Settings settings, Animation animation, Figure layout, FigureStyle style);

    /// Runs the frame's transform. The title ends in the parameter's value.
    FigurePage page(Index frame, Pipeline& pipeline, const Progress& progress);

private:
    FigurePage pageAt(double share, Pipeline& pipeline, const Progress& progress);

    Settings m_settings;
    Animation m_animation;
    Figure m_layout;
    FigureStyle m_style;
    Loader m_loader;
    bool m_hasRanges = false;
};

} // namespace fftx
