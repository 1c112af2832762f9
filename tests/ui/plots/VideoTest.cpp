#include "../shell/WindowTest.h"
#include "export/FigurePreview.h"
#include "export/VideoFile.h"
#include "support/Program.h"

#include <QComboBox>
#include <QDir>
#include <QProcess>

namespace fftx {
namespace {

class Videos : public WindowTest {
protected:
    static QByteArray outputOfTool(const QString& tool, const QString& file, const QString& options) {
        QProcess process;
        process.start(tool, QStringList{"-v", "error", "-i", "file:" + file} + options.split(' '));
        EXPECT_TRUE(process.waitForFinished(60'000)) << "See scripts/test-packages.txt.";
        return process.readAllStandardOutput();
    }

    /// "codec,width,height,pixels,rate,frames"
    static std::string probed(const QString& file) {
        return outputOfTool("ffprobe", file,
                            "-count_frames -of csv=p=0 -show_entries "
                            "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames")
            .trimmed()
            .toStdString();
    }

    static QImage filledFrame(QRgb colour) {
        QImage image(32, 16, QImage::Format_RGB32);
        image.fill(colour);
        return image;
    }

    ProgramResult plotTo(const char* name, const std::map<std::string, std::string>& environment = {}) {
        return runProgram({"plot", "--generate", "tone", "--shape", "32", "--backend", "fftw", "--animate",
                           "frequency=2:4", "--frames", "3", "--size", "301x201", "-o", path(name).toStdString()},
                          environment);
    }
};

TEST_F(Videos, FramesKeepTheirOrderAndColours) {
    const std::array<QRgb, 3> colours{0xff1f68c1, 0xffe57a12, 0xffffffff};
    for (const auto& [name, tolerance] : {std::pair("a.gif", 0), std::pair("-i concat:%d.mp4", 4)}) {
        saveVideo(path(name).toStdString(), 3, [&](Index frame) { return filledFrame(colours.at(frame)); }, {});
        const QByteArray pixels = outputOfTool("ffmpeg", path(name), "-pix_fmt rgb24 -f rawvideo -");
        constexpr qsizetype frameBytes = qsizetype{32} * 16 * 3;
        ASSERT_EQ(pixels.size(), 3 * frameBytes) << name;
        for (qsizetype i = 0; i < 9; ++i)
            EXPECT_NEAR(static_cast<uchar>(pixels[i / 3 * frameBytes + i % 3]),
                        colours.at(i / 3) >> (16 - 8 * (i % 3)) & 255, tolerance)
                << name << i;
    }
}

TEST_F(Videos, PlotWritesOneFileWithEvenSides) {
    const ProgramResult saved = plotTo("a.mp4");
    ASSERT_EQ(saved.status, 0) << saved.err;
    EXPECT_EQ(probed(path("a.mp4")), "h264,302,202,yuv420p,25/1,3");
    EXPECT_THAT(QDir(m_folder.path()).entryList({"a*"}), testing::ElementsAre("a.mp4"));
}

TEST_F(Videos, AMissingOrFailingFfmpegOrACancelKeepsTheEarlierFile) {
    writeFile("a.gif", "earlier");
    const std::map<std::string, std::string> ownTools{{"PATH", m_folder.path().toStdString()}};
    EXPECT_THAT(plotTo("a.gif", ownTools).err, testing::HasSubstr("need the ffmpeg program"));
    QFile::setPermissions(writeFile("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"),
                          QFile::ReadOwner | QFile::ExeOwner);
    EXPECT_THAT(plotTo("a.gif", ownTools).err, testing::HasSubstr("could not encode the animation: no encoder"));

    std::stop_source stop;
    const auto cancelAtTheLast = [&](Index frame) {
        if (frame == 2)
            stop.request_stop();
        return filledFrame(0);
    };
    EXPECT_THROW(saveVideo(path("a.gif").toStdString(), 3, cancelAtTheLast, {stop.get_token()}), Error);
    EXPECT_EQ(QFileInfo(path("a.gif")).size(), 7);
    EXPECT_THAT(QDir(m_folder.path()).entryList({"a*"}), testing::ElementsAre("a.gif"));
}

TEST_F(Videos, TheWindowSavesAGif) {
    launch({{"generate", "tone"}, {"shape", "32"}, {"view", "magnitude"}});
    awaitPicture();
    type("animate-seconds", "0.12");
    click("animate-save");
    auto& format = find<QComboBox>("export-format");
    format.setCurrentIndex(format.findText("GIF animation"));
    ASSERT_TRUE(eventually([this] { return find<FigurePreview>().isCurrent(); }));
    click("export-save");
    answerFileDialog(path("sweep"));
    ASSERT_TRUE(eventually([this] { return QFile::exists(path("sweep.gif")) || !banner().empty(); }));
    EXPECT_EQ(probed(path("sweep.gif")), "gif,1600,1100,bgra,25/1,3") << banner();
}

} // namespace
} // namespace fftx
