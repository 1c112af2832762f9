#include "formats/FileTest.h"

#include "core/Text.h"
#include "formats/Save.h"

#include <hdf5.h>
#include <sndfile.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

namespace fftx {
namespace {

class StreamedSources : public FileTest {
protected:
    Job streamed(const std::string& path, const SettingTexts& texts = {}) {
        return loader.streamedJob(settingsFor(path, texts)).value();
    }
    static Array allOf(const Job& job) { return job.data.source->read(Block::whole(job.data.shape()), {}); }

    Loader loader;
};

TEST_F(StreamedSources, GiveWhatLoadingGivesForAnySelection) {
    std::mt19937 random(5);
    const auto between = [&](Index low, Index high) { return std::uniform_int_distribution(low, high)(random); };
    const std::vector<std::string> channels{"", "2", "3,1", "0,4,1", "1,1", "1,2,3"};
    for (int round = 0; round < 60; ++round) {
        // The long ones pass the size of the scratch block.
        const Index length = round < 4 ? 250'000 : between(40, 3000);
        const int timeAxis = round % 2;
        const std::string path = pathOf(std::to_string(round) + ".npy");
        saveNpy(path, countingArray(DType::Float32, timeAxis == 0 ? Shape{length, 5} : Shape{5, length},
                                    round % 4 < 2 ? Order::C : Order::F));
        const std::string& channel = channels[round < 4 ? 3 : between(0, 5)];
        const Index step = between(1, 3) * (between(0, 1) == 0 ? 1 : -1);
        std::vector<Slice> slices(timeAxis == 1 && channel.size() != 1 ? 2 : 1);
        slices.back() = step > 0 ? Slice{between(0, 9), -between(1, 9), step} : Slice{-between(1, 9), 2, step};
        const SettingTexts texts{{"time-axis", std::to_string(timeAxis)},
                                 {"rate", "100"},
                                 {"channel", channel},
                                 {"excerpt-start", std::to_string(between(0, 7))},
                                 {"slice", formatSlices(slices)}};
        SCOPED_TRACE(testing::PrintToString(texts));

        const Job job = streamed(path, texts);
        const ResolvedJob resident = resolveJob(Loader().job(settingsFor(path, texts)));
        const ResolvedJob resolved = resolveJob(job);
        ASSERT_EQ(job.data.shape(), resident.source.shape());
        EXPECT_EQ(resolved.inputAxes, resident.inputAxes);
        EXPECT_EQ(resolved.spec.axes, resident.spec.axes);
        EXPECT_TRUE(numbersOf(allOf(job)) == numbersOf(resident.source));

        Block block;
        for (const Index size : job.data.shape()) {
            block.start.push_back(between(0, size - 1));
            block.count.push_back(between(1, size - block.start.back()));
        }
        const Array target = Array::zeros(DType::Float64, block.count);
        job.data.source->readInto(block, target, {});
        EXPECT_TRUE(numbersOf(target) == numbersOf(ArraySource(resident.source).read(block, {})));
    }
}

TEST_F(StreamedSources, ResolveAtAnySizeAndCannotBeReadByAccident) {
    const std::string path = write("vast.cu8", "ab");
    std::filesystem::resize_file(path, Index(1) << 39);
    const ResolvedJob resolved = resolveJob(streamed(path, {{"segment", "1024"}, {"overlap", "0"}}));
    EXPECT_THAT(resolved.source.shape(), ElementsAre(Index(1) << 28, 1024));
    EXPECT_EQ(resolved.source.dtype(), DType::Complex64);
    EXPECT_THAT(refusalOf([&] { resolved.source.value({0, 0}); }), HasSubstr("in memory"));
    EXPECT_THAT(refusalOf([&] { resolved.source.data<std::complex<float>>(); }), HasSubstr("in memory"));
    EXPECT_THAT(refusalOf([&] { resolved.source.copy(DType::Complex64); }), HasSubstr("in memory"));

    const Array first = streamed(path, {{"excerpt-length", "8"}}).data.view();
    EXPECT_TRUE(first.isSameView(streamed(path, {{"excerpt-length", "8"}, {"window", "hann"}}).data.view()));
    EXPECT_FALSE(first.isSameView(streamed(path, {{"excerpt-length", "8"}, {"excerpt-start", "8"}}).data.view()));
}

TEST_F(StreamedSources, GiveUndecodedSamplesToSeveralThreads) {
    const Job job = streamed(write("a.cs16", std::string("\0\1\0\2\0\3\0\4\1\0\xFF\xFF", 12)),
                             {{"byte-order", "big"}, {"slice", "1:"}});
    EXPECT_EQ(job.data.source->stored(), (StoredSamples{DType::Int16, 0, 32768}));
    std::vector<std::int16_t> numbers(4);
    {
        const std::jthread other([&] { job.data.source->readStored({{0}, {1}}, numbers.data()); });
        job.data.source->readStored({{1}, {1}}, &numbers[2]);
    }
    EXPECT_THAT(numbers, ElementsAre(3, 4, 256, -1));
    EXPECT_FALSE(streamed(pathOf("a.cs16"), {{"slice", "::2"}}).data.source->stored());
}

TEST_F(StreamedSources, ReadWithinAndAcrossLargeCompressedChunks) {
    constexpr hsize_t chunk = 1'100'000;
    constexpr hsize_t length = 2 * chunk + 50;
    std::vector<std::uint8_t> counts(length);
    for (std::size_t i = 0; i < counts.size(); ++i)
        counts[i] = i % 251;
    const hid_t file = H5Fcreate(pathOf("a.h5").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t space = H5Screate_simple(1, &length, nullptr);
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(creation, 1, &chunk);
    H5Pset_deflate(creation, 1);
    const hid_t dataset = H5Dcreate2(file, "x", H5T_NATIVE_UINT8, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, counts.data());
    for (const hid_t id : {dataset, creation, space, file})
        H5Idec_ref(id);

    const Job job = streamed(pathOf("a.h5"));
    for (const Index start : {5, 900, 1'099'999, 1'100'007, 2'200'048, 0})
        EXPECT_THAT(numbersOf(job.data.source->read({{start}, {2}}, {})), ElementsAre(start % 251, (start + 1) % 251));
}

TEST_F(StreamedSources, ReachAnyPartOfSoundThatCannotSeek) {
    SF_INFO info{0, 8000, 1, SF_FORMAT_WAV | SF_FORMAT_GSM610};
    SNDFILE* file = sf_open(pathOf("a.wav").c_str(), SFM_WRITE, &info);
    for (int i = 0; i < 9600; ++i) {
        const double sample = std::sin(1e-4 * i * i) / 2;
        sf_writef_double(file, &sample, 1);
    }
    sf_close(file);

    const std::vector<double> all = numbersOf(loadFile(pathOf("a.wav")));
    const Job job = streamed(pathOf("a.wav"));
    for (const Index start : {5000, 5100, 9000, 17})
        EXPECT_THAT(numbersOf(job.data.source->read({{start}, {100}}, {})), ElementsAreArray(&all[start], 100));
}

TEST_F(StreamedSources, StopAtValuesThatLoadingWouldMend) {
    std::vector<float> values(200, 1);
    values[70] = std::numeric_limits<float>::quiet_NaN();
    values[199] = -3e35F;
    const std::string path = write("a.f32", bytesOf(values));
    EXPECT_NO_THROW(allOf(streamed(path, {{"slice", ":70"}})));
    EXPECT_THROW(allOf(streamed(path, {{"slice", ":199"}})), NeedsResidentData);
    EXPECT_THROW(streamed(path).data.source->readStored({{0}, {100}}, values.data()), NeedsResidentData);
    EXPECT_NO_THROW(allOf(streamed(path, {{"slice", ":199"}, {"gaps", "keep"}})));
    EXPECT_THROW(allOf(streamed(path, {{"slice", "71:"}})), NeedsResidentData);
    EXPECT_NO_THROW(allOf(streamed(path, {{"slice", "71:"}, {"precision", "double"}})));

    EXPECT_FALSE(loader.streamedJob(settingsFor(write("gap.csv", "time,v\n0,1\n1,\n2,5\n3,2\n"))));
    EXPECT_TRUE(loader.streamedJob(settingsFor(write("whole.csv", "time,v\n0,1\n1,4\n2,5\n3,2\n"))));
}

TEST_F(StreamedSources, OpenAgainByIdentityUnlessTheFileWasReplaced) {
    const std::string path = write("a.u8", "\1\2\3\4");
    const SourceIdentity identity = streamed(path, {{"slice", "-2:"}}).data.source->identity();
    EXPECT_THAT(numbersOf(openByIdentity(identity)->read({{0}, {2}}, {})), ElementsAre(3, 4));
    std::ofstream(path, std::ios::app) << "\5\6";
    EXPECT_THAT(numbersOf(openByIdentity(identity)->read({{0}, {2}}, {})), ElementsAre(3, 4));
    write("a.u8", "\7\7\7");
    EXPECT_THAT(refusalOf([&] { openByIdentity(identity); }), HasSubstr("changed"));
}

} // namespace
} // namespace fftx
