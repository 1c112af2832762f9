#include "LessonClaims.h"
#include "core/Layouts.h"
#include "formats/FilterFiles.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"
#include "ui/shell/WindowTest.h"

#include <numeric>

namespace fftx {
namespace {

/// The step's data, or what another generator draws at its shape.
Array lessonPicture(Settings settings, const std::optional<GeneratorSpec>& generator = {}) {
    settings.source.generator = generator.value_or(settings.source.generator);
    return lessonJob(settings).data.values;
}

Array lessonFiltered(const Settings& settings) {
    const FilterJob chosen = filterJobOf(lessonJob(settings), settings);
    const FilterJob job = loadFilterJob(chosen.job, chosen.settings);
    return makeLocalPipeline()->filter(job, {.fetchesResult = true}).result;
}

double innerProductOf(const Array& first, const Array& second, double firstOffset = 0, double secondOffset = 0) {
    double sum = 0;
    Shape position(first.rank());
    do {
        sum += (first.value(position).real() - firstOffset) * (second.value(position).real() - secondOffset);
    } while (advance(position, first.shape()));
    return sum;
}

double meanOfPicture(const Array& values) {
    return innerProductOf(values, Array::zeros(DType::Float32, values.shape()), 0, -1) / double(values.size());
}

/// Pearson's correlation.
double likenessOf(const Array& first, const Array& second) {
    const double a = meanOfPicture(first);
    const double b = meanOfPicture(second);
    return innerProductOf(first, second, a, b) /
           std::sqrt(innerProductOf(first, first, a, a) * innerProductOf(second, second, b, b));
}

/// Each pixel less the one to its left.
Array outlinesOf(const Array& picture) {
    Array steps = Array::zeros(DType::Float64, picture.shape());
    Shape position(2);
    do {
        if (position[1] > 0)
            steps.at<double>(position) =
                (picture.value(position) - picture.value({position[0], position[1] - 1})).real();
    } while (advance(position, picture.shape()));
    return steps;
}

} // namespace

TEST(LessonClaims, MagnitudeAgainstPhase) {
    const auto settingsOf = [](int step) { return lessonStep("Magnitude", step).settings; };
    const Array face = outlinesOf(lessonPicture(settingsOf(1)));
    const Array house = outlinesOf(lessonPicture(settingsOf(3), settingsOf(3).filter.phaseGenerator));
    EXPECT_LT(std::abs(likenessOf(outlinesOf(lessonFiltered(settingsOf(1))), face)), 0.1);
    EXPECT_GT(likenessOf(outlinesOf(lessonFiltered(settingsOf(2))), face), 0.5);
    const Array swapped = outlinesOf(lessonFiltered(settingsOf(3)));
    EXPECT_GT(likenessOf(swapped, house), 4 * std::abs(likenessOf(swapped, face)));
    EXPECT_LT(std::abs(likenessOf(swapped, face)), 0.1);

    const Array whole = lessonPicture(settingsOf(4));
    const Array kept = lessonFiltered(settingsOf(4));
    EXPECT_NEAR(double(settingsOf(4).filter.keep.value()) / double(whole.size()), 0.02, 0.001);
    EXPECT_GT(innerProductOf(kept, kept) / innerProductOf(whole, whole), 0.98);
}

TEST(LessonClaims, FilteringAndRinging) {
    const auto settingsOf = [](int step) { return lessonStep("Filtering", step).settings; };
    EXPECT_NEAR(std::ranges::max(realRow(lessonFiltered(settingsOf(1)))), 1.09, 0.01);
    const std::vector<double> smooth = realRow(lessonFiltered(settingsOf(2)));
    EXPECT_LT(std::ranges::max(smooth), 1 + 1e-5);
    EXPECT_GT(std::ranges::min(smooth), -1e-5);
    EXPECT_GT(std::ranges::max(realRow(lessonFiltered(settingsOf(3)), 128)), 1.05);

    const Array face = lessonPicture(settingsOf(3));
    EXPECT_LT(likenessOf(lessonPicture(settingsOf(4)), face), 0.9);
    EXPECT_GT(likenessOf(lessonFiltered(settingsOf(4)), face), 0.999);
}

TEST(LessonClaims, TheConvolutionTheorem) {
    const auto settingsOf = [](int step) { return lessonStep("The convolution", step).settings; };
    const std::vector<double> pulse = realRow(lessonPicture(settingsOf(1)));
    const std::vector<double> averaged = realRow(lessonFiltered(settingsOf(1)));
    for (std::size_t n = 7; n + 7 < pulse.size(); ++n)
        EXPECT_NEAR(averaged[n], std::accumulate(&pulse[n - 7], &pulse[n + 7] + 1, 0.0) / 15, 1e-6);

    EXPECT_EQ(settingsOf(2).filter.method, ConvolutionMethod::Fft);
    EXPECT_EQ(settingsOf(3).filter.method, ConvolutionMethod::Direct);
    EXPECT_LT(relativeGap(lessonFiltered(settingsOf(2)), lessonFiltered(settingsOf(3))), 1e-5);

    Settings circular = settingsOf(4);
    EXPECT_GT(realRow(lessonFiltered(circular)).front(), 0.4);
    circular.filter.boundary = Boundary::Zero;
    EXPECT_NEAR(realRow(lessonFiltered(circular)).front(), 0, 1e-6);
}

} // namespace fftx
