#pragma once

#include <QPushButton>

namespace fftx {

/// A button whose menu ticks any number of entries, but at least one.
class TickButton : public QPushButton {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        /// What ticked() reports for it.
        std::string value;
        bool isTicked = false;
    };

    explicit TickButton(QWidget* parent = nullptr);

    void setEntries(std::vector<Entry> entries);

signals:
    void ticked(const std::vector<std::string>& values);

private:
    void fillMenu();

    std::vector<Entry> m_entries;
};

} // namespace fftx
