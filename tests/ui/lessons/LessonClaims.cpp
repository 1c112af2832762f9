#include "LessonClaims.h"

#include "formats/Load.h"
#include "lessons/BuiltInLessons.h"
#include "pipeline/Pipeline.h"

namespace fftx {
namespace {

std::vector<double> mappedRow(const Array& values, Index row, double (*map)(const std::complex<double>&)) {
    std::vector<double> mapped(values.shape().back());
    for (Index column = 0; column < std::ssize(mapped); ++column)
        mapped[column] = map(values.value(values.rank() == 1 ? Shape{column} : Shape{row, column}));
    return mapped;
}

} // namespace

const LessonStep& lessonStep(std::string_view title, int number) {
    for (const Lesson& lesson : builtInLessons()) {
        if (lesson.title.starts_with(title))
            return lesson.steps.at(number - 1);
    }
    throw std::runtime_error("There is no lesson " + std::string(title));
}

Settings withSlider(const LessonStep& step, double value, std::size_t control) {
    Settings settings = step.settings;
    step.controls.at(control).setNumber(settings, value);
    return settings;
}

Job lessonJob(Settings settings) {
    settings.device.backend = settings.device.backend.value_or(Backend::Fftw);
    return Loader().job(settings);
}

Result lessonResult(const Settings& settings) {
    const Job job = lessonJob(settings);
    const auto pipeline = makeLocalPipeline();
    return {job, resolveJob(job), pipeline->fetch(job, Stage::Input), pipeline->fetch(job, Stage::Output)};
}

std::vector<double> realRow(const Array& values, Index row) {
    return mappedRow(values, row, [](const std::complex<double>& value) { return value.real(); });
}

std::vector<double> magnitudeRow(const Array& values, Index row) {
    return mappedRow(values, row, [](const std::complex<double>& value) { return std::abs(value); });
}

} // namespace fftx
