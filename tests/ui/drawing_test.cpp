#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/drawing/chart/plot.h"
#include "ui/drawing/image_export.h"
#include "ui/drawing/report/report.h"
#include "ui/drawing/tree/tree_picture.h"
#include "ui/output/exports.h"

#include <QBuffer>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace coppice::test {

class DrawingTest : public QObject {
    Q_OBJECT

    /// The text of an SVG, or nothing if it is not well-formed.
    static QString svgText(const Picture& picture) {
        QXmlStreamReader reader(RenderedImage(picture, {}, ImageFormat::Svg).document());
        reader.readNextStartElement();
        const QString text = reader.readElementText(QXmlStreamReader::IncludeChildElements).simplified();
        return reader.hasError() ? QString() : text;
    }
    static AnalysisPtr hostileAnalysis() {
        const TablePtr table = tableOf(hostileText());
        Settings settings = fullyGrown(*table, "y & <i>");
        settings.tree.multiway = true;
        settings.positive = "<yes>";
        return analysed(table, settings);
    }

private Q_SLOTS:
    void drawsAChainThousandsOfLevelsDeepAsVectorsOnly() {
        const TablePtr table = chainTable(2500);
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        const Picture picture = treePicture(*analysis, analysis->current());
        VERIFY_CONTAINS(errorOf([&] { const RenderedImage image(picture, {}, ImageFormat::Png); }), "use SVG or PDF");
        QVERIFY(svgText(picture).contains("x > 2498"));
        QVERIFY(!RenderedImage(treePicture(*analysis, analysis->current(), {.depth = 4}), {}, ImageFormat::Png)
                     .pixels()
                     .isNull());
    }

    void usersTextStaysText() {
        const AnalysisPtr analysis = hostileAnalysis();
        const QString tree = svgText(treePicture(*analysis, analysis->current()));
        const QString report = composeReport({analysis}, Theme::light(), {}, ReportFormat::Html, unwatched()).render();
        for (const char* part : {"<10", "a & b", "O'Brien", "\"x\"", "=1+1", "中文", "%1"}) {
            VERIFY_CONTAINS(tree, part);
            QVERIFY2(report.contains(QString(part).toHtmlEscaped()), part);
        }
        QVERIFY(!report.contains("<b>") && !report.contains("<yes>") && !report.contains("src="));
        for (const char* chart : {"cap", "lift", "roc"})
            VERIFY_CONTAINS(svgText(chartOf(chart).draw({analysis}, Theme::light())), "y & <i> = <yes>");
    }

    void imagesHaveTheSizeAndDpiAskedFor() {
        const Picture picture = chartOf("cap").draw({analysed(loans(), settingsFor("Defaulted"))}, Theme::light());
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        RenderedImage(picture, {900, 500, 300}, ImageFormat::Png).write(file);
        const QImage image = QImage::fromData(file.data());
        QCOMPARE(image.size(), QSize(900, 500));
        QCOMPARE(qRound(image.dotsPerMeterX() * 0.0254), 300);
        VERIFY_CONTAINS(svgText(picture), "Perfect model");
        VERIFY_CONTAINS(svgText(picture), "5,000 rows · 30% holdout · random seed 0");
        const QByteArray pdf = RenderedImage(picture, {}, ImageFormat::Pdf).document();
        QVERIFY(pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));
    }

    void zoomedCurvesAreCutAtTheEdges() {
        const Plot plot({200, 200}, {0, 0, 200, 200}, {0.25, 0, 0.5, 0.75}, {}, {}, Theme::light(), 12);
        const std::vector<QPolygonF> parts =
            plot.visibleParts(QPolygonF({QPointF(0, 0), QPointF(0.5, 1), QPointF(1, 0)}));
        QCOMPARE(parts.size(), 2U);
        QCOMPARE(parts[0], QPolygonF({QPointF(0.25, 0.5), QPointF(0.375, 0.75)}));
    }

    void aChartsPointsExportInFull() {
        const QTemporaryDir folder;
        const TablePtr table = tableOf("x,y\n1,0\n1,0\n1,1\n2,1\n");
        ExportRequest request;
        request.analysis = analysed(table, fullyGrown(*table, "y"));
        request.subject = &exportOf("cap");
        request.format = "csv";
        saveExport(request, folder.filePath("cap.csv"), unwatched());
        VERIFY_CONTAINS(readFile(folder.filePath("cap.csv")),
                        "score\nDecision tree,training,0,0,0,0,\nDecision tree,training,0.25,0.5,1,1,1\n");
    }
};

const Register<DrawingTest> drawingTest(__FILE__);

} // namespace coppice::test

#include "drawing_test.moc"
