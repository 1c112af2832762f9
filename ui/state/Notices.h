#pragma once

#include <QObject>

#include <functional>
#include <map>
#include <vector>

namespace fftx {

enum class Severity { Note, Warning, Error };

struct Remedy {
    QString label;
    std::function<void()> apply;

    bool operator==(const Remedy& other) const { return label == other.label; }
};

struct Notice {
    Severity severity = Severity::Error;
    /// Plain text: what happened, and what to try.
    QString text;
    std::vector<Remedy> remedies;

    bool operator==(const Notice&) const = default;
};

/// Each topic has at most one notice, so that one cause never piles up messages. Earlier topics are shown first.
enum class Topic { Run, Action, Live, PinFailure, Pin, Filter, Data, Recovery };

/// What the banner shows.
class Notices : public QObject {
    Q_OBJECT

public:
    /// Flags that the text advises become the names of their controls.
    /// A notice about the data that the user has dismissed stays away until its text changes.
    void post(Topic topic, Notice notice);
    void clear(Topic topic);
    void dismiss(Topic topic);
    const std::map<Topic, Notice>& current() const { return m_current; }

    /// A passing word for the status line: "Saved spectrum.npy".
    void announce(const QString& text) { emit announced(text); }

signals:
    void changed();
    void announced(const QString& text);

private:
    std::map<Topic, Notice> m_current;
    std::map<Topic, QString> m_dismissed;
};

} // namespace fftx
