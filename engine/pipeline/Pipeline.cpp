#include "pipeline/Pipeline.h"

namespace fftx {

Array Pipeline::fetch(const Job& job, Stage stage, const Progress& progress) {
    return answer({{stageOf({job}, stage)}}, progress).frames.at(0).values;
}

Frame Pipeline::frame(const Job& job, Stage stage, const FrameRequest& request, const Progress& progress) {
    return answer({{stageOf({job}, stage), request}}, progress).frames.at(0);
}

FilterAnswer Pipeline::filter(const FilterJob&, const FilterQuery&, const Progress&) {
    throw Error(ErrorCode::Unsupported, "This pipeline cannot filter.");
}

} // namespace fftx
