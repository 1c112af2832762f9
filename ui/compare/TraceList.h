#pragma once

#include "state/Workspace.h"

#include <QWidget>

class QPushButton;
class QVBoxLayout;

namespace fftx {

class ChoiceBox;
class TraceRow;

/// The current result and each pin, a line each. Files that are dropped on it are overlaid.
class TraceList : public QWidget {
public:
    explicit TraceList(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    TraceRow* makeRow(int id);
    void matchRowsToPins();
    void refresh();
    void colourLink();
    void setTargeted(bool isTargeted);

    Workspace& m_workspace;
    QVBoxLayout* m_lines;
    TraceRow* m_current;
    /// By the pins' ids, which rise along the list.
    std::map<int, TraceRow*> m_rows;
    QPushButton* m_add;
    ChoiceBox* m_compare;
    bool m_isTargeted = false;
};

} // namespace fftx
