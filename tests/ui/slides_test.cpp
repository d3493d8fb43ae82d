#include "core/analysis/wording/narrative.h"
#include "core/base/files.h"
#include "core/formats/project/style_file.h"
#include "core/formats/strategy/strategy_text.h"
#include "core/strategy/best_decisions.h"
#include "tests/driver/window_driver.h"
#include "tests/support/card_book.h"
#include "tests/support/packed_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/drawing/logo.h"
#include "ui/output/exports.h"
#include "ui/slides/chart_writer.h"
#include "ui/slides/package_reader.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QSettings>

#include <random>

namespace coppice::test {

/// A .pptx read back, by following its links.
class ReadDeck {
public:
    explicit ReadDeck(const QByteArray& bytes) {
        const PackageReader reader(bytes, "test.pptx");
        for (QStringList waiting(1); !waiting.isEmpty();)
            if (const QString name = waiting.takeLast(); !parts.contains(name))
                for (const PackagePart::Link& link : (parts[name] = reader.part(name)).links)
                    waiting << link.target;
        for (const PackagePart::Link& link : parts.at(SlideTemplate::mainPart).links)
            if (link.kind() == "slide")
                slides.push_back(root(link.target));
    }

    XmlNode root(const QString& name) const { return {parts.at(name).bytes, name}; }
    /// At any depth.
    static std::vector<XmlNode> all(const XmlNode& node, const QString& name) {
        std::vector<XmlNode> found;
        for (const XmlNode& child : node.children()) {
            if (child.name() == name)
                found.push_back(child);
            std::ranges::move(all(child, name), std::back_inserter(found));
        }
        return found;
    }
    static QRectF boxOf(const XmlNode& place) {
        return {place["off"].number("x"), place["off"].number("y"), place["ext"].number("cx"),
                place["ext"].number("cy")};
    }
    QStringList titles() const {
        QStringList texts;
        for (const XmlNode& slide : slides)
            for (const XmlNode& shape : all(slide, "sp"))
                if (shape["nvSpPr/nvPr/ph"].attribute("type").endsWith("itle") &&
                    shape["nvSpPr/nvPr/ph"].attribute("idx").isEmpty())
                    texts << shape["txBody"].text();
        return texts;
    }

    std::map<QString, PackagePart> parts;
    std::vector<XmlNode> slides;
};

class SlidesTest : public QObject {
    Q_OBJECT

