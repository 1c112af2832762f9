#include "pages/filter/FilterRunner.h"

namespace fftx {

FilterJob previewOf(FilterJob job) {
    job.job.device = {.backend = Backend::Fftw};
    job.settings.method = ConvolutionMethod::Fft;
    return job;
}

FilterRunner::FilterRunner()
    : m_localPipeline(std::make_shared<std::unique_ptr<Pipeline>>()),
      m_local(Lane::OnClose::Stop, [pipeline = m_localPipeline] { pipeline->reset(); }) {
    // A lane also signals after each task, which is what moves the work along.
    connect(&m_local, &Lane::activityChanged, this, &FilterRunner::advance);
    connect(&m_device, &Lane::activityChanged, this, &FilterRunner::advance);
}

void FilterRunner::submit(const FilterJob& job, const std::vector<ShotOrder>& orders) {
    m_request = {m_request.id + 1, job, orders};
    m_deviceIsGpu = m_deviceIsGpu && job.job.device == m_deviceJob.device;
    m_rest.start();
    if (!m_patience.isActive())
        m_patience.start();
    advance();
}

void FilterRunner::withdraw() {
    m_request = {m_request.id + 1};
    m_localId = m_deviceId = m_shownId = m_finalId = m_request.id;
    emit stateChanged();
}

void FilterRunner::cancel() {
    m_local.stop();
    m_device.stop();
    if (isSettled())
        return;
    withdraw();
    emit failed(Error(ErrorCode::Cancelled, "The filter was cancelled."));
}

void FilterRunner::ask(bool inWorker, const Work& work, const Lane::Done& done) {
    ++m_questions;
    run(inWorker, work, [this, done](const std::optional<Error>& failure) {
        --m_questions;
        done(failure);
    });
}

void FilterRunner::releaseWorker() {
    m_device.releaseWorker();
}

void FilterRunner::run(bool inWorker, const Work& work, const Lane::Done& done) {
    if (inWorker) {
        m_deviceGrace.start();
        m_device.startOnWorker(
            [work](Pipeline& worker, const Lane::Context& context) { work(worker, context.progress); }, done);
        return;
    }
    const auto onThread = [work, pipeline = m_localPipeline](const Lane::Context& context) {
        if (!*pipeline)
            *pipeline = makeLocalPipeline();
        work(**pipeline, context.progress);
    };
    m_local.start(onThread, done);
}

void FilterRunner::advance() {
    const std::uint64_t id = m_request.id;
    const bool isOnFftw = m_request.job.job.device.backend == Backend::Fftw;
    if (!isSettled() && !isOnFftw && !m_device.isBusy() && m_deviceId != id && (m_deviceIsGpu || !m_rest.isActive()))
        start(true, false);
    const bool deviceKeepsUp = !isOnFftw && m_deviceIsGpu && m_deviceGrace.isActive();
    if (!isSettled() && !deviceKeepsUp && !m_local.isBusy() && m_localId != id)
        start(false, !isOnFftw);
    emit stateChanged();
}

void FilterRunner::start(bool inWorker, bool isPreview) {
    (inWorker ? m_deviceId : m_localId) = m_request.id;
    if (inWorker)
        m_deviceJob = m_request.job.job;
    const auto shots = std::make_shared<Shots>();
    const auto work = [shots, job = isPreview ? previewOf(m_request.job) : m_request.job,
                       orders = m_request.orders](Pipeline& pipeline, const Progress& progress) {
        *shots = takeShots(pipeline, job, orders, progress);
    };
    run(inWorker, work, [=, this, id = m_request.id](const std::optional<Error>& failure) {
        if (failure) {
            // The device may manage what the preview could not.
            if (!isPreview && id == m_request.id) {
                m_finalId = id;
                emit failed(*failure);
            }
            return;
        }
        if (inWorker)
            m_deviceIsGpu = shots->report.isOnGpu && m_deviceJob.device == m_request.job.job.device;
        if (!isPreview)
            m_patience.stop();
        if (id < m_shownId || (isPreview && id <= m_finalId))
            return;
        m_shownId = id;
        m_finalId = isPreview ? m_finalId : id;
        emit shot(*shots, isPreview);
    });
}

void FilterRunner::stopObsoleteWork() {
    if (isSettled())
        return;
    m_patience.start();
    if (m_questions > 0)
        return;
    // Stopping a compile costs the worker and all its plans, so one that may still be of use goes on.
    const Job& job = m_request.job.job;
    const bool mayBeOfUse = m_device.activity().startsWith("Compiling") && job.device == m_deviceJob.device &&
                            job.data.values.shape() == m_deviceJob.data.values.shape();
    if (m_deviceId != m_request.id && !m_deviceGrace.isActive() && !mayBeOfUse)
        m_device.stop();
    if (m_localId != m_request.id && job.device.backend == Backend::Fftw)
        m_local.stop();
}

} // namespace fftx
