#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

constexpr double waveTwoPi = 2 * std::numbers::pi;

double partOfCycle(double cycles) {
    return cycles - std::floor(cycles);
}

/// Parallel wave fronts. Frequencies count cycles across the signal, so a whole number lands on that bin.
struct PlaneWave {
    SignalPoint bins;
    SignalPoint size;

    PlaneWave(const SignalCanvas& canvas, double frequency, double extraDegrees = 0) : size(canvas.size) {
        const SignalPoint unit = canvas.direction(extraDegrees);
        bins = {frequency * unit.x, frequency * unit.y, frequency * unit.z};
    }

    /// Whole cycles go before the division, or long signals would lose digits of phase.
    double phaseAt(const SignalPoint& point, double harmonic = 1) const {
        const auto along = [harmonic](double bin, double position, double length) {
            return std::fmod(harmonic * bin * position, length) / length;
        };
        return along(bins.x, point.x, size.x) + along(bins.y, point.y, size.y) + along(bins.z, point.z, size.z);
    }

    double cyclesAt(const SignalPoint& point) const {
        return bins.x * point.x / size.x + bins.y * point.y / size.y + bins.z * point.z / size.z;
    }

    /// Adds amplitude * exp(2 pi i (harmonic * phase + shift)).
    void add(const SignalRun& run, double amplitude, double shift, double harmonic = 1) const {
        // Turning a phasor is far cheaper than a cosine. Short stretches keep its rounding near one unit.
        constexpr std::size_t stretch = 32;
        const std::complex<double> turn = std::polar(1.0, waveTwoPi * phaseAt({1, 0, 0}, harmonic));
        for (std::size_t begin = 0; begin < run.real.size(); begin += stretch) {
            const SignalPoint point{run.start.x + double(begin), run.start.y, run.start.z};
            const double radians = waveTwoPi * (phaseAt(point, harmonic) + shift);
            double re = amplitude * std::cos(radians);
            double im = amplitude * std::sin(radians);
            for (std::size_t i = begin; i < std::min(begin + stretch, run.real.size()); ++i) {
                run.real[i] += re;
                if (!run.imaginary.empty())
                    run.imaginary[i] += im;
                const double nextRe = re * turn.real() - im * turn.imag();
                im = re * turn.imag() + im * turn.real();
                re = nextRe;
            }
        }
    }
};

ParameterInfo frequencyParameter(std::string name, double defaultValue, double maximum) {
    return {std::move(name), "A whole number of cycles across the signal lands on a bin",
            std::max(1.0, std::round(defaultValue)), 0, std::max(1.0, maximum)};
}

ParameterInfo termsParameter() {
    return {"terms", "Terms of the Fourier series; 0 draws the ideal wave", 0, 0, 64, true};
}

int seriesTerms(const SignalCanvas& canvas) {
    constexpr int limit = 4096;
    if (canvas["terms"] < 0 || canvas["terms"] > limit)
        throw Error(ErrorCode::Usage, fmt::format("The series cannot have {} terms.", canvas["terms"]),
                    fmt::format("Give 1 to {}, or 0 for the ideal wave.", limit));
    return int(canvas["terms"]);
}

std::vector<ParameterInfo> toneParameters(double length) {
    return {frequencyParameter("frequency", std::min(10.0, length / 4), length),
            {"amplitude", "The height of the crests", 1, 0, 2},
            {"phase", "In degrees; 0 is a cosine", 0, -180, 180},
            angleParameter(),
            tiltParameter(),
            complexParameter()};
}

SignalPainter tonePainter(const SignalCanvas& canvas) {
    return [wave = PlaneWave(canvas, canvas["frequency"] * canvas.variation()), amplitude = canvas["amplitude"],
            shift = canvas["phase"] / 360](const SignalRun& run) { wave.add(run, amplitude, shift); };
}

std::vector<ParameterInfo> tonesParameters(double length) {
    return {frequencyParameter("frequency", length / 32, length),
            {"amplitude", "Of the first tone", 1, 0, 2},
            frequencyParameter("frequency2", length * 0.09, length),
            {"amplitude2", "Of the second tone", 0.5, 0, 2},
            frequencyParameter("frequency3", length * 0.2, length),
            {"amplitude3", "Of the third tone", 0, 0, 2},
            {"phase", "Of the first tone, in degrees; 0 is a cosine", 0, -180, 180},
            {"offset", "A constant added to the signal", 0, -2, 2},
            {"noise", "The peak-to-peak level of added noise", 0, 0, 2},
            angleParameter(),
            tiltParameter(),
            complexParameter()};
}

