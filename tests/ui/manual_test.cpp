#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTextBlock>
#include <QTextBrowser>

namespace coppice::test {

class ManualTest : public QObject {
    Q_OBJECT

    static QList<QTextCharFormat> formatsIn(const QTextBrowser& browser) {
        QList<QTextCharFormat> formats;
        for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next())
            for (auto piece = block.begin(); !piece.atEnd(); ++piece)
                formats << piece.fragment().charFormat();
        return formats;
    }

private Q_SLOTS:
    void theSearchGoesThroughAllPagesAndBackReturns() {
        const WindowDriver driver;
        driver.press(Qt::Key_F1);
        const auto* browser = driver.find<QTextBrowser>("manualPage");
        QCOMPARE(browser->source().fileName(), "README.md");
        driver.type(driver.find("manualSearch"), "bigquery");
        driver.press(driver.find("manualSearch"), Qt::Key_Return);
        QCOMPARE(browser->textCursor().selectedText().toLower(), "bigquery");
        QVERIFY(browser->source().fileName() != "README.md");
        driver.click("manualBack");
        QCOMPARE(browser->source().fileName(), "README.md");
        driver.type(driver.find("manualSearch"), "PSI");
        driver.press(driver.find("manualSearch"), Qt::Key_Return);
        QCOMPARE(browser->source().fileName(), "validating.md");
    }

    void everyPageIsReachedAndEveryLinkAndPictureIsThere() {
        const WindowDriver driver;
        driver.press(Qt::Key_F1);
        auto* browser = driver.find<QTextBrowser>("manualPage");
        QStringList links = {"README.md"};
        QStringList places;
        for (const QString& page : QDir(":/docs").entryList({"*.md"})) {
            browser->setSource(QUrl("qrc:/docs/" + page));
            places << page;
            for (const QTextCharFormat& format : formatsIn(*browser)) {
                for (const QString& name : format.anchorNames())
                    places << page + '#' + name;
                if (const QString link = format.anchorHref(); !link.isEmpty() && !link.contains("://"))
                    links << (link.startsWith('#') ? page + link : link);
                const QString picture = format.toImageFormat().name();
                QVERIFY2(!format.isImageFormat() || QFile::exists(":/docs/" + picture), qPrintable(picture));
            }
        }
        for (const QString& link : std::as_const(links))
            QVERIFY2(places.contains(link), qPrintable(link));
        for (const QString& page : QDir(":/docs").entryList({"*.md"}))
            QVERIFY2(links.contains(page), qPrintable(page));
    }
};

const Register<ManualTest> manualTest(__FILE__);

} // namespace coppice::test

#include "manual_test.moc"
