#include "backends/tiled/Butterfly.h"

#include "backends/tiled/Tables.h"
#include "core/Lengths.h"

#include <numeric>

namespace fftx::tiled {
namespace {

using Names = std::vector<std::string>;

/// The size of the first of two steps: all the powers of one prime if there are several. Otherwise it is 4 or the
/// prime.
Index firstFactor(Index radix) {
    const Index prime = primeFactors(radix).front();
    Index power = prime;
    while (radix / power % prime == 0)
        power *= prime;
    return power < radix ? power : radix % 8 == 0 ? 4 : prime;
}

std::string turned(Code& code, const std::string& value, Index step, Index steps) {
    if (step == 0)
        return value;
    if (4 * step == steps)
        return code.let("timesMinusI({})", value);
    const Root root = rootOfUnity(step, steps);
    return code.let("mul({}, (real2)({}, {}))", value, code.literal(root.real()), code.literal(root.imag()));
}

/// Bins k and N - k share the cosines of the sums and the sines of the differences of opposite values.
Names writeOddPrime(Code& code, const Names& values) {
    const Index radix = std::ssize(values);
    Names sums;
    Names differences;
    std::string total = values[0];
    for (Index j = 1; 2 * j < radix; ++j) {
        sums.push_back(code.let("{} + {}", values[j], values[radix - j]));
        differences.push_back(code.let("{} - {}", values[j], values[radix - j]));
        total += " + " + sums.back();
    }
    Names bins(radix);
    bins[0] = code.let("{}", total);
    for (Index k = 1; 2 * k < radix; ++k) {
        std::string cosines = values[0];
        std::string sines;
        for (Index j = 1; 2 * j < radix; ++j) {
            const Root root = rootOfUnity(j * k, radix);
            cosines += fmt::format(" + {} * {}", code.literal(root.real()), sums[j - 1]);
            sines += fmt::format("{}{} * {}", j > 1 ? " + " : "", code.literal(-root.imag()), differences[j - 1]);
        }
        const std::string even = code.let("{}", cosines);
        const std::string odd = code.let("timesMinusI({})", sines);
        bins[k] = code.let("{} + {}", even, odd);
        bins[radix - k] = code.let("{} - {}", even, odd);
    }
    return bins;
}

/// Coprime factors need no twiddles between them (Good and Thomas); others do (Cooley and Tukey).
Names writeComposite(Code& code, const Names& values, Index first) {
    const Index radix = std::ssize(values);
    const Index second = radix / first;
    const bool areCoprime = std::gcd(first, second) == 1;
    std::vector<Names> middle(first, Names(second));
    for (Index j = 0; j < second; ++j) {
        Names some;
        for (Index i = 0; i < first; ++i)
            some.push_back(values[(i * second + j * (areCoprime ? first : 1)) % radix]);
        some = writeButterfly(code, some);
        for (Index k = 0; k < first; ++k)
            middle[k][j] = turned(code, some[k], areCoprime ? 0 : j * k, radix);
    }
    for (Names& some : middle)
        some = writeButterfly(code, some);
    Names bins;
    for (Index k = 0; k < radix; ++k)
        bins.push_back(middle[k % first][areCoprime ? k % second : k / first]);
    return bins;
}

} // namespace

std::vector<std::string> writeButterfly(Code& code, const std::vector<std::string>& values) {
    const Index radix = std::ssize(values);
    if (radix == 2)
        return {code.let("{} + {}", values[0], values[1]), code.let("{} - {}", values[0], values[1])};
    const Index first = firstFactor(radix);
    return first == radix ? writeOddPrime(code, values) : writeComposite(code, values, first);
}

double butterflyWork(Index radix) {
    if (radix <= 2)
        return 2 * static_cast<double>(radix - 1);
    const Index first = firstFactor(radix);
    const Index second = radix / first;
    if (second == 1)
        return static_cast<double>((radix - 1) * (radix + 4)) / static_cast<double>(radix);
    const Index twiddles = std::gcd(first, second) == 1 ? 0 : (first - 1) * (second - 1) - (radix % 2 == 0 ? 1 : 0);
    return butterflyWork(first) + butterflyWork(second) +
           4 * static_cast<double>(twiddles) / static_cast<double>(radix);
}

} // namespace fftx::tiled
