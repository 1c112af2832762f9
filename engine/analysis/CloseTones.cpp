#include "analysis/CloseTones.h"

#include "analysis/LeastSquares.h"

#include <algorithm>

namespace fftx {
namespace {

class NeighbourhoodFit {
public:
    using Column = std::vector<std::complex<double>>;
    struct Solution {
        std::vector<double> places;
        /// Two for each tone, after those of the background.
        std::vector<double> coefficients;
        Column residual;
        double misfit = 0;
    };

    NeighbourhoodFit(const Spectra& plain, Index member, double place)
        : m_length(plain.lengths[0]), m_isReal(plain.isReal) {
        const Index count = std::min<Index>(29, m_isReal ? m_length / 2 : m_length - 1);
        Index first = std::llround(place) - count / 2;
        first = m_isReal ? std::clamp<Index>(first, 1, m_length / 2 - count + 1) : first;
        for (Index bin = first; bin < first + count; ++bin) {
            if (bin % m_length == 0)
                continue; // The offset lives in this bin alone.
            m_bins.push_back(static_cast<double>(bin));
            m_weights.push_back(1 / (1 + std::pow((m_bins.back() - place) / closeToneReach, 2)));
            m_data.push_back(m_weights.back() * plain.cellOf({bin}).in(plain.binsOf(member, 0)));
        }
        // The leakage of distant tones is smooth, and that of a trend has a pole at zero.
        for (const std::complex<double> part : {std::complex(1.0), std::complex(0.0, 1.0)}) {
            for (const int power : {0, 1, 2})
                m_background.push_back(column([&](double bin) { return part * std::pow((bin - place) / 15, power); }));
            if (std::abs(place) < 15 && (!m_isReal || part.imag() != 0))
                m_background.push_back(column([&](double bin) {
                    return part / std::tan(std::numbers::pi * bin / static_cast<double>(m_length));
                }));
        }
    }

    std::size_t mostTones() const { return std::min<std::size_t>(8, (m_bins.size() - 4) / 3); }

    Solution solve(const std::vector<double>& places) const { return solve(places, columnsOf(places)); }

    /// Adds a tone where most is unexplained, and moves all to their best places.
    Solution withAnother(const Solution& before) const {
        const auto worst = std::ranges::max_element(before.residual, {}, [](auto value) { return std::norm(value); });
        std::vector<double> places = before.places;
        places.push_back(m_bins[worst - before.residual.begin()] - 0.3);
        const Solution below = solve(places);
        places.back() += 0.6;
        const Solution above = solve(places);
        Solution best = above.misfit < below.misfit ? above : below;
        for (int step = 0; step < 16; ++step) {
            Solution next = solve(improvedPlaces(best));
            const bool gainsMuch = next.misfit < 0.99 * best.misfit;
            if (next.misfit < best.misfit)
                best = std::move(next);
            if (!gainsMuch)
                break;
        }
        return best;
    }

    /// A comb of tones imitates a pulse or a step, but only while the background cancels its repeats.
    bool leansOnBackground(const Solution& solution) const {
        Column background(m_data.size());
        for (std::size_t i = 0; i < m_background.size(); ++i) {
            for (std::size_t bin = 0; bin < background.size(); ++bin)
                background[bin] += solution.coefficients[i] * m_background[i][bin];
        }
        return product(background, background) > 0.01 * product(m_data, m_data);
    }

