#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace fftx {

/// Headless Chromium on one local file, driven through a pipe. It opens no port, and can look up no host.
class Browser {
public:
    /// Returns once the page has loaded. Every method throws if Chromium fails or takes a minute.
    explicit Browser(const QString& file);
    ~Browser();

    /// A method of the DevTools protocol.
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    /// The value of a JavaScript expression, or of its promise.
    QJsonValue evaluate(const QString& expression);

    /// As a user does them. `share` is how far across the element the mouse is.
    void press(const QString& key, int keyCode);
    void click(const QString& selector, double share = 0.5);

    /// What the page asked for, other than data: addresses, and what it or the browser complained of.
    QStringList requests;
    QStringList complaints;

private:
    QJsonObject nextMessage();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_unread;
    QString m_session;
    int m_lastId = 0;
    bool m_isLoaded = false;
};

} // namespace fftx
