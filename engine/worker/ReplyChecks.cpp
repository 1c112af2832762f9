#include "worker/ReplyChecks.h"

#include "core/DTypes.h"
#include "pipeline/DeviceRates.h"
#include "plan/ProfileReport.h"
#include "settings/HostName.h"

#include <algorithm>

namespace fftx {
namespace {

constexpr Index mostElementsOnWire = Index{1} << 48;

void nameTheHost(std::string& device, std::string_view host) {
    device = nameWithHost(device, host);
}

/// False for NaN too. The bound keeps sums and ratios finite.
bool isPossibleAmount(auto amount) {
    return amount >= 0 && amount <= mostElementsOnWire;
}

void requireLaunch(const Launch& launch) {
    constexpr std::size_t longestText = 1024;
    const auto isWorkSize = [](const Shape& sides) { return sides.size() <= 3 && soundCount(sides) > 0; };
    requireSound(launch.name.size() <= longestText && launch.step.size() <= longestText && launch.count >= 1 &&
                     isPossibleAmount(launch.count) && isPossibleAmount(launch.ms) && isWorkSize(launch.globalSize) &&
                     isWorkSize(launch.localSize) &&
                     (launch.localSize.empty() || launch.localSize.size() == launch.globalSize.size()),
                 "a launch is impossible");
}

void requireFrame(const Frame& frame, const FrameRequest& request) {
    const Section& section = request.section;
    const auto isWithin = [&](const Span& span, int axis) {
        return axis < 0 || axis >= std::ssize(section.axes) || span.end <= section.axes[axis].length;
    };
    const bool isTrace = section.yAxis < 0;
    requireSound(!frame.values.isNull() && !frame.isWhole() && isWithin(frame.x, section.xAxis) &&
                     isWithin(frame.y, section.yAxis) && (!isTrace || frame.values.shape()[0] == 1) &&
                     (!frame.companion.isNull() || !(isTrace || request.quantity == Quantity::Phase)),
                 "a frame is not the one that was asked for");
}

void requireStage(const Array& array, const Job& job, Stage stage) {
    const TransformSpec spec = resolveJob(job).spec;
    const bool isInput = stage == Stage::Input;
    requireSound(!array.isNull() && array.shape() == (isInput ? spec.inputShape() : spec.outputShape()) &&
                     isFloating(array.dtype()) &&
                     (stage == Stage::Difference ||
                      isComplex(array.dtype()) == isComplex(isInput ? spec.inputType() : spec.outputType())),
                 "an array is not the one that was asked for");
}

} // namespace

Index soundCount(const Shape& shape) {
    requireSound(std::ssize(shape) <= Index{2} * maxRank, "an array has too many axes");
    Index count = 1;
    for (const Index length : shape) {
        requireSound(length >= 0 && length <= mostElementsOnWire / count, "an array has an impossible shape");
        count *= std::max<Index>(length, 1);
    }
    return elementCount(shape);
}

void admit(Layout& layout, std::string_view) {
    soundCount(layout.shape);
    requireSound(layout.strides.size() == layout.shape.size() && layout.offset >= 0 &&
                     layout.offset <= mostElementsOnWire,
                 "a layout contradicts itself");
    for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
        const Index longest = 2 * mostElementsOnWire / std::max<Index>(layout.shape[axis], 1);
        requireSound(layout.strides[axis] >= -longest && layout.strides[axis] <= longest, "a stride is too long");
    }
}

void admit(Frame& frame, std::string_view) {
    for (const Span& span : {frame.x, frame.y})
        requireSound(span.begin >= 0 && span.begin <= span.end && span.end <= mostElementsOnWire,
                     "a frame covers an impossible range");
    const Array& values = frame.values;
    if (values.isNull() || frame.isWhole())
        return requireSound(frame.companion.isNull(), "a frame has no values");
    requireSound((values.dtype() == DType::Float32 || values.dtype() == DType::Float64) && values.rank() == 2 &&
                     values.size() > 0 && values.layout().isPacked(Order::C) && values.shape()[1] <= frame.x.size() &&
                     values.shape()[0] <= std::max<Index>(frame.y.size(), 1),
                 "a frame has the wrong shape or type");
    const Array& companion = frame.companion;
    requireSound(companion.isNull() || (companion.dtype() == values.dtype() && companion.shape() == values.shape() &&
                                        companion.layout().isPacked(Order::C)),
                 "the parts of a frame disagree");
}

void admit(Inventory& inventory, std::string_view host) {
    int index = 0;
    for (DeviceInfo& device : inventory.devices) {
        requireSound(device.index == index++, "the devices are misnumbered");
        nameTheHost(device.name, host);
    }
    nameTheHost(inventory.processor, host);
    inventory.host = host;
}

void admit(RouteReport& report, std::string_view host) {
    requireSound(report.inputLayout.rank() == report.outputLayout.rank(), "the layouts of a route disagree");
    nameTheHost(report.device, host);
}

void admit(FilterReport& report, std::string_view host) {
    soundCount(report.kernelShape);
    nameTheHost(report.device, host);
}

void admit(ProfileReport& report, std::string_view host) {
    requireSound(report.launches.size() <= LaunchList::mostRows, "it lists too many launches");
    std::ranges::for_each(report.launches, requireLaunch);
    const auto& [source, input, output, scratch, libraryScratch] = report.memory;
    for (const Index amount : {source, input, output, scratch, libraryScratch, report.pieces})
        requireSound(isPossibleAmount(amount), "a size is impossible");
    requireSound(isPossibleAmount(report.peakGflops) && isPossibleAmount(report.copy.value_or(Duration()).medianMs),
                 "a measurement is impossible");
    if (report.device)
        nameTheHost(report.device->name, host);
}

void admit(DeviceRates& rates, std::string_view host) {
    for (const double rate : {rates.copyGbs, rates.uploadGbs, rates.downloadGbs, rates.singleGflops})
        requireSound(rate > 0 && isPossibleAmount(rate), "a measurement is impossible");
    requireSound(isPossibleAmount(rates.doubleGflops) && isPossibleAmount(rates.bufferBytes),
                 "a measurement is impossible");
    nameTheHost(rates.device, host);
}

void requireAnswers(const Answers& answers, const std::vector<Question>& questions) {
    requireSound(answers.frames.size() == questions.size(), "it has too few or too many answers");
    for (std::size_t i = 0; i < questions.size(); ++i) {
        const Frame& frame = answers.frames[i];
        const auto& [product, request] = questions[i];
        if (request)
            requireFrame(frame, *request);
        else if (const auto* transformed = std::get_if<product::Transformed>(&product.kind))
            requireStage(frame.values, *transformed->job, transformed->stage);
        else if (std::holds_alternative<product::Strongest>(product.kind))
            requireSound(frame.values.shape() == Shape{1}, "a number is not one");
        requireSound(!frame.values.isNull(), "an answer is empty");
    }
}

void requireAnswers(const FilterAnswer& answer, const FilterJob& job, const FilterQuery& query) {
    requireSound(!query.fetchesResult ||
                     (!answer.result.isNull() && answer.result.shape() == filterGeometry(job).dataLayout().shape),
                 "a filter's result is not the one that was asked for");
}

} // namespace fftx
