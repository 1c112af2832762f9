#include "state/FrameFeed.h"

#include <QElapsedTimer>

namespace fftx {

FrameFeed::FrameFeed(Scheduler& scheduler, PlotBoard& board, Previews previews)
    : m_scheduler(scheduler), m_board(board), m_previews(previews) {
    for (const Scheduler::Place place : {Scheduler::Place::Here, Scheduler::Place::Worker})
        scheduler.addClient(this, place, Scheduler::Urgency::Picture, [this, place] { return next(place); });
    connect(&board, &PlotBoard::needed, this, [this](bool isForPicture) {
        m_revision += isForPicture ? 1 : 0;
        m_isHalted = m_isHalted && !isForPicture;
        if (isForPicture && m_board.isVisible() && !isSettled())
            m_scheduler.disturb();
        else
            m_scheduler.advance();
    });
    connect(&scheduler, &Scheduler::cancelled, this, [this] {
        if (isSettled() || !m_board.isVisible())
            return;
        halt();
        emit failed(Error(ErrorCode::Cancelled, "Cancelled."));
    });
}

std::optional<Scheduler::Task> FrameFeed::next(Scheduler::Place place) {
    const bool isHere = place == Scheduler::Place::Here;
    if (m_isHalted || !m_board.isVisible())
        return {};
    const PlotBoard::Need need = m_board.need(isHere && m_previews == Previews::OnFftw ? Grade::Preview : Grade::Final);
    if (need.questions.empty())
        return {};
    // Reading a file again can take seconds, and is not begun for each step of a zoom.
    if (need.questions.back().product.isReread())
        return isHere && m_scheduler.isAtRest() ? std::optional(taskFor(need, Grade::Final, place)) : std::nullopt;
    if (m_previews == Previews::None)
        return isHere ? std::nullopt : std::optional(taskFor(need, Grade::Final, place));

    const Job& job = *need.questions.back().product.job();
    if (job.device.backend == Backend::Fftw && !isRemote(job))
        return isHere ? std::optional(taskFor(need, Grade::Final, place)) : std::nullopt;
    const bool isGpu = m_gpu == job.device;
    if (isHere)
        return (isGpu && m_grace.isActive()) || m_previewFailedAt == m_revision
                   ? std::nullopt
                   : std::optional(taskFor(need, Grade::Preview, place));
    if (!isGpu && !m_scheduler.isAtRest())
        return {};
    m_grace.start();
    return taskFor(need, Grade::Final, place);
}

Scheduler::Task FrameFeed::taskFor(const PlotBoard::Need& need, Grade grade, Scheduler::Place place) {
    const auto made = std::make_shared<std::pair<Answers, double>>();
    const Job& job = *need.questions.back().product.job();
    const auto work = [made, grade, questions = need.questions](Pipeline& pipeline,
                                                                const Lane::Context& context) mutable {
        for (Question& question : questions)
            question.product = grade == Grade::Preview ? previewOf(question.product) : question.product;
        QElapsedTimer clock;
        clock.start();
        made->first = pipeline.answer(questions, context.progress);
        made->second = static_cast<double>(clock.nsecsElapsed()) / 1e6;
    };
    const auto done = [=, this, revision = m_revision, device = job.device](const std::optional<Error>& failure) {
        // The device may manage what the preview could not, and newer plots what these could not.
        if (failure && revision == m_revision && !m_isHalted) {
            m_previewFailedAt = grade == Grade::Preview ? revision : m_previewFailedAt;
            m_isHalted = grade == Grade::Final;
            if (m_isHalted)
                emit failed(*failure);
        }
        if (failure)
            return;
        const auto& [answers, milliseconds] = *made;
        if (answers.filter && answers.filter->isOnGpu)
            m_gpu = device;
        if (m_board.supply(need, answers.frames, grade))
            emit supplied(answers, grade, milliseconds);
    };
    const auto isObsolete = [=, this, revision = m_revision, device = job.device, shape = job.data.shape()] {
        if (!m_board.isVisible() && m_previews == Previews::OnFftw)
            return true;
        if (revision == m_revision || grade == Grade::Preview)
            return false;
        const PlotBoard::Need now = m_board.need(Grade::Final);
        const Job* const newer = now.questions.empty() ? nullptr : now.questions.back().product.job();
        // Stopping a compile costs the worker and all its plans, so one that may still be of use goes on.
        return place == Scheduler::Place::Here || !newer || newer->device != device || newer->data.shape() != shape;
    };
    return {work, done, isObsolete};
}

} // namespace fftx
