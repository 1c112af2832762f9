#pragma once

#include "products/Measurement.h"
#include "settings/Settings.h"

namespace fftx {

/// Where the scale needs a reference and only some channels are named, this names the reference before them, which
/// makes it the default. So it is read even if it was not chosen, and an index means what it does in the file.
Settings withReferenceFirst(Settings settings);

/// For a view whose scale needs a reference. Throws ErrorCode::Usage, in words that suit the window too, if the result
/// has no such relation. `scale` takes the place of the view's.
Relation relationOf(const Result& result, const ViewSettings& view, std::optional<Scale> scale = {});

/// The magnitude and the phase of relatedBins() of these sums in rising order of frequency, for the channels from
/// `firstChannel`. A transfer function leaves out the reference, and adds the coherence where there is one.
void saveRelationCsv(const std::string& path, const Result& result, const Relation& relation, const Array& sums,
                     Index firstChannel = 0);

} // namespace fftx
