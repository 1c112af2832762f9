#include "../../support/LoopbackSsh.h"
#include "../../support/Program.h"
#include "WindowTest.h"
#include "documents/CopyAs.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTreeWidget>

namespace fftx {
namespace {

using testing::HasSubstr;

class WindowHosts : public WindowTest {
protected:
    void addHost(const QString& name, const std::string& program = programPath()) {
        choose("device", "add-host");
        find<QLineEdit>("host-name").setText(name);
        find<QLineEdit>("host-program").setText(QString::fromStdString(program));
        QTest::keyClick(&find<QLineEdit>("host-name"), Qt::Key_Return);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    bool runsOn(const std::string& host) {
        return eventually([&] {
            return settings().device.remote == host && runner().isCurrent() && outcome().route &&
                   outcome().route->device.ends_with(" on gpu-box") == !host.empty();
        });
    }
    bool offers(const QString& value) { return find<QComboBox>("device").findData(value) >= 0; }

    LoopbackSsh m_ssh;
};

TEST_F(WindowHosts, AnAddedHostRunsTheWorkIsRememberedAndConnectsOnlyWhenAsked) {
    launch();
    awaitPicture();
    addHost("gpu-box");
    ASSERT_TRUE(runsOn("gpu-box")) << banner();
    EXPECT_THAT(find<QComboBox>("device").currentText().toStdString(), testing::StartsWith("gpu-box: "));
    EXPECT_FALSE(find<QTreeWidget>("device-list").findItems("on gpu-box", Qt::MatchEndsWith, 1).isEmpty());
    EXPECT_THAT(transformCommandLine(settings(), "fft-explorer"), HasSubstr("--remote=gpu-box"));

    // A project is opened on the host that the user chose, whatever it says itself.
    const QString project = writeFile("a.fftx", R"({"format": "fft-explorer project", "version": 2, "settings":
        {"generate": "tone", "backend": "fftw", "remote": "other", "remote-program": "/bin/false"}})");
    dropFile(project);
    ASSERT_TRUE(eventually([&] { return settings().source.generator.name == "tone"; }));
    ASSERT_TRUE(runsOn("gpu-box")) << banner();
    closeWindow();

    const QStringList logins = m_ssh.logins();
    EXPECT_EQ(logins.count("gpu-box"), logins.size());
    launch();
    dropFile(project);
    ASSERT_TRUE(eventually([&] { return settings().source.generator.name == "tone"; }));
    ASSERT_TRUE(runsOn(""));
    EXPECT_EQ(m_ssh.logins(), logins);

    choose("device", "host:gpu-box");
    ASSERT_TRUE(runsOn("gpu-box")) << banner();
    choose("device", "add-host");
    clickButton(find<QDialog>("host-dialog"), "Remove");
    EXPECT_TRUE(runsOn(""));
    EXPECT_FALSE(offers("host:gpu-box") || offers("host:gpu-box/0"));
}

TEST_F(WindowHosts, AHostThatFailsChangesNothing) {
    launch();
    awaitPicture();
    const Settings before = settings();
    addHost("-oProxyCommand=true");
    EXPECT_TRUE(find<QDialog>("host-dialog").isVisible());
    EXPECT_TRUE(m_ssh.logins().isEmpty());
    delete &find<QDialog>("host-dialog");

    addHost("gpu-box", path("missing").toStdString());
    EXPECT_TRUE(eventually([&] { return banner().find("could not be run on gpu-box") != std::string::npos; }));
    EXPECT_TRUE(settings() == before);
    EXPECT_FALSE(offers("host:gpu-box"));
}

} // namespace
} // namespace fftx
