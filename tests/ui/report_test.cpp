#include "core/analysis/revisions.h"
#include "core/base/files.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"
#include "core/tree/hand_edit_text.h"
#include "tests/driver/window_driver.h"
#include "tests/support/loan_book.h"
#include "tests/support/shaping.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/drawing/report/report.h"

#include <QCheckBox>
#include <QCryptographicHash>
#include <QPlainTextEdit>

namespace coppice::test {

/// Keeps a sheet's cells as texts and numbers.
class KeptSheet : public SheetWriter {
public:
    explicit KeptSheet(const Sheet& sheet) : headings(sheet.headings) { sheet.fill(*this); }

    void text(std::string_view value) override { row_ << fromUtf8(value); }
    void number(double value, std::string_view /*format*/) override { row_ << value; }
    void date(double seconds) override { row_ << seconds; }
    void endRow() override { rows << std::exchange(row_, {}); }
    QVariantList column(const QString& heading) const {
        QVariantList cells;
        for (const QVariantList& row : rows)
            cells << row.value(headings.indexOf(heading));
        return cells;
    }

    QStringList headings;
    QList<QVariantList> rows;

private:
    QVariantList row_;
};

class ReportTest : public QObject {
    Q_OBJECT

    TablePtr opened(const QString& name, const QByteArray& text, const Table* like = nullptr) const {
        writeAtomically(folder_.filePath(name), text);
        return openTable(folder_.filePath(name), {}, unwatched(), {.like = like});
    }
    static QString hashOf(const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    }
    static ReportDocument composed(const ChartInput& input, ReportFormat format, const ReportChoices& choices = {}) {
        return composeReport(input, Theme::light(), {.choices = choices}, format, unwatched());
    }
    static ReportChoices only(const QString& section) {
        ReportChoices choices{{}, {}, reportSectionKeys()};
        choices.leftOut.removeAll(section);
        return choices;
    }
    static Sheet sheetNamed(const std::vector<Sheet>& sheets, const QString& name) {
        const auto found = std::ranges::find(sheets, name, &Sheet::name);
        if (found == sheets.end())
            qFatal("There is no sheet named %s", qPrintable(name));
        return *found;
    }
    static QByteArray driftedBook() { return loanBook(500, 3).replace(",A,", ",E,").replace(",B,", ",E,"); }

    QTemporaryDir folder_;
    /// It has every section.
    ChartInput full_;

private Q_SLOTS:
    void noRowIsSplitAcrossPages() {
        ReportDocument report("Title", "Subtitle", Theme::light(), ReportFormat::Pdf);
        std::vector<std::vector<Grid::Cell>> rows;
        rows.reserve(120);
        for (int row = 0; row < 120; ++row)
            rows.push_back(
                {{QStringLiteral("first %1.\n%2last %1.").arg(row).arg(QString("more\n").repeated(row % 5))}, {"x"}});
        report.addGrid(Grid::of({{"Text", {}, true}, {"Figure"}}, rows));
        const QStringList pages = report.pageTexts();
        QVERIFY(pages.size() > 5);
        for (const QString& page : pages)
            for (int row = 0; row < 120; ++row)
                QCOMPARE(page.contains(QStringLiteral("first %1.").arg(row)),
                         page.contains(QStringLiteral("last %1.").arg(row)));
    }

    void initTestCase() {
        const TablePtr table =
            prepared(opened("book.csv", loanBook(2000, 1)),
                     {{Step::Kind::Filter, {}, "status in ('Fully Paid', 'Charged Off')"}}, Fit::Exact, unwatched());
        Settings settings = settingsFor("status");
        settings.features = QStringList{"loan", "grade", "income"};
        settings.folds = 2;
        AnalysisPtr analysis = analysed(table, setUpOf(settings, {"tree", "logistic"}));
        analysis = withLabels(*analysis, std::vector<NodeLabel>{{.id = 1, .decision = "Refer"}}, unwatched());
        analysis = withNewData(*analysis, *opened("may.csv", loanBook(500, 2), table.get()), unwatched());
        analysis = withNewData(*analysis, *opened("june.csv", driftedBook(), table.get()), unwatched());
        full_ = {.analysis = analysis, .cutoff = 0.25};
        full_.validating.choices.by = "issued";
    }

