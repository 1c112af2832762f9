#include "export/VideoFile.h"

#include "core/Text.h"
#include "formats/OutputChecks.h"
#include "formats/Save.h"

#include <QFile>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace fftx {
namespace {

QString ffmpegProgram() {
    QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty())
        throw Error(ErrorCode::Unsupported, "GIF and MP4 need the ffmpeg program, which is not installed.",
                    "Install it (on Debian and Ubuntu: sudo apt install ffmpeg), or save numbered PNG frames.");
    return program;
}

/// One run of ffmpeg. It works in a folder of ours, on names of ours, so no name of the user's can pass for an option
/// or a protocol.
class FfmpegRun {
public:
    FfmpegRun(const QString& folder, const QString& arguments, const Progress& progress) : m_progress(progress) {
        m_process.setWorkingDirectory(folder);
        m_process.setStandardOutputFile(QProcess::nullDevice());
        m_process.start(ffmpegProgram(), ("-nostdin -loglevel error " + arguments).split(' '));
        if (!m_process.waitForStarted())
            throw Error(ErrorCode::Output, "ffmpeg does not start: " + m_process.errorString().toStdString() + ".");
    }
    FfmpegRun(const FfmpegRun&) = delete;
    FfmpegRun& operator=(const FfmpegRun&) = delete;
    ~FfmpegRun() {
        m_process.kill();
        m_process.waitForFinished();
    }

    void write(const QImage& image) {
        const QImage packed = image.convertToFormat(QImage::Format_RGBX8888);
        m_process.write(reinterpret_cast<const char*>(packed.constBits()), packed.sizeInBytes());
        while (m_process.bytesToWrite() > 0 && m_process.state() == QProcess::Running) {
            m_progress.throwIfCancelled();
            m_process.waitForBytesWritten(pollMs);
        }
        if (m_process.state() != QProcess::Running)
            fail();
    }

    void finish() {
        m_process.closeWriteChannel();
        while (m_process.state() == QProcess::Running && !m_process.waitForFinished(pollMs))
            m_progress.throwIfCancelled();
        if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0)
            fail();
    }

private:
    static constexpr int pollMs = 50;

    [[noreturn]] void fail() {
        m_progress.throwIfCancelled();
        const QString reason = QString::fromUtf8(m_process.readAllStandardError()).simplified().left(400);
        throw Error(ErrorCode::Output, reason.isEmpty()
                                           ? "ffmpeg stopped before the animation was encoded."
                                           : "ffmpeg could not encode the animation: " + reason.toStdString());
    }

    const Progress& m_progress;
    QProcess m_process;
};

/// Players need 4:2:0 and so even sides, and some guess wrongly at colours that are not labelled.
QString mp4Arguments(const QImage& first) {
    return QString("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=%1,scale=out_color_matrix=bt709,format=yuv420p "
                   "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                   // The first is for H.264, and the second for the encoder that stands in where that is left out.
                   "-crf 18 -q:v 2 -movflags +faststart -f mp4 video")
        .arg(first.pixelColor(0, 0).name());
}

} // namespace

bool isVideoPath(const std::string& path) {
    const std::string name = lowercase(path);
    return name.ends_with(".gif") || name.ends_with(".mp4");
}

void requireFfmpeg() {
    ffmpegProgram();
}

void saveVideo(const std::string& path, Index frames, const std::function<QImage(Index frame)>& frameAt,
               const Progress& progress) {
    requireFfmpeg();
    checkOutputs({path});
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw notWritten(path, "there is no temporary folder to encode it in");
    const bool isGif = lowercase(path).ends_with(".gif");
    const QImage first = frameAt(0);
    const QString input = QString("-f rawvideo -pixel_format rgb0 -video_size %1x%2 -framerate %3 -i pipe:0 ")
                              .arg(first.width())
                              .arg(first.height())
                              .arg(videoFramesPerSecond);
    // A GIF's palette is chosen from all its frames. They wait on disk, as in memory they could take gigabytes.
    FfmpegRun encoder(folder.path(),
                      input + (isGif ? "-c:v qtrle -pix_fmt rgb24 frames.mov -vf palettegen -update 1 palette.png"
                                     : mp4Arguments(first)),
                      progress);
    for (Index frame = 0; frame < frames; ++frame)
        encoder.write(frame == 0 ? first : frameAt(frame));
    progress.report("Encoding", 1);
    encoder.finish();
    if (isGif)
        FfmpegRun(folder.path(),
                  "-i frames.mov -i palette.png -lavfi paletteuse=dither=none:diff_mode=rectangle -f gif video",
                  progress)
            .finish();

    QFile video(folder.filePath("video"));
    if (!video.open(QIODevice::ReadOnly) || video.size() == 0)
        throw notWritten(path, "ffmpeg made no file");
    writeAtomically(path, [&](QIODevice& file) {
        while (!video.atEnd()) {
            progress.throwIfCancelled();
            const QByteArray block = video.read(1 << 20);
            if (block.isEmpty())
                throw notWritten(path, video.errorString().toStdString());
            file.write(block);
        }
    });
}

} // namespace fftx
