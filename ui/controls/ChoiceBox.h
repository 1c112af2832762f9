#pragma once

#include <QComboBox>

namespace fftx {

struct Choice {
    QString text;
    /// The setting's text for this choice.
    std::string value;
    QString tip;
    /// Why it cannot be chosen; empty if it can.
    QString obstacle;

    bool operator==(const Choice&) const = default;
};

/// A drop-down list whose entries explain themselves, and whose width does not follow their texts.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    explicit ChoiceBox(QWidget* parent = nullptr);

    /// A `current` that is not among the choices, as a project or a command line can give, is listed as it is.
    void setChoices(std::vector<Choice> choices, const std::string& current);

signals:
    /// Only for the user's own choices.
    void chosen(const std::string& value);

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    std::vector<Choice> m_choices;
};

} // namespace fftx
