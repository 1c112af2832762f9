#include "tiled/SplitCases.h"

#include <numeric>

namespace fftx {

TransformSpec SplitCase::spec() const {
    std::vector<int> axes(shape.size() - 1);
    std::iota(axes.begin(), axes.end(), 1);
    return {shape, axes, kind, direction, precision};
}

TransformOptions SplitCase::options() const {
    return {.placement = placement, .tuning = "tiled:" + split};
}

const std::vector<SplitCase>& splitCases() {
    using enum Kind;
    constexpr Placement in = Placement::InPlace;
    constexpr Placement out = Placement::OutOfPlace;
    static const std::vector<SplitCase> cases{
        {"UnevenStagesAndAPartialTile", {3, 143}, "13,11/2c/26w"},
        {"StagesThatOnlyRearrange", {5, 12}, "1,12,1/4c/16w", C2C, in, Precision::Double, Direction::Inverse},
        {"ThreeAxesInTwoKernels", {2, 3, 4, 6}, "2x2,1x3/1c/6w+3x2x1/8c/8w"},
        {"OneAxisInThreeKernelsInPlace", {2, 120}, "2,2/4c/8w+5/4c/4w+3,2/8c/12w", C2C, in},
        {"PairsWithPartOfTheNextAxis", {2, 6, 16}, "3x2,1x4/1c/4w+2x1/8c/8w", R2C},
        {"PairsBackwardsInPlace", {2, 6, 12}, "3x2,1x3/1c/6w+2x1/8c/8w", C2R, in, Precision::Double},
        {"OddRowsInPlace", {3, 15}, "5,3/2c/10w", R2C, in},
        {"AFoldedEvenAxis", {2, 3, 40}, "2,2/4c/8w+3x5/4c/4w", R2C},
        {"AFoldedOddAxisBackwards", {2, 2, 45}, "3,3/4c/12w+2x5/4c/4w", C2R},
        {"AChirpAsPartOfAnAxis", {1, 74}, "5,16/2c/10w/37p+2/16c/16w", C2C, out, Precision::Single, Direction::Inverse},
        {"AChirpOfPairsBackwards", {2, 74}, "15,5/1c/5w/37p", C2R},
        {"TheShortestChirpOfOddRows", {3, 37}, "5,11/2c/10w/37p", R2C},
        {"TheShortestChirpOfAFoldedAxisBackwards", {2, 111}, "11,5/3c/15w/37p+3/8c/8w", C2R, in},
    };
    return cases;
}

Pass packedPass(Kind kind, const Shape& shape, Precision precision) {
    Pass pass{.kind = kind, .precision = precision};
    Index signal = 1;
    Index spectrum = 1;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        std::vector<Dim>& dims = axis == 0 ? pass.batch : pass.axes;
        dims.insert(dims.begin(),
                    kind == Kind::C2R ? Dim{shape[axis], spectrum, signal} : Dim{shape[axis], signal, spectrum});
        signal *= shape[axis];
        spectrum *= kind != Kind::C2C && axis + 1 == shape.size() ? shape[axis] / 2 + 1 : shape[axis];
    }
    return pass;
}

} // namespace fftx
