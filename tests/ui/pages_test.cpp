#include "core/formats/project/presentation.h"
#include "core/strategy/best_decisions.h"
#include "tests/support/card_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/drawing/chart/curve_chart.h"
#include "ui/drawing/report/report.h"
#include "ui/output/exports.h"

#include <QGlyphRun>
#include <QTextLayout>

namespace coppice::test {

class PagesTest : public QObject {
    Q_OBJECT

    static ExportRequest slideOf(const AnalysisPtr& analysis, const QString& subject) {
        ExportRequest request;
        request.analysis = analysis;
        request.subject = &exportOf(subject);
        request.format = "svg";
        request.page = parsePage("slide");
        request.layout = TreeLayout::Auto;
        request.node = 1;
        return request;
    }
    static AnalysisPtr awkward(int classes, int rows = 400) {
        Random random(classes);
        return analysed(awkwardTable(random, rows, classes), settingsFor("y"));
    }
    static QByteArray pdfReport(const AnalysisPtr& analysis) {
        return composeReport({analysis}, Theme::light(), {}, ReportFormat::Pdf, unwatched()).render();
    }
    static qsizetype pagesOf(const QByteArray& pdf) { return pdf.count("/Type /Page\n"); }

private Q_SLOTS:
    void everyPictureFillsItsPageAndGreyHasNoColour() {
        Settings settings = settingsFor("Defaulted");
        QSet<QString> seen;
        Settings folded = cardSettings();
        folded.folds = 2;
        Strategy strategy;
        strategy.values = {{"Approve", "case when Defaulted = 'Yes' then -9000 else 1000 end"}, {"Decline", "0"}};
        strategy.champion = championFormula({"Decline", "Age < 30"}, "Approve");
        const AnalysisPtr decided =
            withBestDecisions(withStrategy(*analysed(loans(), settings), strategy), unwatched());
        for (const AnalysisPtr& analysis : {analysed(loans(), setUpOf(settings, {"tree"}, {{"Bureau score", true}})),
                                            analysed(loans(), setUpOf(settings, {"logistic"})), awkward(4), awkward(0),
                                            monitoredCards(folded), decided}) {
            for (const Export& subject : exports()) {
                ExportRequest request = slideOf(analysis, subject.key);
                request.validating.choices.by = "Housing";
                request.node = analysis->tree() ? std::min(1, analysis->tree()->size() - 1) : 0;
                if (!subject.picture || !subject.applies(request))
                    continue;
                seen << subject.key;
                request.style.palette = Palette::Grey;
                request.style.mainColour = "#ff0000";
                request.cutoff = 0.3;
                request.options.stakes = {5, 1};
                const QImage image = RenderedImage(request.pages().front(), {.dpi = 48}, ImageFormat::Png).pixels();
                QCOMPARE(image.size(), QSize(640, 360));
                QVERIFY2(image.allGray(), qPrintable(subject.key));
            }
        }
        QCOMPARE(seen.size(), std::ranges::count_if(exports(), [](const Export& each) { return bool(each.picture); }));
    }

    void aTitleKeepsItsSizeWhateverTheContent() {
        const TablePtr chain = chainTable(300);
        for (const AnalysisPtr& analysis : {awkward(2), analysed(chain, fullyGrown(*chain, "y"))}) {
            const Picture page = slideOf(analysis, "tree").pages().front();
            QCOMPARE(framedSize(page), QSizeF(1280, 720));
            QCOMPARE(page.framing.titlePixels, 26);
        }
    }

    void greyCurvesHaveDashesAndNames() {
        ExportRequest request = slideOf(awkward(3), "classes");
        request.style.palette = Palette::Grey;
        request.style.classNames.insert(request.analysis->experiment->target->classes[0], "First class");
        const QString svg = RenderedImage(request.pages().front(), {}, ImageFormat::Svg).document();
        QVERIFY(svg.contains(">First class<") && svg.contains(">First class · AR"));
        QVERIFY(svg.contains("Inter, Arial"));
    }

    void everyLetterOfAPdfCanBeCopied() {
        const Picture picture{{300, 40}, [](QPainter&, const QRectF&) {}, "Balance ≤ -497, 5<6, 7>=2"};
        const QByteArray pdf = RenderedImage(picture, {}, ImageFormat::Pdf).document();
        for (const char* letter : {"<002D>", "<2264>", "<003C>", "<003E>", "<003D>"})
            QVERIFY2(pdf.contains(letter), letter);
    }

    void otherScriptsHaveGlyphsAndAreShaped() {
        const QFont font = Theme::light().font(12);
        for (const char* word : {"서울", "กรุงเทพ", "मुंबई", "القاهرة", "東京"}) {
            QTextLayout layout(word, shapedFor(font, word));
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            for (const QGlyphRun& run : layout.glyphRuns())
                QVERIFY2(!run.glyphIndexes().contains(0), word);
        }
        QVERIFY(shapedFor(font, "القاهرة") != font && shapedFor(font, "Größe ≤ -4 · Москва") == font);
    }

