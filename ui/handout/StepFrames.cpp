#include "handout/StepFrames.h"

#include "documents/LessonPin.h"
#include "handout/ControlStops.h"
#include "handout/HeldRanges.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace fftx {
namespace {

/// Sharp on a phone and on most laptops.
constexpr double handoutPixelsPerUnit = 1.5;
/// Fine stops along a slider matter more than combinations: with few, a turning arrow seems to stand still. Sliders are
/// crossed with each other, or with a list, only if each keeps this many.
constexpr std::size_t fewestStopsAcrossSliders = 30;
constexpr std::size_t fewestStopsAcrossLists = 15;
/// In units of the layout. A phone shows wider plots at less than two thirds of their size.
constexpr int widestPlotOnPhone = 580;
constexpr double mostTimedFrames = 12;

/// Which controls may leave their written values together. On the page, the others visibly go back.
enum class Crossing { All, OneSlider, OneControl };

QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray array;
    for (const std::string& text : texts)
        array.append(QString::fromStdString(text));
    return array;
}

/// A phone shows the panels in a column, where those that stand on each other along one axis must stay together.
std::vector<const FigurePage::Panel*> panelsInColumn(const FigurePage& page) {
    std::vector<const FigurePage::Panel*> column;
    for (const FigurePage::Panel& panel : page.panels()) {
        const auto above = std::ranges::find_if(column, [&](const FigurePage::Panel* other) {
            return other->corner + QPoint(0, other->geometry.size.height()) == panel.corner &&
                   (haveSameXAxis(*other->picture.plan, *panel.picture.plan) ||
                    (other->picture.plan->sharesTime && panel.picture.plan->sharesTime));
        });
        column.insert(above == column.end() ? above : above + 1, &panel);
    }
    return column;
}

/// Each panel is two pieces, its data and all round that, since a control seldom changes both.
QJsonArray panelsInPieces(const FigurePage& page, const FigureStyle& style, PieceStore& pieces) {
    const QImage whole = renderDrawing(page.drawing(), style);
    const auto inPixels = [](const QRect& box) {
        const auto corner = [](int x, int y) { return QPoint(x, y) * handoutPixelsPerUnit; };
        return QRect(corner(box.left(), box.top()), corner(box.right() + 1, box.bottom() + 1) - QPoint(1, 1));
    };
    QJsonArray panels;
    for (const FigurePage::Panel* placed : panelsInColumn(page)) {
        const FigurePage::Panel& panel = *placed;
        const PlotPlan& plan = *panel.picture.plan;
        const QRect tile = inPixels({panel.corner, panel.geometry.size}) & whole.rect();
        // Dots reach a little over the axes.
        const QMargins spill = QMargins() + (plan.isImage ? 0 : 5);
        const QRect area = inPixels(panel.geometry.area.translated(panel.corner) + spill) & tile;
        const QRect hole = area.translated(-tile.topLeft());
        QImage surround = whole.copy(tile);
        QPainter(&surround).fillRect(hole, Qt::white);
        QJsonArray parts;
        parts.append(QJsonArray{pieces.add(surround, plan.isImage ? PieceKind::Shades : PieceKind::Lines), 0, 0});
        const PieceKind kind = plan.isImage ? PieceKind::Image : PieceKind::Lines;
        if (!area.isEmpty())
            parts.append(QJsonArray{pieces.add(whole.copy(area), kind), hole.x(), hole.y()});
        QJsonObject entry{{"title", QString::fromStdString(plan.title)},
                          {"box", QJsonArray{tile.x(), tile.y(), tile.width(), tile.height()}},
                          {"pieces", parts}};
        std::vector<std::string> notes = plan.notes;
        notes.insert(notes.end(), panel.picture.notes.begin(), panel.picture.notes.end());
        if (panel.geometry.size.width() > widestPlotOnPhone && !notes.empty())
            entry["subtitle"] = QString::fromStdString(fmt::format("{}: {}", plan.title, fmt::join(notes, "; ")));
        panels.append(entry);
    }
    return panels;
}

/// Gives the controls one more stop at a time, with every frame that this calls for, until the allowance is spent.
class FrameGrid {
public:
    FrameGrid(StepPlotter& plotter, const FrameAllowance& allowance, PieceStore& pieces)
        : m_plotter(plotter), m_step(plotter.step()), m_allowance(allowance), m_pieces(pieces),
          m_stops(stopsOfControls(m_step)), m_otherBytes(-pieces.bytes()) {}

    void fill() {
        const StopIndices written(m_stops.size(), 0);
        m_plotter.report(0);
        const StepView view = m_plotter.writtenView();
        m_mostFrames =
            showsTimes(m_step) ? mostTimedFrames : m_allowance.work / (1 + static_cast<double>(view.points) / 65536);
        store(written, frameOf(view, written, settingsAtStops(m_step, m_stops, written).readings));
        m_firstBytes = spentBytes();
        m_hasPicture = !view.plans.empty();
        if (!m_hasPicture)
            return;
        addEssentialStops();
        grow(widestCrossing());
    }

