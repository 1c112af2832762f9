#include "state/Notices.h"

#include "documents/SettingWords.h"

namespace fftx {

void Notices::post(Topic topic, Notice notice) {
    notice.text = QString::fromStdString(withoutFlags(notice.text.toStdString()));
    const bool isShown = m_current.contains(topic) && m_current.at(topic) == notice;
    if (isShown || (topic != Topic::Action && m_dismissed[topic] == notice.text))
        return;
    m_current[topic] = std::move(notice);
    emit changed();
}

void Notices::clear(Topic topic) {
    if (topic == Topic::Run || topic == Topic::Live || topic == Topic::Filter || topic == Topic::PinFailure)
        m_dismissed.erase(topic);
    if (m_current.erase(topic) != 0)
        emit changed();
}

void Notices::dismiss(Topic topic) {
    const auto found = m_current.find(topic);
    if (found == m_current.end())
        return;
    m_dismissed[topic] = found->second.text;
    m_current.erase(found);
    emit changed();
}

} // namespace fftx