    void manyRowsMakeASmallFitChart() {
        const ExportRequest request = slideOf(awkward(0, 30'000), "fit");
        const QByteArray svg = RenderedImage(request.pages().front(), {}, ImageFormat::Svg).document();
        QVERIFY(svg.size() < 300'000 && svg.contains("Darker cells"));
    }

    void manyScoresLeaveRoomForTheChart() {
        std::vector<ScoreChoice> scores;
        QByteArray text = "y";
        for (int score = 0; score < 200; ++score) {
            scores.push_back({QString("A rather long name for score %1").arg(score), false});
            text += ',' + scores.back().column.toUtf8();
        }
        Random random(1);
        for (int cell = 0; cell < 40 * 201; ++cell)
            text += cell % 201 == 0 ? '\n' + QByteArray::number(cell % 2) : ',' + QByteArray::number(random.below(99));
        const AnalysisPtr analysis = analysed(tableOf(text), setUpOf(settingsFor("y"), {}, scores));
        const CurveChart chart(ChartContent(focusedOn(analysis, 150), {}, Theme::light()), {820, 560});
        QCOMPARE(chart.content().selected().model, 150);
        QCOMPARE(chart.content().leftOut(), "192 more models are not drawn");
        QVERIFY(chart.plot().area().height() > 300);
    }

    void aReportHoldsOnlyWhatCanBeRead_data() {
        QTest::addColumn<QByteArray>("text");
        QByteArray categories = "c,y\n";
        for (int row = 0; row < 40'000; ++row)
            categories += 'k' + QByteArray::number(row / 2) + (row % 4 < 2 ? ",a\n" : ",b\n");
        QTest::newRow("categories") << categories;
        QTest::newRow("names") << QByteArray(200'000, 'x') + ',' + "y\n" + QByteArray(200'000, 'p') + ",a\nq,b\n";
        QByteArray wide;
        for (int column = 0; column < 3000; ++column)
            wide += "column " + QByteArray::number(column) + ',';
        QTest::newRow("columns") << wide + "y\n" + QByteArray("1,").repeated(3000) + "a\n" +
                                        QByteArray("2,").repeated(3000) + "b\n";
    }
    void aReportHoldsOnlyWhatCanBeRead() {
        QFETCH(const QByteArray, text);
        const TablePtr table = tableOf(text);
        QVERIFY(pagesOf(pdfReport(analysed(table, fullyGrown(*table, "y")))) < 16);
    }

    void aReportSaysWhatItLeavesOut() {
        ReportDocument report("Title", {}, Theme::light(), ReportFormat::Pdf);
        report.addGrid({{{"Heading"}}, 1000, [](int, int) { return Grid::Cell{QString(5000, 'x')}; }});
        const QString text = report.pageTexts().join(' ');
        QVERIFY(text.contains("(4,300 more characters)") && text.contains("800 more lines are left out"));
    }

    void noHeadingIsLeftAtTheFootOfAPage() {
        for (int lines = 30; lines < 45; ++lines) {
            ReportDocument report("Title", {}, Theme::light(), ReportFormat::Pdf);
            for (int line = 0; line < lines; ++line)
                report.addParagraph("Filler");
            report.addHeading("Section");
            report.addGrid(Grid::of({{"Column"}}, {{{"First\nrow"}}, {{"Second"}}, {{"Third"}}}));
            for (const QString& page : report.pageTexts())
                QCOMPARE(page.contains("Section"), page.contains("First"));
        }
    }

    void aReportTellsOfEveryModel() {
        Settings settings = settingsFor("Defaulted");
        const QStringList pages = composeReport({analysed(loans(), setUpOf(settings, {"tree", "logistic"}))},
                                                Theme::light(), {}, ReportFormat::Pdf, unwatched())
                                      .pageTexts();
        VERIFY_CONTAINS(pages.front(), "the tree keeps");
        QCOMPARE(pages.front().count(QChar::ObjectReplacementCharacter), 2);
        for (const char* part : {"Classic CART: each node", "Scorecard\n", "\nPoints\n"})
            QVERIFY2(pages.join(QString()).contains(part), part);
    }

    void aReportOpensWithTheFindingTheTreeAndTheChart() {
        const ReportDocument report = composeReport({analysed(loans(), settingsFor("Defaulted"))}, Theme::light(), {},
                                                    ReportFormat::Pdf, unwatched());
        const QString first = report.pageTexts().front();
        VERIFY_CONTAINS(first, "In training, the rate of Defaulted = Yes is");
        QCOMPARE(first.count(QChar::ObjectReplacementCharacter), 2);
        QVERIFY(report.pageTexts()[1].startsWith("Results (holdout)"));
    }
};

const Register<PagesTest> pagesTest(__FILE__);

} // namespace coppice::test

#include "pages_test.moc"