    void itSaysWhenAndByWhomAndFromWhat() {
        const QString before = QDate::currentDate().toString(Qt::ISODate);
        const QStringList pages =
            composed(full_, ReportFormat::Pdf, {"A. <b>Person</b>", "For the\ncommittee & board", {}}).pageTexts();
        QVERIFY(pages.front().contains(before) || pages.front().contains(QDate::currentDate().toString(Qt::ISODate)));
        VERIFY_CONTAINS(pages.front(), "by A. <b>Person</b>, with Coppice " + QCoreApplication::applicationVersion());
        VERIFY_CONTAINS(pages.front(), "For the\ncommittee & board\n");
        VERIFY_CONTAINS(pages.front(), "Validation findings (Red: ");
        QCOMPARE(pages.front().count(QChar::ObjectReplacementCharacter), 2);
        for (const QByteArray& file : {loanBook(2000, 1), loanBook(500, 2), driftedBook()})
            VERIFY_CONTAINS(pages.join(QString()), hashOf(file) + '\n' + countText(file.size()));
    }

    void eachStepHasTheRowsThatItLost() {
        const TablePtr source = tableOf("x,w,y\n1,1,a\n2,1,b\n3,0,a\n4,1,\n5,0,\n6,1,b\n7,1,a\n8,1,b\n9,1,a\n10,1,b\n");
        const Recipe recipe = {
            {Step::Kind::Derive, "d", "2 * x"}, {Step::Kind::Filter, {}, "x < 10"}, {Step::Kind::Filter, {}, "d < 13"}};
        const TablePtr table = prepared(source, recipe, Fit::Exact, unwatched());
        Settings settings = fullyGrown(*table, "y");
        settings.weights.column = "w";
        const KeptSheet steps(sheetNamed(composed({analysed(table, settings)}, ReportFormat::Xlsx).sheets(), "Recipe"));
        QCOMPARE(steps.column("Rows lost"), QVariantList({"", 0, 1, 3, 2, 1}));
        QCOMPARE(steps.column("Rows left"), QVariantList({10, 10, 9, 6, 4, 3}));
    }

    void pagesCutNoEditAndNoComment() {
        Random random(2);
        QByteArray text = "a,y\n";
        for (int row = 0; row < 60; ++row)
            text += (row % 7 ? QByteArray::number(row) : "") + (random.below(2) ? ",p\n" : ",q\n");
        AnalysisPtr analysis = shapedByHand(analysed(tableOf(text), settingsFor("y")));
        for (int count = 0; count < 220; ++count)
            analysis = withLabels(*analysis, std::vector<NodeLabel>{{count % 4 + 1, "Name " + QString::number(count)}},
                                  unwatched());
        const QString comments = QString("word ").repeated(500) + "end";
        const QStringList pages = composed({analysis}, ReportFormat::Pdf, {{}, comments, {}}).pageTexts();
        QVERIFY(pages[1].startsWith("Comments\n" + comments));
        QVERIFY(treeOf(analysis).edits.size() > 220);
        for (const QString all = pages.join(QString()); const HandEdit& edit : treeOf(analysis).edits)
            QVERIFY2(all.contains(handEditText(edit)), qPrintable(handEditText(edit)));
    }

    void eachSectionStandsAlone() {
        const QMap<QString, QString> marks = {{"summary", "In training, the rate of status"},
                                              {"results", "Results (june.csv)"},
                                              {"findings", "Validation findings: Decision tree"},
                                              {"decisions", "Cut-off: Decision tree"},
                                              {"tree", "95% range"},
                                              {"edits", "the decision “Refer”"},
                                              {"scorecard", "Starting points"},
                                              {"importance", "the sheet Importance"},
                                              {"calibration", "Calibration (holdout)"},
                                              {"groups", "By issued (holdout)"},
                                              {"stability", "Stability (june.csv)"},
                                              {"folds", "Fold 2"},
                                              {"source", "Rows lost"},
                                              {"columns", "Distinct"},
                                              {"settings", "coppice train book.csv"}};
        for (const ReportSection& section : reportSections()) {
            // The study has no values for its decisions.
            QVERIFY2(section.isOffered(full_) == (QString(section.key) != "strategy"), section.key);
            if (!section.isOffered(full_))
                continue;
            QVERIFY2(marks.contains(section.key), section.key);
            QString text = composed(full_, ReportFormat::Pdf, only(section.key)).pageTexts().join(QString());
            // Importance is a picture alone on the pages, and has words only in the workbook.
            QVERIFY(QString(section.key) != "importance" || text.count(QChar::ObjectReplacementCharacter) == 1);
            for (const Sheet& sheet : composed(full_, ReportFormat::Xlsx, only(section.key)).sheets())
                text += "the sheet " + sheet.name + '\n';
            const QString leftOut = text.section("Sections left out: ", 1).section('\n', 0, 0);
            QCOMPARE(leftOut.count(';'), marks.size() - 2);
            QVERIFY(!leftOut.contains(section.title));
            for (const auto& [key, mark] : marks.asKeyValueRange())
                QVERIFY2(text.contains(mark) == (key == section.key), qPrintable(key + " in " + section.key));
        }
    }