    QJsonObject json() const {
        QJsonArray controls;
        std::vector<std::vector<double>> sorted;
        for (std::size_t i = 0; m_hasPicture && i < m_stops.size(); ++i) {
            std::set<double> used;
            for (const auto& entry : m_frames)
                used.insert(m_stops[i].values[entry.first[i]]);
            sorted.emplace_back(used.begin(), used.end());
            QJsonObject control{{"label", QString::fromStdString(m_step.controls[i].label)},
                                {"stops", static_cast<int>(used.size())}};
            QJsonArray titles;
            for (const double value : m_stops[i].isList ? sorted.back() : std::vector<double>())
                titles.append(QString::fromStdString(titleOfStop(m_step.controls[i], value)));
            if (m_stops[i].isList)
                control["choices"] = titles;
            controls.append(control);
        }
        QJsonArray frames; // The step's own sorts first.
        for (const auto& [indices, made] : m_frames) {
            QJsonArray at;
            for (std::size_t i = 0; i < sorted.size(); ++i)
                at.append(
                    static_cast<int>(std::ranges::find(sorted[i], m_stops[i].values[indices[i]]) - sorted[i].begin()));
            QJsonObject frame = made;
            frame["at"] = at;
            frames.append(frame);
        }
        return {{"html", QString::fromStdString(lessonHtml(m_step.text))}, {"controls", controls}, {"frames", frames}};
    }

private:
    using Clock = std::chrono::steady_clock;

    qsizetype spentBytes() const { return m_pieces.bytes() + m_otherBytes; }

    double affordableFrames() const {
        const double later = static_cast<double>(m_frames.size()) - 1;
        const double each = later > 0 ? static_cast<double>(spentBytes() - m_firstBytes) / later : 1;
        return std::min(m_mostFrames, 1 + static_cast<double>(m_allowance.bytes - m_firstBytes) / each);
    }

    /// All within `counts` that the crossing allows.
    std::vector<StopIndices> positionsWithin(const StopIndices& counts, Crossing crossing) const {
        std::vector<StopIndices> positions{StopIndices(counts.size(), 0)};
        const auto excludes = [&](std::size_t i) {
            return crossing == Crossing::OneControl || (crossing == Crossing::OneSlider && !m_stops[i].isList);
        };
        for (std::size_t i = 0; i < counts.size(); ++i) {
            for (StopIndices position : std::vector(positions)) {
                bool isFree = true;
                for (std::size_t other = 0; other < i; ++other)
                    isFree = isFree && !(position[other] > 0 && excludes(other) && excludes(i));
                for (position[i] = 1; isFree && position[i] < counts[i]; ++position[i])
                    positions.push_back(position);
            }
        }
        return positions;
    }

    /// One control at a time. These frames are in any grid, and show what one costs.
    void addEssentialStops() {
        StopIndices counts;
        std::ranges::transform(m_stops, std::back_inserter(counts), &ControlStops::essential);
        std::vector<StopIndices> positions = positionsWithin(counts, Crossing::OneControl);
        std::ranges::stable_sort(positions, {},
                                 [](const StopIndices& at) { return std::reduce(at.begin(), at.end()); });
        if (!std::ranges::all_of(positions, [this](const StopIndices& position) { return addAll({position}); }))
            m_plotter.warn("its controls lack some values, which would take too much room or time.");
    }

    Crossing widestCrossing() const {
        const bool hasTwoSliders = std::ranges::count(m_stops, false, &ControlStops::isList) > 1;
        for (const Crossing crossing : {Crossing::All, Crossing::OneSlider}) {
            const std::size_t fewest = hasTwoSliders ? fewestStopsAcrossSliders : fewestStopsAcrossLists;
            StopIndices wanted;
            for (const ControlStops& stops : m_stops)
                wanted.push_back(std::min(stops.values.size(), std::max(stops.essential, fewest)));
            if (static_cast<double>(positionsWithin(wanted, crossing).size()) <= affordableFrames())
                return crossing;
        }
        return Crossing::OneControl;
    }

    void grow(Crossing crossing) {
        StopIndices counts(m_stops.size(), 1);
        std::set<std::size_t> open;
        for (std::size_t i = 0; i < m_stops.size(); ++i)
            open.insert(i);
        const auto isLuxury = [&](std::size_t i) { return counts[i] >= m_stops[i].essential; };
        while (!open.empty()) {
            const std::size_t next =
                std::ranges::min(open, {}, [&](std::size_t i) { return std::pair(isLuxury(i), counts[i]); });
            StopIndices more = counts;
            more[next] = std::min(more[next] + 1, m_stops[next].values.size());
            const std::vector<StopIndices> positions = positionsWithin(more, crossing);
            if (more != counts && (!isLuxury(next) || static_cast<double>(positions.size()) <= affordableFrames()) &&
                addAll(positions))
                counts = more;
            else
                open.erase(next);
        }
    }

