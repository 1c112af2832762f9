#include "core/Layouts.h"
#include "worker/Protocol.h"

#include <gmock/gmock.h>

#include <random>

namespace fftx {
namespace {

template <class Value>
Value overTheWire(const Value& value, std::string_view host = {}) {
    const Encoder encoded(value);
    return Decoder(encoded.bytes, encoded.arrays, host).whole<Value>();
}

Array countingArray(const Shape& shape, Order order = Order::C) {
    Array values = Array::uninitialized(DType::Float32, shape, order);
    for (Index i = 0; i < values.size(); ++i)
        values.data<float>()[i] = static_cast<float>(i) / 7;
    return values;
}

struct WireTree {
    std::variant<int, Job, Array> leaf;
    std::vector<WireTree> children;
    std::shared_ptr<const WireTree> other;
};

TEST(Wire, JobsAndArraysTravelAnywhereInATreeAndEachArrayOnce) {
    Job job{.data = plainDataset(countingArray({4, 6}), "ramp"), .userData = {1.5, -2}};
    job.prepare = {.slice = {{.start = 1, .step = -2}}, .window = {WindowKind::Kaiser, 8.5}, .pad = {PadMode::Fast}};
    job.transform = {.kind = Kind::C2R, .axes = {1}, .pre = "v *= 2;"};
    job.device = {.device = "gpu", .backend = Backend::VkFft};
    const WireTree tree{7, {{job}, {job.data.values}}, std::make_shared<WireTree>(WireTree{Array()})};
    EXPECT_EQ(Encoder(tree).arrays.size(), 1U);

    const WireTree copy = overTheWire(tree);
    const Job& arrived = std::get<Job>(copy.children.at(0).leaf);
    EXPECT_TRUE(arrived.prepare == job.prepare && arrived.transform == job.transform && arrived.device == job.device);
    EXPECT_TRUE(arrived.data.axes == job.data.axes && arrived.userData == job.userData);
    EXPECT_TRUE(std::get<Array>(copy.children.at(1).leaf).isSameView(job.data.values));
    EXPECT_TRUE(std::get<Array>(copy.other->leaf).isNull());
}

TEST(Wire, ImpossibleCountsChoicesAndDepthsAreRefused) {
    const auto decoded = []<class Type>(const Type&, const auto&... values) {
        Decoder(Encoder(values...).bytes).whole<Type>();
    };
    const std::uint64_t huge = std::uint64_t{1} << 60;
    EXPECT_THROW(decoded(std::string(), huge), MalformedMessage);
    EXPECT_THROW(decoded(std::vector<double>(), std::uint64_t{8}, 1.0), MalformedMessage);
    EXPECT_THROW(decoded(std::vector<Job>(), std::string(1 << 20, '\0')), MalformedMessage);
    EXPECT_THROW(decoded(Backend(), std::uint64_t{99}), MalformedMessage);
    EXPECT_THROW(decoded(false, std::uint64_t{2}), MalformedMessage);
    EXPECT_THROW(decoded(Array(), std::uint64_t{1}), MalformedMessage);
    EXPECT_THROW(decoded(0, 1, 2), MalformedMessage);
    EXPECT_THROW(overTheWire(Layout{{4, 4}, {4}}), MalformedMessage);
    EXPECT_THROW(overTheWire(Layout{{4}, {Index{1} << 62}}), MalformedMessage);
    EXPECT_THROW(overTheWire(Frame{{0, 4}, {0, 4}, countingArray({4, 5})}), MalformedMessage);
    EXPECT_THROW(overTheWire(Frame{{0, 4}, {0, 4}, countingArray({4, 4}), countingArray({1, 4})}), MalformedMessage);
    EXPECT_THROW(overTheWire(Inventory{{{.index = 5}}}), MalformedMessage);
    WireTree deep;
    for (int level = 0; level < 300; ++level)
        deep = {0, {}, std::make_shared<WireTree>(deep)};
    EXPECT_THROW(overTheWire(deep), MalformedMessage);
}

TEST(Wire, AnAnswerMustFitItsQuestion) {
    const Job job{.data = plainDataset(countingArray({4, 6}))};
    const auto judge = [&](Stage stage, const std::optional<FrameRequest>& request, const std::vector<Frame>& frames) {
        requireAnswers(Answers{frames}, {{stageOf({job}, stage), request}});
    };
    const auto whole = [](DType dtype, const Shape& shape) { return Frame::ofWhole(Array::zeros(dtype, shape)); };
    EXPECT_NO_THROW(judge(Stage::Output, {}, {whole(DType::Complex64, {4, 4})}));
    EXPECT_THROW(judge(Stage::Output, {}, {whole(DType::Complex64, {4, 3})}), MalformedMessage);
    EXPECT_THROW(judge(Stage::Output, {}, {whole(DType::Float32, {4, 4})}), MalformedMessage);
    EXPECT_THROW(judge(Stage::Output, {}, {}), MalformedMessage);
    const FrameRequest trace{.section = {{{.length = 4}, {.length = 6}}, 1}, .x = {0, 6}, .width = 6};
    const Frame frame = renderFrame(job.data.values, trace);
    EXPECT_NO_THROW(judge(Stage::Input, trace, {frame}));
    EXPECT_THROW(judge(Stage::Input, trace, {{{0, 7}, frame.y, frame.values, frame.companion}}), MalformedMessage);
    EXPECT_THROW(judge(Stage::Input, trace, {{frame.x, frame.y, frame.values}}), MalformedMessage);
}

TEST(Wire, ViewsOfAnyLayoutArriveWithTheirValuesByEveryWay) {
    const Array whole = countingArray({40, 30, 20}, Order::F);
    const std::vector<Array> views{whole, whole.sliced({{.step = -3}, {2, 9}}),
                                   whole.viewed(permuted(whole.layout(), {1, 0, 2})), whole.sliced({{}, {}, {5, 15}})};
    for (const bool isRemote : {false, true}) {
        Packer packer(isRemote);
        Message message;
        const std::vector<Parcel> parcels = overTheWire(packer.pack(views, {}, message));
        EXPECT_EQ(message.attachments.empty(), !isRemote);
        for (std::size_t i = 0; i < views.size(); ++i) {
            const Array arrived = unpack(parcels[i], message, {.mayShare = !isRemote});
            ASSERT_EQ(arrived.shape(), views[i].shape());
            Shape position(3);
            do
                ASSERT_EQ(arrived.value(position), views[i].value(position));
            while (advance(position, arrived.shape()));
        }
    }
}

TEST(Wire, AnotherHostMayNameNoFileAndNoGenerator) {
    Packer packer(false);
    Message message;
    Parcel parcel = packer.pack({countingArray({100, 100})}, {}, message).at(0);
    EXPECT_NO_THROW(unpack(parcel, message, {.mayShare = true}));
    EXPECT_THROW(unpack(parcel, message, {}), MalformedMessage);
    parcel.shape = {100, 101};
    EXPECT_THROW(unpack(parcel, message, {.mayShare = true}), MalformedMessage);
    parcel = {DType::Float32, {4}, {0}, Parcel::Named{{{"noise"}, {4}}, {1}}};
    EXPECT_NO_THROW(unpack(parcel, message, {.mayGenerate = true}));
    EXPECT_THROW(unpack(parcel, message, {}), MalformedMessage);
}

TEST(Wire, ADamagedReplyIsRefusedOrCanBeReadInFull) {
    Packer packer(true);
    const Array picture = countingArray({130, 130});
    const Encoder value(
        std::pair(RouteReport{.steps = {"one"}, .inputLayout = {{2}, {1}}, .outputLayout = {{2}, {1}}},
                  std::vector<Frame>{{{0, 130}, {0, 130}, picture}, {{0, 3}, {}, countingArray({1, 3})}}));
    Message sent;
    const WorkerAnswer sound{{}, value.bytes, packer.pack(value.arrays, value.pictures, sent)};
    const std::string text = Encoder(sound).bytes;
    std::mt19937 dice(3);
    int refused = 0;
    constexpr int rounds = 200;
    for (int round = 0; round < rounds; ++round) {
        std::string damaged = text;
        damaged[dice() % damaged.size()] = static_cast<char>(dice());
        try {
            const auto answer = Decoder(damaged).whole<WorkerAnswer>();
            std::vector<Array> arrays;
            arrays.reserve(answer.arrays.size());
            for (const Parcel& parcel : answer.arrays)
                arrays.push_back(unpack(parcel, sent, {}));
            for (const Frame& frame :
                 Decoder(answer.value, arrays).whole<std::pair<RouteReport, std::vector<Frame>>>().second) {
                if (!frame.values.isNull()) {
                    EXPECT_LE(frame.values.copy(DType::Float64).size(), picture.size());
                }
            }
        } catch (const MalformedMessage&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, rounds / 4);
    EXPECT_LT(refused, rounds);
}

TEST(Wire, MessagesArriveInAnyPortions) {
    const Array row = Array::zeros(DType::UInt8, {50});
    bytesOf(row)[49] = 'z';
    std::string stream;
    for (const Message& message : {Message{"first", {row}}, Message{"second"}}) {
        for (const Array& part : framed(message))
            stream.append(bytesOf(part).data(), bytesOf(part).size());
    }
    MessageReader reader(100);
    std::vector<Message> arrived;
    for (const char byte : stream) {
        reader.room()[0] = byte;
        if (const std::optional<Message> message = reader.advance(1))
            arrived.push_back(*message);
    }
    ASSERT_EQ(arrived.size(), 2U);
    EXPECT_EQ(arrived[0].text + bytesOf(arrived[0].attachments.at(0))[49] + arrived[1].text, "firstzsecond");
}

TEST(HeldArrays, EachIsSentOnceUntilItIsDroppedOrCrowdedOut) {
    HeldArrays held(1000);
    const Array first = countingArray({100});
    Array second = countingArray({100});
    EXPECT_EQ(held.plan({first}).missing.size(), 1U);
    EXPECT_EQ(held.plan({second}).missing.size(), 1U);
    EXPECT_THAT(held.plan({second, first}).missing, testing::IsEmpty());
    const Array third = countingArray({100});
    EXPECT_EQ(held.plan({third}).kept.size(), 2U);
    EXPECT_TRUE(held.holds(first) && !held.holds(second));
    EXPECT_EQ(held.plan({first, second, third}).kept.size(), 3U);
    second = {};
    EXPECT_EQ(held.plan({}).kept.size(), 2U);
    held.keepOnly({});
    EXPECT_FALSE(held.holds(first));

    float borrowed = 0; // Its owner may change it, or put other values at its address.
    for (int round = 0; round < 2; ++round)
        EXPECT_EQ(held.plan({Array::wrap(&borrowed, {1})}).missing.size(), 1U);
}

std::vector<double> afterRounding(std::vector<double> values, int bits) {
    const Array picture = Array::wrap(values.data(), {1, std::ssize(values)});
    const Quantiser quantiser = Quantiser::fittedTo(picture, bits);
    quantiser.decode(quantiser.encode(picture), DType::Float64, picture.shape()).copyTo(picture);
    return values;
}

TEST(Quantiser, KeepsPeaksSpecialValuesAndTheDetailBesideThem) {
    std::mt19937 dice(5);
    std::uniform_real_distribution<double> uniform(-1, 1);
    for (const int bits : {7, 11, 15}) {
        const double steps = 1 << bits;
        std::vector<double> magnitudes;
        std::vector<double> offsets;
        for (int i = 0; i < 20000; ++i) {
            magnitudes.push_back(std::pow(10, 3 * uniform(dice)));
            offsets.push_back(-1000 + uniform(dice));
        }
        for (std::vector<double>* values : {&magnitudes, &offsets})
            std::ranges::copy(std::array<double, 5>{1e6, 0, INFINITY, -INFINITY, NAN}, values->begin() + 100);
        const std::vector<double> roundedMagnitudes = afterRounding(magnitudes, bits);
        const std::vector<double> roundedOffsets = afterRounding(offsets, bits);
        for (const std::vector<double>* values : {&roundedMagnitudes, &roundedOffsets})
            EXPECT_THAT(std::vector(values->begin() + 100, values->begin() + 105),
                        testing::ElementsAre(1e6, 0, INFINITY, -INFINITY, testing::IsNan()));
        // 30 octaves share the steps. Half a step of an octave is half that share of the value and the scale.
        for (std::size_t i = 105; i < magnitudes.size(); ++i) {
            ASSERT_NEAR(roundedMagnitudes[i] / magnitudes[i], 1, 35 / steps);
            ASSERT_NEAR(roundedOffsets[i], offsets[i], 25 / steps);
        }
    }
    std::vector<double> phases(20000);
    for (double& phase : phases)
        phase = uniform(dice) * (dice() % 10 == 0 ? 3.14 : 1e-7);
    EXPECT_THAT(afterRounding(phases, 7), testing::Pointwise(testing::DoubleNear(0.08), phases));
    for (const std::vector<double>& values :
         std::vector<std::vector<double>>{{0, 0}, {-3, -3}, {-1.7e308, 1.7e308}, {5e-324, 1e-320}, {1e-300, 1e300}})
        EXPECT_EQ(afterRounding(values, 8), values);
}

} // namespace
} // namespace fftx
