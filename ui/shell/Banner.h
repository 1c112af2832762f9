#pragma once

#include "state/Notices.h"

#include <QWidget>

namespace fftx {

/// Errors and warnings above the page, each with its remedies. It takes no room while there are none.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(Notices& notices);

private:
    void rebuild();
    void showRows(const std::map<Topic, Notice>& notices);
    QWidget* makeRow(Topic topic, const Notice& notice);

    Notices& m_notices;
    bool m_isRebuilding = false;
};

} // namespace fftx
