#include "Browser.h"

#include <QJsonDocument>
#include <QUrl>

#include <stdexcept>

namespace fftx {

Browser::Browser(const QString& file) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"})
        variables.insert(name, m_profile.path());
    variables.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    variables.insert("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    m_process.setProcessEnvironment(variables);
    // The protocol is on descriptors 3 and 4. The sandbox does not start for root, or in most containers.
    m_process.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 </dev/null >&2)", "sh", "--headless",
                           "--remote-debugging-pipe", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                           "--no-first-run", "--disable-background-networking", "--disable-component-update",
                           "--disable-extensions", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                           "--window-size=1280,800", "--user-data-dir=" + m_profile.path(), "about:blank"});
    const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).value("sessionId").toString();
    for (const char* method : {"Network.enable", "Log.enable", "Runtime.enable", "Page.enable"})
        call(method);
    m_isLoaded = false;
    call("Page.navigate", {{"url", QUrl::fromLocalFile(file).toString()}});
    while (!m_isLoaded)
        nextMessage();
}

Browser::~Browser() {
    // It ends when its pipe does.
    m_process.closeWriteChannel();
    if (!m_process.waitForFinished(10'000)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

QJsonObject Browser::nextMessage() {
    while (!m_unread.contains('\0')) {
        if (m_process.bytesAvailable() == 0 && !m_process.waitForReadyRead(60'000))
            throw std::runtime_error("Chromium does not answer. See scripts/test-packages.txt. " +
                                     m_process.readAllStandardError().right(1000).toStdString());
        m_unread += m_process.readAllStandardOutput();
    }
    const QByteArray text = m_unread.left(m_unread.indexOf('\0'));
    m_unread.remove(0, text.size() + 1);
    const QJsonDocument message = QJsonDocument::fromJson(text);
    const QString method = message["method"].toString();
    const QString address = message["params"]["request"]["url"].toString();
    if (method == "Network.requestWillBeSent" && !address.startsWith("data:"))
        requests.append(address);
    if (method == "Log.entryAdded" || method == "Runtime.exceptionThrown" || method == "Page.javascriptDialogOpening")
        complaints.append(QString::fromUtf8(text));
    m_isLoaded = m_isLoaded || method == "Page.loadEventFired";
    return message.object();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject request{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        request["sessionId"] = m_session;
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact).append('\0'));
    QJsonObject reply = nextMessage();
    while (reply.value("id") != m_lastId)
        reply = nextMessage();
    if (reply.contains("error") || reply.value("result").toObject().contains("exceptionDetails"))
        throw std::runtime_error(method.toStdString() + ": " + QJsonDocument(reply).toJson().toStdString());
    return reply.value("result").toObject();
}

QJsonValue Browser::evaluate(const QString& expression) {
    return call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}})
        .value("result")
        .toObject()
        .value("value");
}

void Browser::press(const QString& key, int keyCode) {
    for (const char* type : {"rawKeyDown", "keyUp"})
        call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", keyCode}});
}

void Browser::click(const QString& selector, double share) {
    const QJsonObject box =
        evaluate(QString("document.querySelector('%1').getBoundingClientRect().toJSON()").arg(selector)).toObject();
    for (const char* type : {"mousePressed", "mouseReleased"})
        call("Input.dispatchMouseEvent", {{"type", type},
                                          {"button", "left"},
                                          {"clickCount", 1},
                                          {"x", box["x"].toDouble() + share * box["width"].toDouble()},
                                          {"y", box["y"].toDouble() + box["height"].toDouble() / 2}});
}

} // namespace fftx
