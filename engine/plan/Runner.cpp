#include "plan/Runner.h"

#include "plan/ResidentRunner.h"
#include "plan/StreamedRunner.h"

namespace fftx {

std::unique_ptr<Runner> makeRunner(const RunRequest& request, const Executor& executor, const Progress& progress) {
    Arrangement arrangement = arrange(request, *executor.library);
    if (arrangement.piece)
        return std::make_unique<StreamedRunner>(request, std::move(arrangement), executor, progress);
    return std::make_unique<ResidentRunner>(request, std::move(arrangement), executor, progress);
}

Array transformOnce(const std::shared_ptr<Library>& library, const TransformSpec& spec, const Array& input) {
    RunRequest request = plainRequest(spec, input);
    // A cast makes a copy anyway, which may as well become the output.
    if (input.dtype() != spec.inputType() && spec.kind != Kind::C2R)
        request.placement = Placement::InPlace;
    const std::unique_ptr<Runner> runner = makeRunner(request, {library, {}});
    Upload upload;
    runner->run(input, {}, upload, {});
    return runner->output();
}

} // namespace fftx
