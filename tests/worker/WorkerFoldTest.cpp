#include "fold/FoldCases.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/FoldCalls.h"
#include "support/Oracle.h"
#include "worker/WorkerPipeline.h"

#include <QTemporaryDir>

namespace fftx {
namespace {

TEST(WorkerFolds, OpenAFileByNameAndSendSnapshots) {
    const QTemporaryDir folder;
    Settings settings = settingsFromTexts({{"segment", "32"}, {"backend", "fftw"}, {"slice", "100:"}});
    settings.source.path = folder.path().toStdString() + "/a.npy";
    const Array values = seededNoise(DType::Float32, {20'000});
    saveNpy(settings.source.path, values);
    Job job = Loader().streamedJob(settings).value();
    job.prepare.slice = {{50, -70}};
    const auto worker = makeWorkerPipeline();
    int snapshots = 0;
    const FoldAnswer answer =
        worker->fold(job, {.columns = 8}, [&](const auto& snapshot) { snapshots += snapshot->isComplete ? 0 : 1; });
    EXPECT_GE(snapshots, 1);
    const Job resident = jobOver(values, {{"segment", "32"}, {"slice", "150:-70"}});
    EXPECT_TRUE(foldsAgree(*answer.fold, *foldedResultOf(resident, {.columns = 8}).fold, 1e-6));
    EXPECT_TRUE(foldsAgree(*worker->fold(resident, {.columns = 8}).fold, *answer.fold, 1e-6));

    std::stop_source stop;
    EXPECT_EQ(
        errorCodeOf([&] { worker->fold(job, {}, [&](const auto&) { stop.request_stop(); }, {stop.get_token()}); }),
        ErrorCode::Cancelled);
    values.data<float>()[5000] = NAN;
    settings.source.path = folder.path().toStdString() + "/b.npy";
    saveNpy(settings.source.path, values);
    EXPECT_THROW(worker->fold(Loader().streamedJob(settings).value(), {}), NeedsResidentData);
}

TEST(WorkerFolds, TakeBatchesOfDataThatHasNoName) {
    const Array values = seededNoise(DType::Complex64, {2, 6000});
    const Job resident = jobOver(values, {{"segment", "32"}, {"overlap", "0"}, {"axes", "1"}});
    const Fold expected = *foldedResultOf(resident, {.columns = 8}).fold;
    Job job = resident;
    job.data.source = std::make_shared<ArraySource>(std::exchange(job.data.values, {}));
    const auto worker = makeWorkerPipeline();
    EXPECT_TRUE(foldsAgree(*worker->fold(job, {.columns = 8}).fold, expected, 1e-6));

    // These blocks have one shape and pass through one buffer.
    const OpenFold open = worker->openFold(job, {.columns = 8}, DType::Float32);
    Folder folder(open.plan, open.reducer);
    for (Index first = 0; first < 6000; first += 1600)
        folder.add(samplesOf(values).part(1, first, std::min<Index>(1600, 6000 - first)));
    EXPECT_TRUE(foldsAgree(folder.snapshot(), expected, 1e-6));
}

} // namespace
} // namespace fftx
