#include "core/base/files.h"
#include "tests/support/card_book.h"
#include "tests/support/packed_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QProcess>
#include <QTemporaryDir>

namespace coppice::test {

class PictureFlagsTest : public QObject {
    Q_OBJECT

    /// The exit status, then what went to standard error.
    QString run(const QString& words) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start(QCoreApplication::applicationDirPath() + "/coppice", QProcess::splitCommand(words));
        process.waitForFinished(-1);
        return QString::number(process.exitCode()) + ' ' + process.readAllStandardError();
    }
    QString file(const QString& name) const { return readFile(folder_.filePath(name)); }

    QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        writeAtomically(folder_.filePath("loans.csv"), sampleText("synthetic-loans"));
        QVERIFY(run(R"(train loans.csv --target Defaulted --label "debt ratio=Debt = burden" --label Yes=Defaults )"
                    "--save p.coppice")
                    .startsWith('0'));
    }

    void labelsAreSavedAndReachOnlyPictures() {
        run("export p.coppice tree --page slide --output t.svg");
        VERIFY_CONTAINS(file("t.svg"), "Decision tree for Defaults");
        VERIFY_CONTAINS(file("t.svg"), "burden");
        run("export p.coppice sql --output t.sql");
        QVERIFY(file("t.sql").contains("Debt ratio") && !file("t.sql").contains("burden"));
    }

    void slidesTakeATemplateAndRefuseAPage() {
        writeAtomically(folder_.filePath("t.potx"), zipOfListing(readFile(COPPICE_FIXTURES "/dark-template.txt")));
        QCOMPARE(run("export p.coppice report --template t.potx --sections cap --output r.pptx"), "0 ");
        const QString deck = file("r.pptx");
        QVERIFY(deck.contains("ppt/layout.xml") && deck.contains("slide2.xml") && !deck.contains("slide3.xml"));
        VERIFY_CONTAINS(run("export p.coppice tree --page a4 --output t.pptx"), "Leave out --page");
        VERIFY_CONTAINS(run("export p.coppice tree --template loans.csv --output t.pptx"), "is not a PowerPoint file");
        VERIFY_CONTAINS(run("export p.coppice tree --template r.pptx --output r.pptx"), "would be overwritten");
    }

    void flagsChooseWhatTheReportHolds() {
        QCOMPARE(run(R"(export p.coppice report --author "A. Person" --comments Draft --sections source,Edits )"
                     "--sections settings --without edits --output r.html"),
                 "0 ");
        const QString html = file("r.html");
        QVERIFY(html.contains("by A. Person") && html.contains(">Draft<") && html.contains("<h2>Settings"));
        QVERIFY(html.contains("SHA-256") && !html.contains("<h2>Hand edits") && !html.contains("<svg"));
        QCOMPARE(run("export p.coppice report --output r.xlsx"), "0 ");
        QVERIFY(file("r.xlsx").startsWith("PK"));
        const QString refusal = run("export p.coppice report --without fundings --output r.html");
        QVERIFY2(refusal.startsWith('2') && refusal.contains("findings"), qPrintable(refusal));
    }

    void chartsOfValidationTakeASampleAndAFeature() {
        writeAtomically(folder_.filePath("cards.csv"), cardPart(0, 4));
        writeAtomically(folder_.filePath("one.csv"), cardPart(4));
        writeAtomically(folder_.filePath("two.csv"), driftedCardPart(5));
        run("train cards.csv --target Defaulted --features Income,Housing,Grade --save c.coppice");
        VERIFY_CONTAINS(run("export c.coppice stability --output v.svg"), "There is no new table");
        run("evaluate c.coppice one.csv --save c.coppice");
        run("evaluate c.coppice two.csv --save c.coppice");
        for (const auto& [words, shown] : {std::pair("distribution", ">Income in two.csv, against training<"),
                                           {"distribution --sample one.csv --feature housing", ">Housing in one.csv,"},
                                           {"calibration", "Decision tree, one.csv: 900 rows"},
                                           {"calibration --sample holdout", "Decision tree, holdout: 1,080 rows"},
                                           {"periods --by Applied --period month", ">2024-03<"},
                                           {"history", ">No outcomes yet<"}}) {
            QCOMPARE(run(QString("export c.coppice %1 --page slide --output v.svg").arg(words)), "0 ");
            VERIFY_CONTAINS(file("v.svg"), shown);
        }
        VERIFY_CONTAINS(run("export c.coppice calibration --sample two.csv --output v.svg"),
                        "no such chart of “two.csv”");
        VERIFY_CONTAINS(run("export c.coppice distribution --feature Age --output v.svg"),
                        "“Age” is not one of the features");
    }

    void pagesHaveTheirSizes() {
        for (const auto& [page, box] : {std::pair("slide", "960.000000 540"),
                                        {"a4", "595.000000 842"},
                                        {"a4-landscape", "842.000000 595"},
                                        {"letter", "612.000000 792"},
                                        {"25.4x12.7", "720.000000 360"}}) {
            QCOMPARE(run(QString("export p.coppice cap --output c.pdf --page ") + page), "0 ");
            QVERIFY2(readFile(folder_.filePath("c.pdf")).contains(QByteArray("/MediaBox [0 0 ") + box), page);
        }
    }

    void flagsOverrideAStyleFile() {
        writeAtomically(
            folder_.filePath("s.json"),
            QByteArray(R"({"rows_word": "loans", "captions": {"cap": {"title": "Ours", "subtitle": "Old"}}})"));
        run("export p.coppice cap --style s.json --subtitle New --output c.svg");
        for (const char* part : {">Ours<", ">New<", "Share of loans taken"})
            QVERIFY2(file("c.svg").contains(part), part);
    }

    void smallTextGetsANote() {
        VERIFY_CONTAINS(run("export p.coppice tree --page 8x8 --layout down --output t.pdf"), "Use --leaves");
    }

    void mistakesAreNamed() {
        for (const auto& [flags, cause] : {std::pair("tree --page a9", "is not a page"),
                                           {"tree --label Agee=Years", "Did you mean “Age”"},
                                           {"tree --label Age", "takes COLUMN=TEXT"},
                                           {"tree --style loans.csv", "is not a Coppice style"},
                                           {"tree --more-pages", "needs --page"},
                                           {"cap --page a4 --width 90 --height 90", "only one of"},
                                           {"fit", "a target that is a number"},
                                           {"classes", "three or more classes"}}) {
            const QString outcome = run(QString("export p.coppice --output x.png ") + flags);
            QVERIFY2(!outcome.startsWith('0') && outcome.contains(cause), qPrintable(outcome));
        }
    }
};

const Register<PictureFlagsTest> pictureFlagsTest(__FILE__);

} // namespace coppice::test

#include "picture_flags_test.moc"