    double levelOf(const Solution& solution, std::size_t tone) const { return std::abs(amplitudeOf(solution, tone)); }

private:
    template <class Function>
    Column column(const Function& valueAt) const {
        Column values(m_bins.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = m_weights[i] * valueAt(m_bins[i]);
        return values;
    }

    std::complex<double> toneAt(double bin, double place, std::complex<double> amplitude) const {
        return amplitude * dirichletKernel(bin - place, m_length) +
               (m_isReal ? std::conj(amplitude) * dirichletKernel(bin + place, m_length) : 0);
    }

    std::complex<double> amplitudeOf(const Solution& solution, std::size_t tone) const {
        const std::size_t first = m_background.size() + 2 * tone;
        return {solution.coefficients[first], solution.coefficients[first + 1]};
    }

    std::vector<Column> columnsOf(const std::vector<double>& places) const {
        std::vector<Column> columns = m_background;
        for (const double place : places) {
            columns.push_back(column([&](double bin) { return toneAt(bin, place, 1); }));
            columns.push_back(column([&](double bin) { return toneAt(bin, place, {0, 1}); }));
        }
        return columns;
    }

    static double product(const Column& a, const Column& b) {
        const auto* x = reinterpret_cast<const double*>(a.data());
        const auto* y = reinterpret_cast<const double*>(b.data());
        double sum = 0;
        for (std::size_t i = 0, count = 2 * a.size(); i < count; ++i)
            sum += x[i] * y[i];
        return sum;
    }

    Solution solve(const std::vector<double>& places, const std::vector<Column>& columns) const {
        std::vector<double> products(columns.size() * columns.size());
        std::vector<double> sums;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                products[i * columns.size() + j] = product(columns[i], columns[j]);
            sums.push_back(product(columns[i], m_data));
        }
        Solution solution{places, solveNormalEquations(std::move(products), std::move(sums)), m_data};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            for (std::size_t bin = 0; bin < m_data.size(); ++bin)
                solution.residual[bin] -= solution.coefficients[i] * columns[i][bin];
        }
        solution.misfit = product(solution.residual, solution.residual);
        return solution;
    }

    /// One step of Gauss and Newton.
    std::vector<double> improvedPlaces(const Solution& solution) const {
        constexpr double nudge = 1e-4;
        std::vector<double> places = solution.places;
        std::vector<Column> columns = columnsOf(places);
        const std::size_t firstSlope = columns.size();
        for (std::size_t tone = 0; tone < places.size(); ++tone) {
            const std::complex<double> amplitude = amplitudeOf(solution, tone) / (2 * nudge);
            columns.push_back(column([&](double bin) {
                return toneAt(bin, places[tone] + nudge, amplitude) - toneAt(bin, places[tone] - nudge, amplitude);
            }));
        }
        const Solution moved = solve(places, columns);
        for (std::size_t tone = 0; tone < places.size(); ++tone)
            places[tone] += std::clamp(moved.coefficients[firstSlope + tone], -0.3, 0.3);
        return places;
    }

    Index m_length;
    bool m_isReal;
    std::vector<double> m_bins;
    std::vector<double> m_weights;
    Column m_data;
    std::vector<Column> m_background;
};

/// Tones closer than this stand for one that changes, and could grow without limit while they cancel.
bool areTonesDistinct(std::vector<double> places) {
    std::ranges::sort(places);
    return std::ranges::adjacent_find(places, [](double a, double b) { return b - a < 1.05; }) == places.end();
}

} // namespace

std::vector<FittedTone> resolveCloseTones(const Spectra& plain, Index member, double place) {
    const NeighbourhoodFit fit(plain, member, place);
    NeighbourhoodFit::Solution latest = fit.solve({});
    NeighbourhoodFit::Solution chosen = latest;
    for (const double total = latest.misfit; latest.places.size() < fit.mostTones() && latest.misfit > 1e-9 * total;) {
        latest = fit.withAnother(latest);
        if (!areTonesDistinct(latest.places))
            break;
        // Each tone would take a fifth or so of mere noise.
        if (latest.misfit * std::pow(1.8, latest.places.size() - chosen.places.size()) < chosen.misfit)
            chosen = latest;
    }

    std::vector<FittedTone> tones;
    const auto length = static_cast<double>(plain.lengths[0]);
    for (std::size_t tone = 0; tone < chosen.places.size(); ++tone) {
        std::vector<double> others = chosen.places;
        others.erase(others.begin() + static_cast<Index>(tone));
        const double found = chosen.places[tone];
        const bool isInside = plain.isReal ? found > 0.6 && found < length / 2 - 0.25 : std::abs(found) > 0.6;
        if (isInside && std::abs(found - place) < closeToneReach && fit.solve(others).misfit > 12 * chosen.misfit)
            tones.push_back({found, fit.levelOf(chosen, tone)});
    }
    // Tones that fit only noise make no comb.
    int teeth = 0;
    for (std::size_t tone = 0; tone < chosen.places.size() && !tones.empty(); ++tone)
        teeth += fit.levelOf(chosen, tone) > 0.1 * tones.front().level ? 1 : 0;
    return teeth > 2 && fit.leansOnBackground(chosen) ? std::vector<FittedTone>() : tones;
}

} // namespace fftx
