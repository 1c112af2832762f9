#pragma once

#include <QLineEdit>

namespace fftx {

/// A field for one or more numbers, which shows their unit after them.
class QuantityField : public QLineEdit {
public:
    void setUnit(const QString& unit);
    const QString& unit() const { return m_unit; }

    /// The text with each number in that unit, and bare: "1.2k, 3 kHz" gives "1200,3000". Other text stays as it is.
    QString bareText() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void makeRoom();

    QString m_unit;
};

} // namespace fftx
