#pragma once

#include <QWidget>

class QAbstractButton;

namespace fftx {

/// A titled part of the side bar that folds away. While it is folded, its title line says what is set inside.
class FoldingSection : public QWidget {
    Q_OBJECT

public:
    FoldingSection(const QString& title, QWidget* content, QWidget* parent = nullptr);

    QString title() const;
    bool isOpen() const;
    void setOpen(bool isOpen);
    void setSummary(const QString& summary);

signals:
    void toggled(bool isOpen);

private:
    class Header;
    Header* m_header;
};

} // namespace fftx