    static QByteArray listing() { return readFile(COPPICE_FIXTURES "/dark-template.txt"); }
    static ExportRequest requestOf(const AnalysisPtr& analysis, const QString& subject, const Style& style = {}) {
        ExportRequest request;
        request.analysis = analysis;
        request.subject = &exportOf(subject);
        request.format = slideFormat;
        request.layout = TreeLayout::Auto;
        request.style = style;
        return request;
    }
    ReadDeck exported(const ExportRequest& request) const {
        saveExport(request, folder_.filePath("out.pptx"), unwatched());
        return ReadDeck(readFile(folder_.filePath("out.pptx")));
    }
    /// Where a connector starts and ends: its box is flipped, and then turned.
    static QLineF endsOf(const XmlNode& place) {
        const QRectF box = ReadDeck::boxOf(place);
        const QPointF half = QTransform()
                                 .rotate(place.number("rot") / 60'000)
                                 .map(QPointF(box.width() * (0.5 - place.number("flipH")),
                                              box.height() * (0.5 - place.number("flipV"))));
        return {box.center() - half, box.center() + half};
    }
    static QPointF siteOf(const XmlNode& slide, const XmlNode& end) {
        for (const XmlNode& shape : ReadDeck::all(slide, "sp"))
            if (const QRectF box = ReadDeck::boxOf(shape["spPr/xfrm"]);
                shape["nvSpPr/cNvPr"].attribute("id") == end.attribute("id"))
                return std::array{QPointF(box.center().x(), box.top()), QPointF(box.left(), box.center().y()),
                                  QPointF(box.center().x(), box.bottom()), QPointF(box.right(), box.center().y())}
                    .at(end.attribute("idx").toInt());
        return {};
    }

    QTemporaryDir folder_;
    AnalysisPtr loans_;
    Style dark_;

private Q_SLOTS:
    void initTestCase() {
        Settings settings = settingsFor("Defaulted");
        settings.tree.maxLeaves = 5;
        loans_ = analysed(loans(), settings);
        writeAtomically(dark_.slideTemplate = folder_.filePath("dark.potx"), zipOfListing(listing()));
        QImage logo(120, 40, QImage::Format_RGB32);
        logo.fill(0xff00ff);
        QVERIFY(logo.save(folder_.filePath("logo.png")));
    }

    void connectorsEndOnTheCardsToWhichTheyAreAttached() {
        for (const TreeLayout layout : {TreeLayout::Down, TreeLayout::Right, TreeLayout::List}) {
            ExportRequest request = requestOf(loans_, "tree");
            request.layout = layout;
            const ReadDeck deck = exported(request);
            qsizetype count = 0;
            for (const XmlNode& slide : deck.slides) {
                QVERIFY(ReadDeck::all(slide, "pic").empty());
                QCOMPARE(ReadDeck::all(slide, "tbl").empty(), layout == TreeLayout::Down);
                for (const XmlNode& connector : ReadDeck::all(slide, "cxnSp")) {
                    const QLineF ends = endsOf(connector["spPr/xfrm"]);
                    const XmlNode attached = connector["nvCxnSpPr/cNvCxnSpPr"];
                    QVERIFY(QLineF(ends.p1(), siteOf(slide, attached["stCxn"])).length() < emusPerPixel);
                    QVERIFY(QLineF(ends.p2(), siteOf(slide, attached["endCxn"])).length() < emusPerPixel);
                    ++count;
                }
            }
            QCOMPARE(count, loans_->tree()->size() - 1);
        }
    }

    void everyPictureFitsItsSlideAtNinePointsAndIsDescribed() {
        int charts = 0;
        for (const AnalysisPtr& analysis :
             {monitoredCards(cardSettings()), analysed(loans(), settingsFor("Debt ratio"))}) {
            for (const Export& subject : exports()) {
                const ExportRequest request = requestOf(analysis, subject.key, dark_);
                QVERIFY(!subject.picture || subject.formats.contains(slideFormat));
                if (!subject.formats.contains(slideFormat) || !subject.applies(request))
                    continue;
                QVERIFY2(smallestPoints(request.pages()) > 8.99, qPrintable(subject.key));
                const ReadDeck deck = exported(request);
                QCOMPARE(deck.titles().size(), std::ssize(deck.slides));
                charts += deck.parts.contains("ppt/charts/chart1.xml") ? 1 : 0;
                QSet<QString> ids;
                const std::vector<XmlNode> names = ReadDeck::all(deck.slides.back(), "cNvPr");
                for (const XmlNode& name : names)
                    ids << name.attribute("id");
                QCOMPARE(ids.size(), std::ssize(names));
                QVERIFY(std::ranges::any_of(names, [&](const XmlNode& name) {
                    return name.attribute("descr").startsWith(deck.titles().back());
                }));
                for (const XmlNode& place : ReadDeck::all(deck.slides.back(), "xfrm"))
                    QVERIFY2(place.number("rot") != 0 ||
                                 QRectF(0, 0, 9'144'000, 6'858'000).contains(ReadDeck::boxOf(place).bottomRight()),
                             qPrintable(subject.key));
            }
        }
        QVERIFY(charts >= 15);
    }

    void aCurveHasTheRankingsNumbersInItsChartAndItsWorkbook() {
        const ReadDeck deck = exported(requestOf(loans_, "cap"));
        const XmlNode series = deck.root("ppt/charts/chart1.xml")["chart/plotArea/scatterChart/ser"];
        const std::vector<XmlNode> xs = ReadDeck::all(series["xVal"], "v");
        const std::vector<XmlNode> ys = ReadDeck::all(series["yVal"], "v");
        const Ranking& ranking = *loans_->models[0].on(loans_->judgedSample())->ranking;
        QCOMPARE(std::ssize(xs), ranking.segmentCount() + 1);
        QVERIFY(series["yVal/numRef/f"].text().startsWith("Data!$B$2:$B$"));
        const QByteArray workbook = deck.parts.at(deck.parts.at("ppt/charts/chart1.xml").linked("package")).bytes;
        const std::vector<XmlNode> rows =
            XmlNode(PackageReader(workbook, {}).part("xl/worksheets/sheet1.xml").bytes, {})["sheetData"].children();
        for (std::size_t index = 0; index < xs.size(); ++index) {
            const double captured = ranking.capturedAt(xs[index].text().toDouble());
            QVERIFY(std::abs(ys[index].text().toDouble() - captured) < 1e-12);
            QVERIFY(std::abs(rows.at(index + 1).children().at(1).text().toDouble() - captured) < 1e-12);
        }
    }

    void thinningKeepsTheEndsAndEveryCorner() {
        std::mt19937 random(7);
        for (int run = 0; run < 20; ++run) {
            QPolygonF line(1);
            std::vector<int> corners = {0};
            for (int piece = 0; piece < 8; ++piece) {
                for (auto step = 1 + random() % 200; step > 0; --step)
                    line << line.back() + QPointF(1, 8 - piece);
                corners.push_back(static_cast<int>(line.size()) - 1);
            }
            const std::vector<int> kept = cornersThatMatter(line, 20);
            QVERIFY(kept.size() == 20 && std::ranges::includes(kept, corners));
        }
    }

    void theDecksTitlesStateResultsAndItsNotesTheMethod() {
        Style style;
        style.rowsWord = "customers";
        style.classNames["Yes"] = "<a:t>loss & \x01waste";
        ExportRequest request = requestOf(loans_, "report", style);
        const ReadDeck deck = exported(request);
        const Cutoff cutoff = cutoffAt(*loans_->models[0].on(loans_->judgedSample())->ranking, 0.2);
        const QString title = "The top 20% of customers hold " + roundPercent(cutoff.captured) + " of <a:t>loss &";
        QCOMPARE(deck.titles().filter(title).size(), 1);
        for (std::size_t slide = 1; slide <= deck.slides.size(); ++slide)
            QVERIFY(deck.root(deck.parts.at(QString("ppt/slides/slide%1.xml").arg(slide)).linked("notesSlide"))
                        .text()
                        .size() > 40);
        request.report.slidesLeftOut = QStringList{"cap"};
        QCOMPARE(exported(request).titles().size(), deck.titles().size() - 1);
        QVERIFY(exported(request).titles().filter(title).isEmpty());
    }

    void theDeckSetsTheDecisionsAgainstTheChampion() {
        Strategy strategy;
        strategy.values = {{"Approve", "case when Defaulted = 'Yes' then -9000 else 1000 end"}, {"Decline", "0"}};
        strategy.champion = championFormula({"Decline", "Age < 30"}, "Approve");
        const AnalysisPtr decided = withBestDecisions(withStrategy(*loans_, strategy), unwatched());
        const AppraisalPtr appraisal = appraise(decided, unwatched());
        const ReadDeck deck = exported(requestOf(decided, "report"));
        QVERIFY(deck.titles().contains(strategyFinding(*appraisal).chopped(1)));
        QCOMPARE(deck.titles().filter("together are worth " + moneyText(appraisal->judged().all.value)).size(), 1);
        const ReadDeck one = exported(requestOf(decided, "decisions"));
        QCOMPARE(one.titles(), QStringList(strategyFinding(*appraisal).chopped(1)));
        QVERIFY(one.parts.contains("ppt/charts/chart1.xml"));
        // The axis is labelled in thousands, but the numbers are whole.
        const XmlNode chart = exported(requestOf(decided, "value-curve")).root("ppt/charts/chart1.xml");
        QCOMPARE(ReadDeck::all(chart["chart/plotArea/scatterChart/ser/yVal"], "v").back().text().toDouble(),
                 valueCurve(*appraisal, appraisal->judged()).back().value);
    }

    void thePolicyJoinsTheLeavesOfABranchThatAgree() {
        const Tree& tree = *loans_->tree();
        const int branch = std::ranges::min(tree.children(0), {}, [&](int id) { return tree.share(id); });
        std::vector<NodeLabel> labels;
        for (int id = 0; id < tree.size(); ++id)
            if (tree.nodes[id].isLeaf())
                labels.push_back({.id = id, .decision = tree.contains(branch, id) ? "Decline" : "Approve"});
        const ReadDeck deck = exported(requestOf(withLabels(*loans_, labels, unwatched()), "report"));
        const qsizetype place = deck.titles().indexOf("The policy has 1 rule, and “Approve” goes to all others");
        QVERIFY(place >= 0);
        const int other = tree.children(0)[1 - tree.nodes[branch].branch];
        for (const QString& part : {ruleText(tree, branch), percentText(tree.rate(branch, 1)),
                                    percentText(tree.rate(other, 1)), percentText(tree.share(other))})
            VERIFY_CONTAINS(deck.slides[place].text(), part);
    }

    void aTemplateGivesItsDesignAndNoneOfItsSlides() {
        const ReadDeck deck = exported(requestOf(loans_, "cap", dark_));
        QCOMPARE(deck.root(SlideTemplate::mainPart)["sldSz"].attribute("cx"), "9144000");
        QVERIFY(deck.parts.at(SlideTemplate::mainPart).contentType.endsWith("presentation.main+xml"));
        QCOMPARE(deck.parts.at("ppt/slides/slide1.xml").linked("slideLayout"), "ppt/layout.xml");
        QVERIFY(deck.slides.size() == 1 && deck.parts.contains("ppt/media/our%20mark.png"));
        VERIFY_CONTAINS(deck.slides[0].text(), "Internal");
        for (const auto& [name, part] : deck.parts)
            QVERIFY(!part.bytes.contains("Last year"));
        const XmlNode chart = deck.root("ppt/charts/chart1.xml");
        QCOMPARE(chart["chart/plotArea/scatterChart/ser/spPr/ln/solidFill/schemeClr"].attribute("val"), "accent1");
        QCOMPARE(chart["txPr/p/pPr/defRPr/solidFill/schemeClr"].attribute("val"), "tx1");
        for (const XmlNode& colour : ReadDeck::all(deck.slides[0], "rPr"))
            if (const XmlNode plain = colour["solidFill/srgbClr"])
                QVERIFY(qGray(QColor('#' + plain.attribute("val")).rgb()) > 140);
    }

    void artworkBehindThePictureIsItsBackground() {
        const QByteArray panel = R"(<p:sp><p:spPr><a:xfrm><a:ext cx="9144000" cy="6858000"/></a:xfrm>)"
                                 R"(<a:solidFill><a:srgbClr val="FAF0E6"/></a:solidFill></p:spPr></p:sp></p:spTree>)";
        const SlideLayout layout = readTemplate(zipOfListing(listing().replace("</p:spTree>", panel)), {}).content;
        QCOMPARE(layout.background, QColor(0xfaf0e6));
        QCOMPARE(layout.text, QColor(Qt::black));
    }

    void aChangedTemplateIsReadOrRefused() {
        std::mt19937 random(11);
        const QByteArray whole = listing();
        int read = 0;
        for (int run = 0; run < 300; ++run) {
            // Within an attribute's value, where most changes leave the XML sound.
            const qsizetype at = whole.indexOf("=\"", static_cast<qsizetype>(random() % (whole.size() - 200))) + 2;
            const QByteArray value = QByteArrayList{"", "0", "-1", "2147483647", "../..", "title", "obj"}[random() % 7];
            const QByteArray changed = QByteArray(whole).replace(at, whole.indexOf('"', at) - at, value);
            try {
                const SlideTemplate house = readTemplate(zipOfListing(changed), "ours.pptx");
                QVERIFY(QRectF(QPointF(), house.pixels()).contains(house.content.room));
                ++read;
            } catch (const Error& error) {
                VERIFY_CONTAINS(error.message(), "ours.pptx");
            }
        }
        QVERIFY(read > 50 && read < 300);
    }

    void anOddTemplateIsRefusedInWords_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const auto changed = [](const char* from, const char* to) { return zipOfListing(listing().replace(from, to)); };
        QTest::newRow("text") << QByteArray("a,b\n1,2\n") << "is not a PowerPoint file";
        QTest::newRow("workbook") << xlsxOf({}) << "is not a PowerPoint file";
        QTest::newRow("old") << QByteArray("\xD0\xCF\x11\xE0 and so on") << "old format";
        QTest::newRow("cut") << zipOfListing(listing()).left(900) << "is damaged";
        QTest::newRow("part") << changed("|ppt/layout.xml", "|ppt/other.xml") << "ppt/layout.xml” is missing";
        QTest::newRow("xml") << changed("</a:theme>", "") << "theme1.xml” cannot be read";
        QTest::newRow("title") << changed(R"(type="title")", R"(type="pic")") << "no layout with a title";
        QTest::newRow("size") << changed(R"(cx="9144000")", R"(cx="914400")") << "measure 2.5 × 19.1 cm";
        QTest::newRow("strict") << changed("schemas.openxmlformats.org/officeDocument/2006",
                                           "purl.oclc.org/ooxml/officeDocument")
                                << "Strict";
    }
    void anOddTemplateIsRefusedInWords() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, words);
        const QString message = errorOf([&] { readTemplate(bytes, "ours.pptx"); });
        VERIFY_CONTAINS(message, words);
        VERIFY_CONTAINS(message, "ours.pptx");
    }

    void aLogoReachesImagesSlidesAndTheReport() {
        Style style = dark_;
        style.logo = loadLogo(folder_.filePath("logo.png"));
        style.otherColours = QStringList{"#112233"};
        saveStyle(folder_.filePath("style.json"), style);
        QVERIFY(loadStyle(folder_.filePath("style.json")) == style);
        for (const XmlNode& slide : exported(requestOf(loans_, "report", style)).slides)
            QCOMPARE(ReadDeck::all(slide, "pic").size(), 1U);
        ExportRequest request = requestOf(loans_, "report", style);
        request.format = "html";
        QCOMPARE(request.text(unwatched()).count("data:image/png"), 1);
        request = requestOf(loans_, "tree", style);
        request.format = "png";
        const QImage image = RenderedImage(request.pages().front(), {.dpi = 96}, ImageFormat::Png).pixels();
        QCOMPARE(image.pixelColor(image.width() - 50, 36), QColor(0xff00ff));
        VERIFY_CONTAINS(errorOf([&] { loadLogo(dark_.slideTemplate); }), "cannot be read as an image");
    }

    void theWindowTicksSlidesAndRemembersTheTemplateAndLogo() {
        QVariantMap settings;
        {
            const WindowDriver driver;
            driver.openLoans();
            driver.press(Qt::Key_E, Qt::ControlModifier);
            driver.choose("exportSubject", "Report or slide deck");
            driver.choose("exportFormat", "PowerPoint");
            driver.tick("exportTemplate", "Choose");
            driver.enter(folder_.filePath("logo.png"));
            driver.answer("Cancel");
            QVERIFY(driver.focus().style().slideTemplate.isEmpty());
            driver.tick("exportTemplate", "Choose");
            driver.enter(dark_.slideTemplate);
            driver.tick("exportTemplate", "Use its colours");
            driver.click("reportSlide-tree");
            driver.showTab("Style", "exportTabs");
            driver.tick("styleLogo", "Choose");
            driver.enter(folder_.filePath("logo.png"));
            const int previewed = driver.find("exportShownPage")->property("maximum").toInt();
            driver.type(driver.find("exportPath"), driver.path("deck.pptx"));
            driver.click("exportSave");
            const ReadDeck deck(readFile(driver.path("deck.pptx")));
            QCOMPARE(std::ssize(deck.slides), previewed);
            QVERIFY(deck.parts.contains("ppt/layout.xml") && deck.titles().filter("across the tree").isEmpty());
            for (const QString& key : QSettings().allKeys())
                settings[key] = QSettings().value(key);
        }
        // A driver starts without any settings.
        const WindowDriver next;
        for (const auto& [key, value] : settings.asKeyValueRange())
            QSettings().setValue(key, value);
        next.drop(next.write("book.csv", sampleText("synthetic-loans")));
        const Style& style = next.focus().style();
        QCOMPARE(style.slideTemplate, dark_.slideTemplate);
        QCOMPARE(style.mainColour, "#2bc4b6");
        QCOMPARE(style.highColour, "#f0544f");
        QCOMPARE(logoOf(style).size(), QSize(120, 40));
    }

    void copyGivesAVectorABitmapAndCells() {
        const WindowDriver driver;
        driver.openLoans();
        driver.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(!QApplication::clipboard()->image().isNull());
        VERIFY_CONTAINS(QString(QApplication::clipboard()->mimeData()->data("image/svg+xml")), "Decision tree for");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.choose("exportSubject", "Segments");
        driver.click("exportCopy");
        const QMimeData& cells = *QApplication::clipboard()->mimeData();
        QVERIFY(cells.text().section('\n', 0, 0).count('\t') > 4);
        QCOMPARE(cells.html().count("<tr"), driver.document().tree()->leafCount() + 1);
    }
};

const Register<SlidesTest> slidesTest(__FILE__);

} // namespace coppice::test

#include "core/analysis/revisions.h"
#include "core/tree/conditions.h"
#include "slides_test.moc"