    /// Adds those that are missing; or none, if they do not fit.
    bool addAll(const std::vector<StopIndices>& positions) {
        const std::size_t pieceCount = m_pieces.addresses().size();
        const qsizetype otherBytes = m_otherBytes;
        std::vector<StopIndices> added;
        for (const StopIndices& position : positions) {
            if (m_frames.contains(position))
                continue;
            const bool hasTime = Clock::now() < m_deadline;
            if (hasTime) {
                m_shareDone = std::max(m_shareDone, static_cast<double>(m_frames.size()) / affordableFrames());
                m_plotter.report(m_shareDone);
                store(position, frameAt(position));
                added.push_back(position);
            }
            if (!hasTime || spentBytes() > m_allowance.mostBytes) {
                for (const StopIndices& surplus : added)
                    m_frames.erase(surplus);
                m_pieces.keepFirst(pieceCount);
                m_otherBytes = otherBytes;
                return false;
            }
        }
        return true;
    }

    void store(const StopIndices& position, const QJsonObject& frame) {
        constexpr qsizetype positionAndPunctuation = 100;
        m_frames[position] = frame;
        m_otherBytes += embeddedJson(frame).size() + positionAndPunctuation;
    }

    QJsonObject frameAt(const StopIndices& position) {
        std::vector<std::string> readings;
        for (std::size_t i = 0; i < position.size(); ++i) {
            const double value = m_stops[i].values[position[i]];
            readings.push_back(m_stops[i].isList ? titleOfStop(m_step.controls[i], value) : numberOfStop(value));
        }
        try {
            const ControlledSettings controlled = settingsAtStops(m_step, m_stops, position);
            return frameOf(m_plotter.view(controlled.settings), position, controlled.readings);
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw;
            m_plotter.warn("some values of the controls give no picture. " + error.problem());
            return frameOf({.lines = {"These values give no picture."}}, position, readings);
        }
    }

    QJsonObject frameOf(const StepView& view, const StopIndices& position, const std::vector<std::string>& readings) {
        QJsonObject frame{{"readings", jsonTexts(readings)}, {"lines", jsonTexts(view.lines)}};
        if (view.plans.empty())
            return frame;
        const FigurePage page = view.page(handoutPixelsPerUnit, rangesAlongSliders(position));
        const FigureStyle style = view.style(handoutPixelsPerUnit);
        frame["size"] = QJsonArray{style.size.width(), style.size.height()};
        frame["panels"] = panelsInPieces(page, style, m_pieces);
        return frame;
    }

    /// What keeps the scales still while the sliders move, with the lists as they are at `position`.
    const Zoom& rangesAlongSliders(StopIndices position) {
        for (std::size_t i = 0; i < position.size(); ++i)
            position[i] = m_stops[i].isList ? position[i] : 0;
        const auto [entry, isNew] = m_held.try_emplace(position);
        if (!isNew || showsTimes(m_step) || std::ranges::all_of(m_stops, &ControlStops::isList))
            return entry->second;
        std::vector<Zoom> probes{rangesAt(position)};
        for (std::size_t i = 0; i < position.size(); ++i) {
            // The first stops are the ends, and the last is one of the least round.
            const std::size_t last = m_stops[i].isList ? 0 : m_stops[i].values.size() - 1;
            for (const std::size_t stop : std::set<std::size_t>{1, 2, 3, last}) {
                StopIndices probe = position;
                probe[i] = stop;
                if (stop > 0 && stop <= last && Clock::now() < m_deadline)
                    probes.push_back(rangesAt(probe));
            }
        }
        return entry->second = rangesCovering(probes);
    }

    /// Empty where there is no picture, which its own frame will tell of.
    Zoom rangesAt(const StopIndices& position) {
        m_plotter.report(m_shareDone);
        try {
            const StepView view = m_plotter.view(settingsAtStops(m_step, m_stops, position).settings);
            return view.plans.empty() ? Zoom() : rangesToHold(view.page(handoutPixelsPerUnit));
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw;
            return {};
        }
    }

    StepPlotter& m_plotter;
    const LessonStep& m_step;
    FrameAllowance m_allowance;
    PieceStore& m_pieces;
    std::vector<ControlStops> m_stops;
    std::map<StopIndices, QJsonObject> m_frames;
    std::map<StopIndices, Zoom> m_held;
    /// Added to those of all pieces, it gives this step's bytes.
    qsizetype m_otherBytes;
    qsizetype m_firstBytes = 0;
    double m_mostFrames = 1;
    double m_shareDone = 0;
    bool m_hasPicture = false;
    Clock::time_point m_deadline = Clock::now() + m_allowance.time;
};

} // namespace

QJsonObject framesOfStep(StepPlotter& plotter, const FrameAllowance& allowance, PieceStore& pieces) {
    FrameGrid grid(plotter, allowance, pieces);
    grid.fill();
    return grid.json();
}

QByteArray embeddedJson(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact).replace('<', "\\u003c");
}

} // namespace fftx
