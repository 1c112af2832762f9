#include "backends/tiled/TiledPlan.h"

#include "core/DTypes.h"

namespace fftx::tiled {

TiledPlan::TiledPlan(ClCompute& device, const ProgramSource& source, const cl::Program& program)
    : m_device(device), m_scratch(source.scratchBytes > 0 ? device.allocate(source.scratchBytes) : nullptr) {
    for (const auto& [crossing, shape, name, roots] : source.kernels) {
        const Array table = Array::wrap(roots.data(), {std::ssize(roots)}).copy(complexType(crossing.precision));
        m_launches.push_back({{createCl<cl::Kernel>("Creating a kernel", program, name.c_str()), shape.items},
                              device.constantBuffer(table.base(), table.size() * elementBytes(table.dtype())),
                              crossing.groupCount(shape.columns),
                              crossing.source,
                              crossing.target});
    }
}

void TiledPlan::enqueue(const Memory& in, const Memory& out) {
    const auto bufferAt = [&](Place place) -> const cl::Buffer& {
        return ClCompute::handle(place == Place::Input ? in.values : place == Place::Output ? out.values : m_scratch);
    };
    for (Ready& next : m_launches)
        m_device.launch(next.kernel, next.groups, bufferAt(next.source), bufferAt(next.target), next.table);
}

} // namespace fftx::tiled
