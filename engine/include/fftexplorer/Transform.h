#pragma once

#include <fftexplorer/Array.h>

#include <memory>
#include <string>
#include <vector>

namespace fftx {

enum class Kind { C2C, R2C, C2R };
/// Forward is exp(-2 pi i jk/N).
enum class Direction { Forward, Inverse };
/// Extended is long double, which only FFTW has.
enum class Precision { Single, Double, Extended };
/// NumPy's meanings: the direction named carries 1/N; Ortho gives both 1/sqrt(N).
enum class Norm { Backward, Ortho, Forward };
enum class Placement { OutOfPlace, InPlace };
enum class ComplexFormat { Interleaved, Planar };
/// Direct is the N^2 matrix product. Auto is the fastest OpenCL candidate that passes the error limit. Tiled is this
/// library's own OpenCL kernels.
enum class Backend { ClFft, Fftw, VkFft, CuFft, Direct, Auto, Tiled };
/// VkFFT in single precision can use the device's fast sine and cosine, at about three times the error.
enum class Twiddles { Table, Hardware };
/// How a transform was fitted to its library, from least work to most.
enum class Route { Native, Looped, Repacked, Split, ChirpZ, Streamed };

/// OpenCL C statements run on every element before and after the transform. They may change `v`, and see the
/// element's indices `i0`, `i1`, ..., the array's lengths `n0`, `n1`, ... and `user[]`.
struct DeviceCode {
    std::string pre;
    std::string post;
    std::vector<double> user;
    /// Runs the code as clFFT callbacks where that is safe. Otherwise it runs as separate kernels.
    bool useCallbacks = true;

    bool empty() const { return pre.empty() && post.empty(); }
    bool operator==(const DeviceCode&) const = default;
};

/// What to compute: NumPy's fftn, ifftn, rfftn or irfftn.
struct TransformSpec {
    /// The whole array, batch axes included. For R2C and C2R, the shape of the real side.
    Shape shape;
    /// The axes to transform; negative ones count from the end; empty means all. R2C and C2R halve the last listed.
    std::vector<int> axes;
    Kind kind = Kind::C2C;
    /// Matters to C2C only: R2C is always forward and C2R inverse.
    Direction direction = Direction::Forward;
    Precision precision = Precision::Single;
    Norm norm = Norm::Backward;
    /// Promises that C2R input is the spectrum of real data, which saves a copy that would make it so.
    bool hermitianInput = false;
    DeviceCode code;

    Shape inputShape() const;
    Shape outputShape() const;
    DType inputType() const;
    DType outputType() const;

    bool operator==(const TransformSpec&) const = default;
};

/// How to compute it. None of this changes the result beyond rounding, but see `isolatesBatch`.
struct TransformOptions {
    /// As for chooseDevice().
    std::string device;
    Backend backend = Backend::ClFft;
    /// Placement and format of the device's buffers. The caller's arrays are always interleaved.
    Placement placement = Placement::OutOfPlace;
    ComplexFormat complexFormat = ComplexFormat::Interleaved;
    Twiddles twiddles = Twiddles::Table;
    /// Device memory to stay within, streaming the batch if need be. Zero means most of the device's memory.
    Index memoryLimitBytes = 0;
    /// Repeats what Auto chose, with no timing: Transform::tuning(). If set, it overrides `backend` and `twiddles`.
    std::string tuning;
    /// clFFT, VkFFT and cuFFT may put two real rows through one complex transform, where a NaN or a far larger value
    /// in one spoils the other. Where a pair could span two transforms, they get complex data instead. Turning this
    /// off is quicker, and safe if all of the batch is finite and of one size.
    bool isolatesBatch = true;

    bool operator==(const TransformOptions&) const = default;
};

/// A transform of host arrays. It plans on first use, and again if the layouts change.
/// Use one object from one thread at a time; separate objects may run at once.
class Transform {
public:
    explicit Transform(const TransformSpec& spec, const TransformOptions& options = {});
    Transform(Transform&&) noexcept;
    Transform& operator=(Transform&&) noexcept;
    ~Transform();

    /// Transforms any view of shape `spec.inputShape()`, cast if need be, into a new C-order array.
    Array run(const Array& input);
    /// Writes into any view of the output's shape and type. Elements outside that view are untouched.
    void run(const Array& input, const Array& output);

    /// The route of the latest run.
    Route route() const;
    /// The library and options of the latest run, for TransformOptions::tuning. Empty for one that Auto never chooses.
    std::string tuning() const;
    /// An allowance for what it holds between runs, on the device or, for FFTW, on the host. Zero before the first run.
    Index memoryBytes() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace fftx
