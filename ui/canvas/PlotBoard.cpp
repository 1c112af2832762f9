#include "canvas/PlotBoard.h"

#include <QEvent>
#include <QPointer>

namespace fftx {

PlotBoard::PlotBoard(QWidget* parent)
    : QWidget(parent), m_thread([this](std::size_t plot, std::uint64_t ticket, const PicturePointer& picture) {
          QMetaObject::invokeMethod(
              this, [=, this] { receive(plot, ticket, picture); }, Qt::QueuedConnection);
      }) {
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

PlotBoard::~PlotBoard() {
    // The canvases refer to the renderer and the zoom.
    for (const Tile& tile : std::exchange(m_tiles, {}))
        delete tile.canvas;
    // An overlay may hold the ranges.
    m_overlays.clear();
}

bool PlotBoard::event(QEvent* event) {
    const bool isHandled = QWidget::event(event);
    const QEvent::Type type = event->type();
    if (!m_tiles.empty() &&
        (type == QEvent::Resize || type == QEvent::FontChange || type == QEvent::ScreenChangeInternal))
        arrange();
    if (type == QEvent::Show) {
        if (std::exchange(m_hasPutOffPictures, false)) {
            for (Tile& tile : m_tiles)
                tile.wanted.viewport = {};
            orderPictures();
        }
        emit needed(false);
    }
    return isHandled;
}

void PlotBoard::adopt(PlotCanvas* canvas) {
    m_tiles.push_back({canvas, {m_tiles.size()}});
    connect(canvas, &PlotCanvas::readoutChanged, this, &PlotBoard::readoutChanged);
    connect(canvas, &PlotCanvas::zoomChanged, this, &PlotBoard::orderPictures);
    connect(canvas, &PlotCanvas::readingBegun, this, [this] { m_cursorQuestions.clear(); });
}

void PlotBoard::setZoom(const Zoom& zoom) {
    m_zoom = zoom;
    orderPictures();
}

std::shared_ptr<void> PlotBoard::holdRanges() {
    ++m_rangeHolds;
    return {this, [board = QPointer(this)](void*) {
                if (!board || --board->m_rangeHolds > 0)
                    return;
                for (Tile& tile : board->m_tiles)
                    tile.wanted.viewport = {};
                QMetaObject::invokeMethod(board, &PlotBoard::orderPictures, Qt::QueuedConnection);
            }};
}

void PlotBoard::orderPictures() {
    bool hasNewPlan = false;
    bool lacksAnswers = false;
    std::vector<const Tile*> ready;
    for (Tile& tile : m_tiles) {
        const PlanPointer& plan = tile.canvas->plan();
        const Viewport viewport = plan ? tile.canvas->wantedViewport() : Viewport();
        if (tile.wanted.plan == plan && tile.wanted.viewport == viewport)
            continue;
        // Until the new picture comes, the old one follows the zoom.
        if (tile.wanted.viewport != viewport)
            tile.canvas->update();
        hasNewPlan |= tile.wanted.plan != plan;
        tile.wanted = {tile.wanted.plot, tile.wanted.revision + 1, plan, viewport};
        tile.questions = plan ? questionsOf(*plan, viewport) : std::vector<Question>();
        std::erase_if(tile.questions, [](const Question& question) { return !question.product.job(); });
        // Until a recording has been read again, its overview stands in.
        const auto isKnown = [this](const Question& question) {
            return question.product.isReread() || findAnswer(m_known, question) != nullptr;
        };
        lacksAnswers |= !tile.questions.empty();
        if (plan && std::ranges::all_of(tile.questions, isKnown))
            ready.push_back(&tile);
    }
    if (hasNewPlan) {
        std::vector<Product> shown;
        for (const Tile& tile : m_tiles) {
            if (tile.wanted.plan)
                std::ranges::move(tile.wanted.plan->products(), std::back_inserter(shown));
        }
        m_thread.keepOnly(std::move(shown));
        m_cursorQuestions.clear();
        dropUnusedAnswers();
    }
    // Behind another page, pictures would only take time from that page's.
    if (window()->isVisible() && !isVisible())
        m_hasPutOffPictures |= !std::exchange(ready, {}).empty();
    for (const Tile* tile : ready)
        place(orderFor(*tile));
    if (lacksAnswers)
        emit needed(true);
}

PictureOrder PlotBoard::orderFor(const Tile& tile) const {
    PictureOrder order = tile.wanted;
    for (const Question& question : tile.questions) {
        if (const KnownAnswer* known = findAnswer(m_known, question))
            order.given.push_back(*known);
    }
    return order;
}

void PlotBoard::place(PictureOrder order) {
    Tile& tile = m_tiles[order.plot];
    const PicturePointer& shown = tile.canvas->picture();
    if (m_rangeHolds > 0 && shown && shown->message.empty() && shown->plan->value.zoomKey == order.plan->value.zoomKey)
        order.leastRange = shown->range;
    const bool hasPreview = std::ranges::count(order.given, Grade::Preview, &KnownAnswer::grade) > 0 ||
                            (order.revision == tile.wanted.revision && order.given.size() < tile.questions.size());
    // A spectrum from the preview is not kept under the device's gain.
    if (hasPreview || tile.ordered.second == Grade::Final)
        order.previous = shown;
    tile.ordered = {order.revision, hasPreview ? Grade::Preview : Grade::Final};
    tile.orderedTicket = m_thread.order(std::move(order));
}

PlotBoard::Need PlotBoard::need(Grade grade) const {
    Need need;
    const auto addLacking = [&](const std::vector<Question>& questions) {
        bool lacksAny = false;
        for (const Question& question : questions) {
            if (const KnownAnswer* known = findAnswer(m_known, question); known && known->grade >= grade)
                continue;
            lacksAny = true;
            if (std::ranges::count(need.questions, question) == 0)
                need.questions.push_back(question);
        }
        return lacksAny;
    };
    for (const Tile& tile : m_tiles) {
        if (addLacking(tile.questions))
            need.orders.push_back(orderFor(tile));
    }
    if (need.orders.empty())
        addLacking(m_cursorQuestions);
    return need;
}

bool PlotBoard::supply(const Need& need, const std::vector<Frame>& frames, Grade grade) {
    std::vector<KnownAnswer> answers;
    for (std::size_t i = 0; i < need.questions.size(); ++i) {
        const KnownAnswer* known = findAnswer(m_known, need.questions[i]);
        answers.push_back(known && known->grade > grade ? *known : KnownAnswer{need.questions[i], frames.at(i), grade});
    }
    const auto isRenewed = [&](const KnownAnswer& old) { return findAnswer(answers, old.question) != nullptr; };
    std::erase_if(m_known, isRenewed);
    m_known.insert(m_known.begin(), answers.begin(), answers.end());

    bool isInTime = false;
    for (PictureOrder order : need.orders) {
        const Tile& tile = m_tiles[order.plot];
        if (!tile.wanted.plan || std::pair(order.revision, grade) < tile.ordered)
            continue;
        std::erase_if(order.given, isRenewed);
        order.given.insert(order.given.end(), answers.begin(), answers.end());
        place(std::move(order));
        isInTime = true;
    }
    // These answers may be all that a later plan or zoom lacked.
    for (const Tile& tile : m_tiles) {
        if (tile.questions.empty())
            continue;
        PictureOrder order = orderFor(tile);
        if (order.given.size() == tile.questions.size() &&
            (tile.ordered.first < order.revision ||
             (tile.ordered.second < grade &&
              std::ranges::count(order.given, Grade::Preview, &KnownAnswer::grade) == 0)))
            place(std::move(order));
        if (need.orders.empty())
            tile.canvas->readAgain();
    }
    dropUnusedAnswers();
    return isInTime;
}

void PlotBoard::forgetAnswers() {
    m_known.clear();
    emit needed(true);
}

void PlotBoard::dropUnusedAnswers() {
    std::size_t forCursor = 0;
    std::erase_if(m_known, [&](const KnownAnswer& known) {
        const auto isDrawn = [&](const Tile& tile) { return std::ranges::count(tile.questions, known.question) > 0; };
        const auto isRead = [&](const Tile& tile) {
            return tile.wanted.plan && std::ranges::count(tile.wanted.plan->products(), known.question.product) > 0;
        };
        if (std::ranges::any_of(m_tiles, isDrawn))
            return false;
        // What the cursor asks is exact, and so has a cell for each bin.
        const std::optional<FrameRequest>& request = known.question.request;
        const bool isForCursor =
            !request || (request->x.size() == request->width && known.frame.values.size() <= 1 << 17);
        return !isForCursor || std::ranges::none_of(m_tiles, isRead) || ++forCursor > 80;
    });
}

std::optional<Frame> PlotBoard::lookUp(const Question& question) {
    if (!question.product.job())
        return m_thread.answerIfReady(question);
    if (const KnownAnswer* known = findAnswer(m_known, question))
        return known->frame;
    // The picture under the cursor may be of an earlier job, which is not worth running again.
    const auto isCurrent = [&](const Tile& tile) {
        return tile.wanted.plan && std::ranges::count(tile.wanted.plan->products(), question.product) > 0;
    };
    if (std::ranges::any_of(m_tiles, isCurrent)) {
        m_cursorQuestions.push_back(question);
        QMetaObject::invokeMethod(
            this, [this] { emit needed(false); }, Qt::QueuedConnection);
    }
    return {};
}

void PlotBoard::receive(std::size_t plot, std::uint64_t ticket, const PicturePointer& picture) {
    Tile& tile = m_tiles[plot];
    tile.shownTicket = ticket;
    if (!tile.canvas->plan())
        return;
    tile.canvas->setPicture(picture);
    // Wider labels on the picture's range may have changed the room for it.
    orderPictures();
    if (isSettled())
        emit settled();
}

bool PlotBoard::isSettled(Grade least) const {
    if (m_hasPutOffPictures)
        return true;
    const auto hasPlan = [](const Tile& tile) { return tile.canvas->plan() != nullptr; };
    return std::ranges::any_of(m_tiles, hasPlan) && std::ranges::all_of(m_tiles, [&](const Tile& tile) {
               return !hasPlan(tile) ||
                      (tile.ordered >= std::pair(tile.wanted.revision, least) &&
                       tile.shownTicket == tile.orderedTicket && tile.wanted.plan == tile.canvas->plan() &&
                       tile.wanted.viewport == tile.canvas->wantedViewport());
           });
}

} // namespace fftx
