#include "plan/Keys.h"

#include "backends/Registry.h"
#include "core/Names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {

std::string keyOf(const Storage& storage) {
    return fmt::format("{} {} by {} from {}{}", nameOf(storage.dtype), fmt::join(storage.layout.shape, "x"),
                       fmt::join(storage.layout.strides, ","), storage.layout.offset, storage.planar ? " planar" : "");
}

std::string keyOf(const TransformSpec& spec) {
    return fmt::format("{} {} {} {} {} axes {} hermitian {} code {:d}{:d}{:d}", nameOf(spec.kind),
                       nameOf(spec.direction), nameOf(spec.precision), nameOf(spec.norm), fmt::join(spec.shape, "x"),
                       fmt::join(spec.axes, ","), spec.hermitianInput, !spec.code.pre.empty(), !spec.code.post.empty(),
                       spec.code.useCallbacks);
}

std::string keyOf(const RunRequest& request) {
    return fmt::format("{} | {} | prepares {} | {} {} {} {} | limit {}{}", keyOf(request.spec), keyOf(request.source),
                       request.prepares, nameOf(request.order), nameOf(request.outputOrder), nameOf(request.placement),
                       nameOf(request.complexFormat), request.memoryLimitBytes,
                       request.isolatesBatch ? " | isolated" : "");
}

std::string keyOf(const Library& library) {
    return fmt::format("{} {} {}", nameOf(library.backend()), libraryVersion(library.backend()), library.tuningId());
}

} // namespace fftx
