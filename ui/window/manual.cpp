#include "ui/window/manual.h"

#include "ui/widgets/controls.h"
#include "ui/window/translations.h"

#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolTip>

namespace coppice {
namespace {

constexpr auto firstManualPage = "README.md";
constexpr int manualMargin = 28;

/// Qt lays Markdown out tightly, with pictures at their own size and no anchors at the headings.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() { connect(this, &QTextBrowser::sourceChanged, this, &ManualBrowser::dressPage); }

    QVariant loadResource(int type, const QUrl& name) override {
        QVariant found = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return found;
        QImage image = QImage::fromData(found.toByteArray());
        const double width = std::min(image.width(), this->width() - 3 * manualMargin);
        image = image.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }

private:
    void dressPage(const QUrl& page) {
        document()->setDocumentMargin(manualMargin);
        QTextCursor all(document());
        all.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            dress(block);
        for (QTextFrame* frame : document()->rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame))
                dress(*table);
        all.endEditBlock();
        if (page.hasFragment())
            scrollToAnchor(page.fragment());
    }

    static void dress(const QTextBlock& block) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setNonBreakableLines(false);
            format.setBackground(currentTheme().grid);
        } else if (!cursor.currentTable()) {
            format.setTopMargin(format.headingLevel() > 1 ? 22 : 8);
            format.setBottomMargin(8);
        }
        cursor.setBlockFormat(format);
        if (format.headingLevel() == 0)
            return;
        static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({block.text().toLower().remove(punctuation).replace(' ', '-')});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }

    static void dress(QTextTable& table) {
        QTextTableFormat format = table.format();
        format.setCellPadding(5);
        format.setCellSpacing(0);
        format.setBorder(0);
        table.setFormat(format);
        for (int row = 0; row < table.rows(); ++row) {
            for (int column = 0; column < table.columns(); ++column) {
                QTextTableCell cell = table.cellAt(row, column);
                QTextTableCellFormat ruled = cell.format().toTableCellFormat();
                ruled.setBottomBorder(1);
                ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                ruled.setBottomBorderBrush(currentTheme().border);
                cell.setFormat(ruled);
            }
        }
    }
};

QString markdownOf(const QDir& folder, const QString& page) {
    QFile file(folder.filePath(page));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As the first page lists them at its end, so that the jobs come before the reference.
QStringList pagesInOrder(const QDir& folder) {
    const QString first = markdownOf(folder, firstManualPage);
    QStringList pages = folder.entryList({"*.md"}, QDir::Files, QDir::Name);
    std::ranges::stable_sort(pages, {}, [&](const QString& page) { return first.lastIndexOf('(' + page + ')'); });
    return pages;
}

} // namespace

void Manual::showFor(QWidget* window) {
    auto* manual = window->findChild<Manual*>();
    if (!manual)
        manual = new Manual(window);
    manual->show();
    manual->raise();
}

Manual::Manual(QWidget* parent)
    : QDialog(parent), folder_(Translations::manualFolder()), browser_(new ManualBrowser), search_(new QLineEdit) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Coppice manual"));
    resize(QSize(900, 760).boundedTo(screen()->availableSize() - QSize(40, 60)));
    browser_->setObjectName("manualPage");
    browser_->setAccessibleName(windowTitle());
    browser_->setFrameShape(QFrame::NoFrame);
    browser_->setOpenExternalLinks(true);
    search_->setObjectName("manualSearch");
    search_->setAccessibleName(tr("Search the manual"));
    search_->setPlaceholderText(search_->accessibleName());
    search_->setFixedWidth(240);
    QPushButton* back = makeFlatButton(tr("Back"), "manualBack");
    QPushButton* home = makeFlatButton(tr("First page"), "manualHome");
    for (QPushButton* button : {back, home})
        button->setAutoDefault(false);
    QHBoxLayout* bar = makeRow({back, home, nullptr, search_});
    bar->setContentsMargins(10, 8, 10, 8);
    QVBoxLayout* column = makeColumn(this, 0, 0, {browser_});
    column->insertLayout(0, bar);
    column->activate();

    connect(browser_, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(back, &QPushButton::clicked, browser_, &QTextBrowser::backward);
    connect(home, &QPushButton::clicked, browser_, &QTextBrowser::home);
    connect(search_, &QLineEdit::returnPressed, this, &Manual::findNext);
    openPage(firstManualPage);
    browser_->setFocus();
}

void Manual::openPage(const QString& name) {
    const QString path = folder_ + '/' + name;
    browser_->setSource(path.startsWith(':') ? QUrl("qrc" + path) : QUrl::fromLocalFile(path));
}

void Manual::findNext() {
    const QString words = search_->text().simplified();
    // An abbreviation, such as PSI, is not looked for within other words.
    const QTextDocument::FindFlags how = words == words.toUpper()
                                             ? QTextDocument::FindCaseSensitively | QTextDocument::FindWholeWords
                                             : QTextDocument::FindFlags();
    if (words.isEmpty() || browser_->find(words, how))
        return;
    const QDir folder(folder_);
    const QStringList pages = pagesInOrder(folder);
    const qsizetype current = pages.indexOf(browser_->source().fileName());
    for (qsizetype step = 1; step <= pages.size(); ++step) {
        const QString& page = pages[(current + step) % pages.size()];
        QTextDocument text;
        text.setMarkdown(markdownOf(folder, page));
        if (text.find(words, 0, how).isNull())
            continue;
        openPage(page);
        browser_->moveCursor(QTextCursor::Start);
        browser_->find(words, how);
        return;
    }
    QToolTip::showText(search_->mapToGlobal(search_->rect().bottomLeft()), tr("No page has these words."), search_);
}

} // namespace coppice
