#pragma once

#include <QDialog>
#include <QUrl>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace fftx {

/// The manual's pages, which are built into the program, beside a list of them that can be searched.
class ManualViewer : public QDialog {
    Q_OBJECT

public:
    explicit ManualViewer(QWidget* parent);

    /// As the README would link to it: "docs/window.md#keys".
    void showPage(const QString& link);

private:
    void listPages();
    void follow(const QUrl& link);
    void dressPage();
    void search();

    QLineEdit* m_search;
    QListWidget* m_pages;
    QTextBrowser* m_text;
    QUrl m_page;
};

} // namespace fftx
