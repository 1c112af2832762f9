#include "core/Names.h"
#include "python/Arrays.h"
#include "python/EngineCalls.h"

#include <fftexplorer/OpenCL.h>

#include <bit>
#include <mutex>

namespace fftx::python {
namespace {

/// PyOpenCL's `int_ptr`.
using Handle = std::intptr_t;
/// The shape, strides and offset.
using LayoutParts = std::tuple<Shape, Shape, Index>;

TransformSpec specOf(Shape shape, std::vector<int> axes, const std::string& kind, bool inverse,
                     const std::string& precision, const std::string& norm, bool hermitian) {
    return {.shape = std::move(shape),
            .axes = std::move(axes),
            .kind = parseName<Kind>(kind),
            .direction = inverse ? Direction::Inverse : Direction::Forward,
            .precision = parseName<Precision>(precision),
            .norm = parseName<Norm>(norm),
            .hermitianInput = hermitian};
}

/// `library` is a back end's name, or a tuning.
TransformOptions optionsOf(const std::string& library, const std::string& device, bool inPlace) {
    const bool isTuning = library.find(':') != std::string::npos;
    return {.device = device,
            .backend = isTuning ? Backend::Auto : parseName<Backend>(library),
            .placement = inPlace ? Placement::InPlace : Placement::OutOfPlace,
            .tuning = isTuning ? library : ""};
}

/// Several threads may share one.
class SharedQueueTransform {
public:
    SharedQueueTransform(Handle queue, const TransformSpec& spec, const LayoutParts& input, const LayoutParts& output,
                         const TransformOptions& options) {
        const auto layoutOf = [](const auto&... parts) { return Layout{parts...}; };
        callEngine([&] {
            m_transform.emplace(std::bit_cast<cl_command_queue>(queue), spec, std::apply(layoutOf, input),
                                std::apply(layoutOf, output), options);
        });
    }

    Handle enqueue(Handle input, Handle output, const std::vector<Handle>& waitFor) {
        std::vector<cl_event> events(waitFor.size());
        std::ranges::transform(waitFor, events.begin(), [](Handle event) { return std::bit_cast<cl_event>(event); });
        cl_event done = nullptr;
        callEngine([&] {
            const std::lock_guard lock(m_mutex);
            done = m_transform->enqueue({std::bit_cast<cl_mem>(input)}, {std::bit_cast<cl_mem>(output)}, events);
        });
        return std::bit_cast<Handle>(done);
    }

    std::string route() const { return nameOf(m_transform->route()); }
    std::string tuning() const { return m_transform->tuning(); }

private:
    std::mutex m_mutex;
    std::optional<QueueTransform> m_transform;
};

} // namespace

void bindTransforms(py::module_& module) {
    using namespace py::literals;
    py::class_<TransformSpec>(module, "Spec")
        .def(py::init(&specOf), "shape"_a, "axes"_a, "kind"_a, "inverse"_a, "precision"_a, "norm"_a = "backward",
             "hermitian"_a = false);
    py::class_<TransformOptions>(module, "Options")
        .def(py::init(&optionsOf), "library"_a, "device"_a = "", "in_place"_a = false);

    py::class_<Transform>(module, "Transform")
        .def(py::init([](const TransformSpec& spec, const TransformOptions& options) {
            std::unique_ptr<Transform> made;
            callEngine([&] { made = std::make_unique<Transform>(spec, options); });
            return made;
        }))
        .def("run",
             [](Transform& transform, const py::array& values) {
                 Array array = viewOf(values);
                 callEngine([&] { array = transform.run(array); });
                 return toNumPy(array);
             })
        .def_property_readonly("route", [](const Transform& transform) { return nameOf(transform.route()); })
        .def_property_readonly("tuning", &Transform::tuning)
        .def_property_readonly("memory_bytes", &Transform::memoryBytes);

    py::class_<SharedQueueTransform>(module, "QueueTransform")
        .def(py::init<Handle, const TransformSpec&, const LayoutParts&, const LayoutParts&, const TransformOptions&>())
        .def("enqueue", &SharedQueueTransform::enqueue)
        .def_property_readonly("route", &SharedQueueTransform::route)
        .def_property_readonly("tuning", &SharedQueueTransform::tuning);
}

} // namespace fftx::python
