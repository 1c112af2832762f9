#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Parallel.h"
#include "filter/Operators.h"

#include <algorithm>

namespace fftx {
namespace {

/// -1 where the value is zero.
Index indexWithin(Index index, Index length, Boundary boundary) {
    if (index >= 0 && index < length)
        return index;
    if (boundary == Boundary::Zero)
        return -1;
    return boundary == Boundary::Clamp ? std::clamp<Index>(index, 0, length - 1) : wrappedIndex(index, length);
}

/// Without the check for NaN that keeps std::complex's own product from vectorising.
template <class Value>
Value plainProduct(Value a, Value b) {
    if constexpr (isComplexValue<Value>)
        return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
    else
        return a * b;
}

template <class Value>
Value* valuesOf(const Tensor& tensor) {
    return reinterpret_cast<Value*>(hostAddress(tensor.buffer));
}

template <class Real, class Sample>
class HostOperators final : public Operators {
    using Bin = std::complex<Real>;
    /// Outputs are summed this many at a time, in registers, and rows are cut into pieces that stay in the cache.
    static constexpr Index laneCount = 128 / sizeof(Sample);
    static constexpr Index pieceLength = 2048;

public:
    void gather(const Tensor& from, const Tensor& to, Triple shift, Boundary boundary) override {
        forEachPiece(to, 1, [&](const Piece& piece, std::vector<Sample>&) {
            readLine(from, piece.member, {piece.at[0] - shift[0], piece.at[1] - shift[1], piece.at[2] - shift[2]},
                     boundary, {piece.target, piece.target + piece.count});
        });
    }

    void correlate(const Tensor& from, const Tensor& taps, const Tensor& to, Triple lead, Boundary boundary,
                   const Progress& progress) override {
        const Triple size = taps.stack.lengths;
        forEachPiece(to, taps.stack.points(), [&](const Piece& piece, std::vector<Sample>& line) {
            progress.throwIfCancelled();
            std::fill_n(piece.target, piece.count, Sample{});
            line.resize(piece.count + size[2] + laneCount);
            for (Index row = 0; row < size[0] * size[1]; ++row) {
                const Triple start{piece.at[0] + row / size[1] - lead[0], piece.at[1] + row % size[1] - lead[1],
                                   piece.at[2] - lead[2]};
                readLine(from, piece.member, start, boundary, line);
                addProducts(line.data(), valuesOf<Sample>(taps) + row * size[2], size[2], piece);
            }
        });
    }

    void subtract(const Tensor& a, const Tensor& b, const Tensor& to) override {
        zip<Sample, Sample>(a, b, to, std::minus<>());
    }

    void applyGain(const Tensor& bins, const Tensor& gain, const Tensor& to) override {
        zip<Bin, Real>(bins, gain, to, [](Bin bin, Real factor) { return bin * factor; });
    }

    void applyGainWithRamps(const Tensor& bins, const Tensor& gain, const Tensor& ramps, const Tensor& heights,
                            const Tensor& to) override {
        const Stack& stack = bins.stack;
        parallelFor(stack.size(), 1, [&](Index begin, Index end) {
            for (Index count = 0; begin < end; begin += count) {
                count = std::min({end - begin, stack.lengths[2] - begin % stack.lengths[2], pieceLength});
                const Bin* from = valuesOf<Bin>(bins) + begin;
                Bin* const target = valuesOf<Bin>(to) + begin;
                std::transform(from, from + count, valuesOf<Real>(gain) + begin % stack.points(), target,
                               std::multiplies<>());
                const Bin* ramp = valuesOf<Bin>(ramps);
                const Bin* face = valuesOf<Bin>(heights);
                Index stride = 1;
                for (int axis = 2; axis >= 0; --axis) {
                    const Index length = stack.lengths[axis];
                    if (length > 1) {
                        const Bin* along = ramp + begin / stride % length;
                        const Bin* across = face + begin / (stride * length) * stride + begin % stride;
                        std::transform(target, target + count, axis == 2 ? along : across, target,
                                       [factor = axis == 2 ? *across : *along](const Bin& sum, const Bin& value) {
                                           return sum + plainProduct(factor, value);
                                       });
                        face += stack.size() / length;
                    }
                    ramp += length;
                    stride *= length;
                }
            }
        });
    }

