#include "formats/gaps/ToneModel.h"

#include "analysis/LeastSquares.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

constexpr int tabledTurnCount = 256;
const auto tabledTurns = [] {
    std::array<std::complex<double>, tabledTurnCount> turns;
    for (int i = 0; i < tabledTurnCount; ++i)
        turns[i] = std::polar(1.0, 2 * std::numbers::pi * i / tabledTurnCount);
    return turns;
}();

/// exp(2 pi i cycles). The fit spends most of its time here, and std::polar takes several times as long.
inline std::complex<double> turnOf(double cycles) {
    const double parts = cycles * tabledTurnCount;
    const auto nearest = static_cast<std::int64_t>(parts + std::copysign(0.5, parts));
    const double x = (parts - static_cast<double>(nearest)) * (2 * std::numbers::pi / tabledTurnCount);
    const double cosine = 1 - x * x * (1.0 / 2 - x * x * (1.0 / 24));
    const double sine = x - x * x * x * (1.0 / 6 - x * x * (1.0 / 120));
    const std::complex<double> tabled = tabledTurns[nearest & (tabledTurnCount - 1)];
    return {tabled.real() * cosine - tabled.imag() * sine, tabled.real() * sine + tabled.imag() * cosine};
}

/// Normal equations for real unknowns, gathered from a block of samples at a time.
class ToneEquations {
public:
    static constexpr Index blockLength = 128;

    ToneEquations(std::size_t size, bool isReal)
        : m_size(size), m_rows(isReal ? blockLength : 2 * blockLength), m_columns((size + 1) * m_rows),
          m_products(size * size), m_sums(size) {}

    /// The column after the last unknown's holds the data.
    void set(std::size_t column, Index sample, std::complex<double> value) {
        m_columns[column * m_rows + sample] = value.real();
        if (m_rows > blockLength)
            m_columns[column * m_rows + blockLength + sample] = value.imag();
    }

    void addBlock() {
        for (std::size_t i = 0; i < m_size; ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                m_products[i * m_size + j] += product(i, j);
            m_sums[i] += product(i, m_size);
        }
        std::ranges::fill(m_columns, 0);
    }

    void damp(std::size_t unknown, double weight) { m_products[unknown * m_size + unknown] += weight; }
    std::vector<double> solve() const { return solveNormalEquations(m_products, m_sums); }

private:
    double product(std::size_t first, std::size_t second) const {
        std::array<double, 8> sums{}; // Apart, so that the compiler may use vectors.
        const double* a = &m_columns[first * m_rows];
        const double* b = &m_columns[second * m_rows];
        for (const double* const end = a + m_rows; a < end; a += sums.size(), b += sums.size()) {
            for (std::size_t lane = 0; lane < sums.size(); ++lane)
                sums[lane] += a[lane] * b[lane];
        }
        return std::reduce(sums.begin(), sums.end());
    }

    std::size_t m_size;
    Index m_rows;
    std::vector<double> m_columns;
    std::vector<double> m_products;
    std::vector<double> m_sums;
};

} // namespace

std::complex<double> ToneModel::valueOf(const SteadyTone& tone, double position) const {
    const std::complex<double> value = tone.amplitude * turnOf(tone.frequency * (position - centre));
    return isReal ? value.real() : value;
}

std::complex<double> ToneModel::valueAt(double position) const {
    std::complex<double> value = offset + slope * (position - centre);
    for (const SteadyTone& tone : tones)
        value += valueOf(tone, position);
    return value;
}

double ToneFit::roughness() const {
    return std::transform_reduce(residual.begin() + 1, residual.end(), residual.begin(), 0.0, std::plus(),
                                 [](std::complex<double> a, std::complex<double> b) { return std::norm(a - b); });
}

