#include "shell/ManualViewer.h"

#include "theme/Icons.h"
#include "theme/Theme.h"

#include <QDesktopServices>
#include <QFile>
#include <QGridLayout>
#include <QImageReader>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace fftx {
namespace {

QUrl contentsPage() {
    return {"qrc:/manual/README.md"};
}

QString textOfPage(const QUrl& page) {
    QFile file(':' + page.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// What links call a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation("[^\\w -]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void fitImages(const QTextBlock& block, const QUrl& page, int width) {
    std::vector<std::pair<int, QTextImageFormat>> images;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        if (part.fragment().charFormat().isImageFormat())
            images.emplace_back(part.fragment().position(), part.fragment().charFormat().toImageFormat());
    }
    for (auto& [position, image] : images) {
        const QString path = ':' + page.resolved(QUrl(image.name())).path();
        image.setName(path);
        image.setWidth(std::min(width, QImageReader(path).size().width()));
        QTextCursor cursor(block);
        cursor.setPosition(position);
        cursor.setPosition(position + 1, QTextCursor::KeepAnchor);
        cursor.setCharFormat(image);
    }
}

} // namespace

ManualViewer::ManualViewer(QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_pages(new QListWidget), m_text(new QTextBrowser) {
    setObjectName("manual");
    setWindowTitle(tr("FFT Explorer manual"));
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->addAction(iconOf(Icon::Search), QLineEdit::LeadingPosition);
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setSpacing(2);
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(20);

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_search, 0, 0);
    layout->addWidget(m_pages, 1, 0);
    layout->addWidget(m_text, 0, 1, 2, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 4);
    resize((QSize(72, 44) * fontMetrics().height()).boundedTo(parent->size()));
    layout->activate();

    listPages();
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(m_page.resolved(link)); });
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item && item->data(Qt::UserRole).toUrl() != m_page) {
            follow(item->data(Qt::UserRole).toUrl());
            m_text->find(m_search->text());
        }
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualViewer::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { m_text->find(m_search->text()); });
}

void ManualViewer::listPages() {
    static const QRegularExpression link(R"(\]\(([\w./-]+\.md))");
    const QString readMe = textOfPage(contentsPage());
    QList<QUrl> pages;
    for (const QRegularExpressionMatch& match : link.globalMatch(readMe, readMe.indexOf("## Manual"))) {
        if (const QUrl page = contentsPage().resolved(QUrl(match.captured(1))); !pages.contains(page))
            pages.append(page);
    }
    for (const QUrl& page : pages)
        (new QListWidgetItem(textOfPage(page).section('\n', 0, 0).mid(2), m_pages))->setData(Qt::UserRole, page);
}

void ManualViewer::showPage(const QString& link) {
    show();
    raise();
    follow(contentsPage().resolved(QUrl(link)));
}

void ManualViewer::follow(const QUrl& link) {
    if (link.scheme() == "https")
        QDesktopServices::openUrl(link);
    const QString text = link.scheme() == "qrc" ? textOfPage(link) : QString();
    if (text.isEmpty())
        return;
    m_page = link.adjusted(QUrl::RemoveFragment);
    m_text->document()->setMarkdown(text, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                              QTextDocument::MarkdownNoHTML);
    dressPage();
    m_text->moveCursor(QTextCursor::Start);
    for (QTextBlock block = m_text->document()->begin(); block.isValid() && link.hasFragment(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment()) {
            // From below, so that the heading comes to rest at the top.
            m_text->moveCursor(QTextCursor::End);
            m_text->setTextCursor(QTextCursor(block));
        }
    }
    for (int row = 0; row < m_pages->count(); ++row) {
        if (m_pages->item(row)->data(Qt::UserRole).toUrl() == m_page)
            m_pages->setCurrentRow(row);
    }
}

void ManualViewer::dressPage() {
    QTextDocument& document = *m_text->document();
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        fitImages(block, m_page, m_text->viewport()->width() - 50);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 20 : 0);
            format.setBottomMargin(8);
        }
        if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(currentTheme().window);
            format.setNonBreakableLines(false);
        }
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderBrush(currentTheme().hairline());
            format.setCellPadding(5);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    }
    edit.endEditBlock();
}

void ManualViewer::search() {
    const QString words = m_search->text();
    QListWidgetItem* best = nullptr;
    qsizetype most = 0;
    for (int row = 0; row < m_pages->count(); ++row) {
        QListWidgetItem* item = m_pages->item(row);
        const qsizetype count = textOfPage(item->data(Qt::UserRole).toUrl()).count(words, Qt::CaseInsensitive);
        item->setHidden(count == 0);
        if (count > most)
            std::tie(best, most) = std::pair(item, count);
    }
    if (words.size() < 3 || !best)
        return;
    if (best->data(Qt::UserRole).toUrl() != m_page)
        follow(best->data(Qt::UserRole).toUrl());
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(words);
}

} // namespace fftx