    void combine(BinRule rule, const Tensor& a, const Tensor& b, const Tensor& to, double roundOff) override {
        if (rule == BinRule::Correlate)
            return zip<Bin, Bin>(a, b, to, [](Bin x, Bin y) { return plainProduct(x, std::conj(y)); });
        zip<Bin, Bin>(a, b, to, [=](Bin x, Bin y) {
            const Real size = rule == BinRule::Phase ? 1 : std::abs(x);
            if (rule == BinRule::Magnitude || std::abs(y) <= roundOff)
                return Bin(rule == BinRule::Phase ? 0 : size);
            return y / std::abs(y) * size;
        });
    }

private:
    struct Piece {
        Index member;
        Triple at;
        Index count;
        Sample* target;
    };
    /// Gets a scratch line that belongs to its thread.
    using PieceVisitor = std::function<void(const Piece&, std::vector<Sample>&)>;

    static void forEachPiece(const Tensor& to, Index workPerSample, const PieceVisitor& visit) {
        const Triple lengths = to.stack.lengths;
        const Index piecesPerRow = (lengths[2] + pieceLength - 1) / pieceLength;
        const Index work = std::min(lengths[2], pieceLength) * workPerSample;
        parallelFor(to.stack.rowCount() * piecesPerRow, work, [&](Index begin, Index end) {
            std::vector<Sample> line;
            for (Index i = begin; i < end; ++i) {
                const Index row = i / piecesPerRow;
                const Index x = i % piecesPerRow * pieceLength;
                visit({row / lengths[1] / lengths[0],
                       {row / lengths[1] % lengths[0], row % lengths[1], x},
                       std::min(pieceLength, lengths[2] - x),
                       valuesOf<Sample>(to) + row * lengths[2] + x},
                      line);
            }
        });
    }

    static void readLine(const Tensor& from, Index member, Triple start, Boundary boundary, std::span<Sample> line) {
        const Triple lengths = from.stack.lengths;
        const Index z = indexWithin(start[0], lengths[0], boundary);
        const Index y = indexWithin(start[1], lengths[1], boundary);
        if (z < 0 || y < 0)
            return std::fill(line.begin(), line.end(), Sample{});
        const Sample* row = valuesOf<Sample>(from) + ((member * lengths[0] + z) * lengths[1] + y) * lengths[2];
        for (Index i = 0; i < std::ssize(line);) {
            const Index x = indexWithin(start[2] + i, lengths[2], boundary);
            if (x >= 0 && x == start[2] + i) {
                const Index run = std::min(std::ssize(line) - i, lengths[2] - x);
                std::copy_n(row + x, run, &line[i]);
                i += run;
            } else {
                line[i++] = x < 0 ? Sample{} : row[x];
            }
        }
    }

    static void addProducts(const Sample* line, const Sample* taps, Index tapCount, const Piece& piece) {
        // Summing in parts keeps the rounding of a long kernel near that of a short one.
        constexpr Index tapsPerSum = 256;
        for (Index x = 0; x < piece.count; x += laneCount) {
            for (Index first = 0; first < tapCount; first += tapsPerSum) {
                std::array<Sample, laneCount> sums{};
                for (Index k = first; k < std::min(tapCount, first + tapsPerSum); ++k) {
                    const Sample tap = taps[k];
#pragma GCC unroll 32
                    for (Index lane = 0; lane < laneCount; ++lane)
                        sums[lane] += plainProduct(tap, line[x + k + lane]);
                }
                Sample* const target = piece.target + x;
                if (x + laneCount <= piece.count)
                    std::transform(sums.begin(), sums.end(), target, target, std::plus<>());
                else
                    std::transform(target, piece.target + piece.count, sums.begin(), target, std::plus<>());
            }
        }
    }

    template <class Value, class Other, class Function>
    static void zip(const Tensor& a, const Tensor& b, const Tensor& to, Function function) {
        const Index period = b.stack.size();
        parallelFor(a.stack.size(), 1, [&](Index begin, Index end) {
            while (begin < end) {
                const Index count = std::min(end - begin, period - begin % period);
                const Value* first = valuesOf<Value>(a) + begin;
                std::transform(first, first + count, valuesOf<Other>(b) + begin % period, valuesOf<Value>(to) + begin,
                               function);
                begin += count;
            }
        });
    }
};

} // namespace

std::unique_ptr<Operators> makeHostOperators(DType sampleType) {
    switch (sampleType) {
    case DType::Float32: return std::make_unique<HostOperators<float, float>>();
    case DType::Float64: return std::make_unique<HostOperators<double, double>>();
    case DType::Complex64: return std::make_unique<HostOperators<float, std::complex<float>>>();
    case DType::Complex128: return std::make_unique<HostOperators<double, std::complex<double>>>();
    default: throw Error(ErrorCode::Unsupported, "Filters work in single or double precision.");
    }
}

} // namespace fftx
