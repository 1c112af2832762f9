#include "products/Product.h"
#include "core/Source.h"
#include "fold/Fold.h"

#include <algorithm>

namespace fftx {

bool isSameWork(const Job& a, const Job& b) {
    const auto rest = [](const Job& job) {
        const Dataset& data = job.data;
        return std::tie(data.axes, data.channelAxis, data.unit, data.channelUnits, data.sampling, job.prepare,
                        job.transform, job.device, job.userData, job.probe);
    };
    const auto& [first, second] = std::tie(a.data.source, b.data.source);
    const bool isSameSource = first == second || (first && second && first->identity() != SourceIdentity() &&
                                                  first->identity() == second->identity());
    return a.data.values.isSameView(b.data.values) && isSameSource && rest(a) == rest(b);
}

bool isSameWork(const FilterJob& a, const FilterJob& b) {
    return isSameWork(a.job, b.job) && a.settings == b.settings && a.operand.isSameView(b.operand);
}

bool isSameWork(const Result& a, const Result& b) {
    const auto rest = [](const Result& result) {
        return std::tie(result.resolved.spec, result.resolved.inputAxes, result.resolved.outputAxes, result.fold);
    };
    return isSameWork(a.job, b.job) && rest(a) == rest(b);
}

Meaning meaningOf(Result result) {
    result.input = result.output = result.difference = {};
    result.whole.reset();
    return {std::make_shared<const Result>(std::move(result))};
}

const Job* Product::job() const {
    if (const auto* transformed = std::get_if<product::Transformed>(&kind))
        return &*transformed->job;
    if (const auto* filtered = std::get_if<product::Filtered>(&kind))
        return &filtered->job->job;
    if (const auto* reread = std::get_if<product::Reread>(&kind))
        return &reread->of->job;
    for (const Product& input : inputs) {
        if (const Job* found = input.job())
            return found;
    }
    return nullptr;
}

bool Product::isReread() const {
    return std::holds_alternative<product::Reread>(kind) || std::ranges::any_of(inputs, &Product::isReread);
}

bool Product::uses(const Product& other) const {
    return *this == other || std::ranges::any_of(inputs, [&](const Product& input) { return input.uses(other); });
}

Product stageOf(const Result& result, Stage stage) {
    const Array& array = stage == Stage::Input    ? result.input
                         : stage == Stage::Output ? result.output
                                                  : result.difference;
    if (!array.isNull())
        return {product::Given{array}};
    if (result.fold && stage == Stage::Output)
        return {
            product::Given{result.fold->spectrogram.isNull() ? result.fold->mean.levels : result.fold->spectrogram}};
    return {product::Transformed{{std::make_shared<const Job>(result.job)}, stage}};
}

Product withFilter(Product product, const Shared<FilterJob>& job) {
    // The first two stages are the same under any filter, so what is known of them stays of use.
    if (auto* filtered = std::get_if<product::Filtered>(&product.kind);
        filtered && filtered->stage > FilterStage::Spectrum)
        filtered->job = job;
    for (Product& input : product.inputs)
        input = withFilter(std::move(input), job);
    return product;
}

FilterJob previewOf(FilterJob job) {
    job.job.device = {.backend = Backend::Fftw};
    job.settings.method = ConvolutionMethod::Fft;
    return job;
}

Product previewOf(Product product) {
    if (auto* filtered = std::get_if<product::Filtered>(&product.kind)) {
        filtered->job = {std::make_shared<const FilterJob>(previewOf(*filtered->job))};
    } else if (auto* transformed = std::get_if<product::Transformed>(&product.kind)) {
        Job job = *transformed->job;
        job.device = {.backend = Backend::Fftw};
        transformed->job = {std::make_shared<const Job>(std::move(job))};
    }
    for (Product& input : product.inputs)
        input = previewOf(std::move(input));
    return product;
}

} // namespace fftx