void ToneFit::improve(const Samples& samples, const std::vector<std::size_t>& group) {
    // The unknowns are the offset and the slope, their imaginary parts if any, and three for each tone.
    const std::size_t lineTerms = model.isReal ? 2 : 4;
    const std::size_t size = lineTerms + 3 * group.size();
    const double perSpan = 1 / samples.span();
    ToneEquations equations(size, model.isReal);
    for (Index first = 0; first < samples.size(); first += ToneEquations::blockLength) {
        const Index count = std::min(ToneEquations::blockLength, samples.size() - first);
        for (Index i = 0; i < count; ++i) {
            const double time = samples.positions[first + i] - model.centre;
            const double x = time * perSpan;
            equations.set(0, i, 1);
            equations.set(1, i, x);
            if (!model.isReal) {
                equations.set(2, i, {0, 1});
                equations.set(3, i, {0, x});
            }
            std::complex<double>& left = residual[first + i];
            equations.set(size, i, left);
            std::size_t column = lineTerms;
            for (const std::size_t index : group) {
                const std::complex<double> turn = turnOf(model.tones[index].frequency * time);
                const std::complex<double> value = model.tones[index].amplitude * turn;
                equations.set(column++, i, turn);
                equations.set(column++, i, {-turn.imag(), turn.real()});
                equations.set(column++, i, {-x * value.imag(), x * value.real()});
                left += model.isReal ? value.real() : value;
            }
        }
        equations.addBlock();
    }
    // A real tone at Nyquist's frequency has one phase only; rounding must not pass for the other.
    for (std::size_t column = lineTerms; column < size; column += 3) {
        for (const std::size_t part : {column, column + 1})
            equations.damp(part, 1e-12 * static_cast<double>(samples.size()));
    }

    const std::vector<double> step = equations.solve();
    ToneModel taken{model.isReal,
                    model.centre,
                    {step[0], model.isReal ? 0 : step[2]},
                    std::complex(step[1], model.isReal ? 0 : step[3]) * perSpan};
    model.offset += taken.offset;
    model.slope += taken.slope;
    for (std::size_t column = lineTerms; const std::size_t index : group) {
        SteadyTone& tone = model.tones[index];
        tone.amplitude += std::complex(step[column], step[column + 1]);
        tone.frequency += std::clamp(step[column + 2], -1.0, 1.0) * perSpan / (2 * std::numbers::pi);
        taken.tones.push_back(tone);
        column += 3;
    }
    double energy = 0;
    for (Index i = 0; i < samples.size(); ++i)
        energy += std::norm(residual[i] -= taken.valueAt(samples.positions[i]));
    misfit = energy;
}

void ToneFit::takeOutDrift(const Samples& samples, Index pieces, SignalValues& drift) {
    for (Index piece = 0; piece < pieces; ++piece) {
        const Index begin = piece * samples.size() / pieces;
        const Index end = (piece + 1) * samples.size() / pieces;
        const double first = samples.positions[begin];
        const double width = std::max(1.0, samples.positions[end - 1] - first);
        const auto termsAt = [&](Index i) {
            const double x = 2 * (samples.positions[i] - first) / width - 1;
            return std::array{1.0, x, x * x};
        };
        std::vector<double> products(9);
        std::vector<double> real(3);
        std::vector<double> imaginary(3);
        for (Index i = begin; i < end; ++i) {
            const std::array<double, 3> terms = termsAt(i);
            for (std::size_t row = 0; row < 3; ++row) {
                for (std::size_t column = 0; column <= row; ++column)
                    products[3 * row + column] += terms[row] * terms[column];
                real[row] += terms[row] * residual[i].real();
                imaginary[row] += terms[row] * residual[i].imag();
            }
        }
        real = solveNormalEquations(products, real);
        imaginary = solveNormalEquations(products, imaginary);
        for (Index i = begin; i < end; ++i) {
            const std::array<double, 3> terms = termsAt(i);
            std::complex<double> value;
            for (std::size_t term = 0; term < 3; ++term)
                value += terms[term] * std::complex(real[term], imaginary[term]);
            misfit += std::norm(residual[i] - value) - std::norm(residual[i]);
            residual[i] -= value;
            drift[i] += value;
        }
    }
}

void ToneFit::silence(const Samples& samples, std::size_t tone) {
    misfit = 0;
    for (Index i = 0; i < samples.size(); ++i)
        misfit += std::norm(residual[i] += model.valueOf(model.tones[tone], samples.positions[i]));
    model.tones[tone].amplitude = 0;
}

} // namespace fftx