    void theWorkbookHasNumbersInFull() {
        const std::vector<Sheet> sheets = composed(full_, ReportFormat::Xlsx).sheets();
        const KeptSheet results(sheetNamed(sheets, "Results"));
        QCOMPARE(results.column("Sample"),
                 QVariantList({"holdout", "holdout", "may.csv", "may.csv", "june.csv", "june.csv"}));
        const Figures figures = full_.analysis->models.front().on(Role::NewData)->figures;
        QVERIFY(results.column("Accuracy ratio")[4].toDouble() == figures.accuracyRatio);
        QVERIFY(results.column("95% high")[4].toDouble() == figures.intervalHigh);
        QVERIFY(results.column("PSI")[0] == "" && results.column("PSI")[4].toDouble() > 0.25);
        QCOMPARE(KeptSheet(sheetNamed(sheets, "Cut-off")).column("Share"), QVariantList{QVariant(0.25)});
        QCOMPARE(KeptSheet(sheetNamed(sheets, "Decisions")).column("decision").front(), "Refer");
        QCOMPARE(KeptSheet(sheetNamed(sheets, "Source")).column("SHA-256").back(), hashOf(driftedBook()));
        static const QRegularExpression figure(R"(\A[<>+−-]? ?[\d,.]+%?( to [-\d.]+)?\z)");
        for (const Sheet& sheet : sheets) {
            const KeptSheet kept(sheet);
            QCOMPARE(kept.rows.size(), sheet.rowCount);
            for (const QString& heading : sheet.headings)
                for (const QVariant& cell : kept.column(heading))
                    QVERIFY2(heading == "Band" || heading == "Bin" || cell.typeId() == QMetaType::Double ||
                                 !cell.toString().contains(figure),
                             qPrintable(sheet.name + ", " + heading + ": " + cell.toString()));
        }
    }

    void theDialogsChoicesAreUsedAndSaved() {
        const WindowDriver driver;
        driver.openLoans();
        const auto openReport = [&] {
            driver.press(Qt::Key_E, Qt::ControlModifier);
            driver.choose("exportSubject", "Report or slide deck");
        };
        const auto saveAs = [&](const QString& name) {
            driver.type(driver.find("exportPath"), driver.path(name));
            driver.click("exportSave");
            return readFile(driver.path(name));
        };
        driver.press(Qt::Key_S, Qt::ControlModifier);
        driver.enter(driver.path("kept.coppice"));
        openReport();
        QVERIFY(!driver.find("reportSection-stability")->isVisible());
        driver.type(driver.find("reportAuthor"), "A. Person");
        driver.type(driver.find("reportComments"), "Second draft");
        driver.press(driver.find("reportSection-calibration"), Qt::Key_Space);
        const QString html = saveAs("report.html");
        QVERIFY(html.contains("by A. Person") && html.contains("Second draft") && !html.contains("Jeffreys p"));
        VERIFY_CONTAINS(html, "Sections left out: Calibration.");
        QVERIFY(driver.document().isModified());
        driver.press(Qt::Key_S, Qt::ControlModifier);
        driver.drop(driver.write("other.csv", "x,y\n1,a\n2,b\n"));

        driver.drop(driver.path("kept.coppice"));
        openReport();
        QCOMPARE(driver.text("reportAuthor"), "A. Person");
        QCOMPARE(driver.find<QPlainTextEdit>("reportComments")->toPlainText(), "Second draft");
        QVERIFY(!driver.find<QCheckBox>("reportSection-calibration")->isChecked());
        const QImage page = driver.find<QLabel>("picturePreview")->pixmap().toImage();
        driver.choose("exportFormat", "XLSX");
        QVERIFY(driver.find<QLabel>("picturePreview")->pixmap().toImage() != page);
        QVERIFY(saveAs("report.xlsx").contains("xl/worksheets/sheet9.xml"));
    }
};

const Register<ReportTest> reportSuite(__FILE__);

} // namespace coppice::test

#include "report_test.moc"
