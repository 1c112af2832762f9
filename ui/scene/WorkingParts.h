#pragma once

#include "products/Workings.h"
#include "scene/Diagram.h"
#include "scene/Scene.h"

// What the diagrams of the transform's workings are put together from.
namespace fftx {

/// Each has one meaning in all of them: the signal, what is picked out, and the arrows that turn.
inline constexpr int signalColour = 0;
inline constexpr int litColour = 1;
inline constexpr int phasorColour = 2;

/// One signal of the batch, whole and in the order of the transform.
struct WorkedSignal {
    WorkedSignal(const Scene& scene, Stage stage);

    /// Its values, for WoundSignal::points.
    Product values() const;

    Product product;
    Section section;
    Index length = 1;
    std::string unit;
};

/// How a transform is written.
struct Notation {
    explicit Notation(const Scene& scene);

    /// "x[3]" and "X[3]", or the other way round for an inverse.
    std::string input(Index index) const;
    std::string output(Index index) const;
    /// "W = exp(−2πi/8)", and what the sums are divided by, if by anything.
    std::vector<std::string> notes() const;

    Index length = 1;
    bool isInverse = false;
    /// What the norm puts on the sums, and that as "÷ 8"; empty for 1.
    double scale = 1;
    std::string scaling;
    /// The output that the view lights, if the transform has it.
    std::optional<Index> lit;
};

/// A diagram that says why it is empty, if the signal holds NaN or infinity.
std::optional<Diagram> refusalOfSpoilt(double reach);

/// "1.41−0.5i", rounded to `decimals`, without the parts and the digits that are then zero.
std::string complexText(std::complex<double> value, int decimals);
/// The same with as many significant digits as `digits` gives a value as large as `size`.
std::string complexText(std::complex<double> value, double size, int digits);

inline QPointF pointOfComplex(std::complex<double> value) {
    return {value.real(), value.imag()};
}

/// The type that suits an area: larger than usual where there is room.
double typeSizeFor(const QRectF& area);

DiagramPath circlePath(QPointF centre, double radius, Ink ink, double width);
/// A dot that stands clear of what it lies on.
void addBead(Diagram& diagram, QPointF centre, double radius, Ink ink);

/// The line through points `first` to `last`, which run from left to right. Where several fall in one of `columns`,
/// it keeps the highest and the lowest.
QPolygonF thinnedLine(Index first, Index last, Index columns, const std::function<QPointF(Index)>& pointAt);

/// Half the side of a square that the view's input range fixes.
std::optional<double> fixedReach(const ViewSettings& view);

void addComplexColumns(std::vector<DiagramColumn>& table, const std::string& name, const std::string& unit,
                       ComplexValues values);
DiagramColumn countingColumn(const std::string& name, std::size_t count, double first = 0, double step = 1);

// Each gives the plan its diagram.
void planWinding(const Scene& scene, PlotPlan& plan);
void planCentroid(const Scene& scene, PlotPlan& plan);
void planPhasors(const Scene& scene, PlotPlan& plan);
void planMatrix(const Scene& scene, PlotPlan& plan);
void planButterflies(const Scene& scene, PlotPlan& plan);

} // namespace fftx