SignalPainter tonesPainter(const SignalCanvas& canvas) {
    struct Tone {
        PlaneWave wave;
        double amplitude;
        double shift;
    };
    const auto wave = [&](const char* name, double degrees) {
        return PlaneWave(canvas, canvas[name] * canvas.variation(), degrees);
    };
    const std::array<Tone, 3> tones{{{wave("frequency", 0), canvas["amplitude"], canvas["phase"] / 360},
                                     {wave("frequency2", 90), canvas["amplitude2"], 0},
                                     {wave("frequency3", 45), canvas["amplitude3"], 0}}};
    return [tones, offset = canvas["offset"], noise = canvas["noise"]](const SignalRun& run) {
        std::fill(run.real.begin(), run.real.end(), offset);
        for (const Tone& tone : tones) {
            if (tone.amplitude != 0)
                tone.wave.add(run, tone.amplitude, tone.shift);
        }
        if (noise != 0)
            addNoise(run, seedParameter().defaultValue, noise);
    };
}

std::vector<ParameterInfo> chirpParameters(double length) {
    return {{"start", "The frequency at the start", 0, 0, length},
            {"stop", "The frequency at the end", std::ceil(length / 8), 0, length},
            angleParameter(),
            tiltParameter()};
}

SignalPainter chirpPainter(const SignalCanvas& canvas) {
    const double start = canvas["start"];
    const double sweep = canvas["stop"] * canvas.variation() - start;
    return pointPainter([=, ramp = PlaneWave(canvas, 1)](const SignalPoint& point) {
        const double t = ramp.cyclesAt(point);
        return std::cos(waveTwoPi * partOfCycle((start + sweep * t / 2) * t));
    });
}

std::vector<ParameterInfo> squareParameters(double length) {
    return {frequencyParameter("frequency", std::min(8.0, length / 8), length / 8),
            {"duty", "The share of each cycle spent high", 0.5, 0, 1},
            termsParameter(),
            angleParameter(),
            tiltParameter()};
}

SignalPainter squarePainter(const SignalCanvas& canvas) {
    const PlaneWave wave(canvas, canvas["frequency"] * canvas.variation());
    const double duty = std::clamp(canvas["duty"], 0.0, 1.0);
    const int terms = seriesTerms(canvas);
    if (terms == 0)
        return pointPainter(
            [=](const SignalPoint& point) { return partOfCycle(wave.cyclesAt(point)) < duty ? 1 : -1; });
    return [=](const SignalRun& run) {
        std::fill(run.real.begin(), run.real.end(), 2 * duty - 1);
        // A symmetric wave has no even harmonics, so they do not count as terms.
        for (int term = 0; term < terms; ++term) {
            const double k = duty == 0.5 ? 2 * term + 1 : term + 1;
            wave.add(run, 4 * std::sin(std::numbers::pi * k * duty) / (std::numbers::pi * k), -k * duty / 2, k);
        }
    };
}

std::vector<ParameterInfo> sawtoothParameters(double length) {
    return {frequencyParameter("frequency", std::min(8.0, length / 8), length / 8), termsParameter(), angleParameter(),
            tiltParameter()};
}

SignalPainter sawtoothPainter(const SignalCanvas& canvas) {
    const PlaneWave wave(canvas, canvas["frequency"] * canvas.variation());
    const int terms = seriesTerms(canvas);
    if (terms == 0)
        return pointPainter([=](const SignalPoint& point) { return 2 * partOfCycle(wave.cyclesAt(point)) - 1; });
    return [=](const SignalRun& run) {
        for (int k = 1; k <= terms; ++k)
            wave.add(run, 2 / (std::numbers::pi * k), 0.25, k);
    };
}

std::vector<ParameterInfo> gratingParameters(double length) {
    return {frequencyParameter("frequency", length / 16, length),
            angleParameter(30),
            tiltParameter(),
            {"phase", "In degrees; 0 starts on a bright line", 0, -180, 180},
            {"contrast", "The depth of the lines", 1, 0, 1}};
}

SignalPainter gratingPainter(const SignalCanvas& canvas) {
    return [wave = PlaneWave(canvas, canvas["frequency"] * canvas.variation()), contrast = canvas["contrast"],
            shift = canvas["phase"] / 360](const SignalRun& run) {
        std::fill(run.real.begin(), run.real.end(), 0.5);
        wave.add(run, contrast / 2, shift);
    };
}

} // namespace

GeneratorDefinition toneGenerator() {
    return {{"tone", "Tone", "One sinusoid, or a plane wave", {128}}, toneParameters, tonePainter};
}

GeneratorDefinition tonesGenerator() {
    return {
        {"tones", "Tones", "Up to three sinusoids, with an offset and noise", {1024}}, tonesParameters, tonesPainter};
}

GeneratorDefinition chirpGenerator() {
    return {{"chirp", "Chirp", "A tone whose frequency rises steadily", {4096}}, chirpParameters, chirpPainter};
}

GeneratorDefinition squareGenerator() {
    return {{"square", "Square wave", "Ideal, or built from its harmonics", {1024}}, squareParameters, squarePainter};
}

GeneratorDefinition sawtoothGenerator() {
    return {
        {"sawtooth", "Sawtooth", "Ideal, or built from its harmonics", {1024}}, sawtoothParameters, sawtoothPainter};
}

GeneratorDefinition gratingGenerator() {
    return {{"grating", "Grating", "Sinusoidal lines between 0 and 1", {512, 512}}, gratingParameters, gratingPainter};
}

} // namespace fftx
