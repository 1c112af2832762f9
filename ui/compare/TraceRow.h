#pragma once

#include <QWidget>

#include <functional>

class QLineEdit;
class QToolButton;

namespace fftx {

/// One line of the list of traces: colour, name, and for a pin its visibility and a button that removes it.
class TraceRow : public QWidget {
public:
    struct Look {
        /// The user's own; may be empty.
        QString name;
        QString automaticName;
        QString tip;
        int colour = 0;
        bool isVisible = true;
        bool hasFailed = false;
    };

    /// The last two are empty for the current result.
    struct Actions {
        std::function<void(const QString&)> rename;
        std::function<void(int)> setColour;
        std::function<void(bool)> setVisible;
        std::function<void()> remove;
    };

    explicit TraceRow(Actions actions, QWidget* parent = nullptr);

    void setLook(const Look& look);
    /// In the order of the Tab key.
    QWidgetList controls() const;

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void chooseColour();
    void colourName();

    Actions m_actions;
    Look m_look;
    QToolButton* m_swatch = nullptr;
    QLineEdit* m_name;
    QToolButton* m_eye = nullptr;
    QToolButton* m_remove = nullptr;
};

} // namespace fftx
