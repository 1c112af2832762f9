#include "pipeline/Pipeline.h"

#include "pipeline/DeviceRates.h"
#include "plan/ProfileReport.h"

namespace fftx {

Array Pipeline::fetch(const Job& job, Stage stage, const Progress& progress) {
    return answer({{stageOf({job}, stage)}}, progress).frames.at(0).values;
}

Frame Pipeline::frame(const Job& job, Stage stage, const FrameRequest& request, const Progress& progress) {
    return answer({{stageOf({job}, stage), request}}, progress).frames.at(0);
}

ProfileReport Pipeline::profile(const Job&, const Progress&) {
    throw Error(ErrorCode::Unsupported, "This pipeline cannot time kernels.");
}

DeviceRates Pipeline::measureDevice(const DeviceSettings&, const Progress&) {
    throw Error(ErrorCode::Unsupported, "This pipeline cannot measure a device.");
}

FilterAnswer Pipeline::filter(const FilterJob&, const FilterQuery&, const Progress&) {
    throw Error(ErrorCode::Unsupported, "This pipeline cannot filter.");
}

} // namespace fftx
