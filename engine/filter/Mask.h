#pragma once

#include "filter/Gains.h"

namespace fftx {

/// Turns shapes and strokes into gains. For real data, a bin and its mirror image always get the same gain, so the
/// spectrum stays Hermitian. Notches, wedges and strokes lie in the y-x plane and reach through every z.
class Mask {
public:
    /// Where only strokes or points were added since the last call, only those are painted.
    Gains& paint(const FrequencyGrid& grid, const MaskShapes& shapes, const std::vector<Stroke>& strokes);

private:
    bool isContinuedBy(const std::vector<Stroke>& strokes) const;

    std::optional<FrequencyGrid> m_grid;
    MaskShapes m_shapes;
    std::vector<Stroke> m_strokes;
    Gains m_gains;
};

/// The edge and the inversion alone are no shape.
bool hasMaskShape(const MaskShapes& shapes);

/// Throws ErrorCode::Usage for what does not suit the grid. Returns warnings about shapes that miss the spectrum.
/// `centre` is a radio's, or zero.
std::vector<std::string> checkMask(const FrequencyGrid& grid, const FilterSettings& settings, const std::string& unit,
                                   double centre);

/// Rewrites shapes and strokes so that they lie on the same bins of a recalibrated grid. Where the axes change
/// unequally, rings and notches stay round and keep their area.
void moveMask(FilterSettings& settings, const FrequencyGrid& from, const FrequencyGrid& to);

} // namespace fftx
