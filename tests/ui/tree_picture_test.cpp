#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/drawing/image_export.h"
#include "ui/drawing/tree/tree_arrangers.h"
#include "ui/drawing/tree/tree_legend.h"
#include "ui/drawing/tree/tree_parts.h"
#include "ui/drawing/tree/tree_picture.h"

#include <QXmlStreamReader>

namespace coppice::test {

class TreePictureTest : public QObject {
    Q_OBJECT

    /// What a slide and an A4 page leave between their titles and footers.
    static constexpr QSizeF slideRoom{1200, 560};
    static constexpr QSizeF paperRoom{715, 950};

    static TreeContentPtr contentOf(const AnalysisPtr& analysis, const Style& style = {}) {
        return std::make_shared<const TreeContent>(analysis->experiment, analysis->current(), style);
    }
    static TreeDiagram whole(const AnalysisPtr& analysis, TreeLayout layout, QSizeF room = {},
                             const Style& style = {}) {
        return {contentOf(analysis, style), 0, [](int) { return true; }, layout, {room}};
    }
    static AnalysisPtr grown(const QByteArray& text, std::optional<Task> task = {}) {
        const TablePtr table = tableOf(text);
        Settings settings = fullyGrown(*table, "y");
        settings.task = task;
        return analysed(table, settings);
    }
    static AnalysisPtr fullLoanTree() {
        Settings settings = settingsFor("Defaulted");
        settings.tree.prune = false;
        settings.tree.maxDepth = 12;
        settings.tree.minLeaf = 10;
        return analysed(loans(), settings);
    }
    static Style longNames() {
        Style style;
        for (const QString& name : loans()->names())
            style.columnNames[name] = name + " at the time of the application";
        return style;
    }
    static QStringList textsOf(const Picture& picture) {
        QXmlStreamReader reader(RenderedImage(picture, {}, ImageFormat::Svg).document());
        QStringList texts;
        while (!reader.atEnd())
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
                texts << reader.readElementText();
        return texts;
    }

    /// What is wrong with a card's place; empty if nothing is.
    static QString misplacementOf(const TreeDiagram& diagram, const Card& card) {
        const QRectF all = QRectF(QPointF(), diagram.size()).adjusted(-0.01, -0.01, 0.01, 0.01);
        if (!all.contains(card.box) || (card.hidden > 0 && !all.contains(card.handle)))
            return "is outside the diagram";
        for (const Card& other : diagram.cards())
            if (&other != &card &&
                (other.box.intersects(card.box) || other.line.adjusted(0, 0.01, 0, -0.01).intersects(card.line)))
                return "overlaps another";
        if (diagram.hasLines() && std::max(card.box.right(), card.handle.right()) > diagram.table().left() + 0.01)
            return "runs into the table";
        return {};
    }
    static QString overflowOf(const TreeDiagram& diagram, const Card& card, const QString& family) {
        const bool small = diagram.hasLines();
        const CardMeasures& measures = CardMeasures::of(diagram.isTight());
        QFont font = small ? drawingFont(treeTextPixels) : drawingFont(measures.headingPixels, QFont::Medium);
        font.setFamily(family);
        for (const QString& line : card.heading)
            if (QFontMetricsF(font).horizontalAdvance(line) >
                card.box.width() - (small ? chip::padding : measures.padding))
                return "is too narrow in " + family + " for " + line;
        const auto lines =
            static_cast<double>(card.heading.size() + card.remarks.size() + (card.figure.isEmpty() ? 0 : 1));
        return lines * chip::lineHeight > card.box.height() + 0.01 ? "is too low" : "";
    }
    static QString faultOf(const TreeDiagram& diagram, const TreeRoom& room) {
        const QSizeF drawn = diagram.size() * diagram.scale();
        const bool scrolls = room.isView && diagram.hasLines();
        if (!room.size.isEmpty() &&
            (drawn.width() > room.size.width() + 0.01 || (!scrolls && drawn.height() > room.size.height() + 0.01)))
            return "the diagram is larger than its room";
        for (const Card& card : diagram.cards())
            for (const QString& fault : {misplacementOf(diagram, card), overflowOf(diagram, card, "Inter")})
                if (!fault.isEmpty())
                    return QStringLiteral("node %1 %2").arg(card.node).arg(fault);
        return {};
    }

private Q_SLOTS:
    void cardsKeepApartAndInsideTheirRoomInAnyTree() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const TablePtr table = awkwardTable(random, 20 + static_cast<int>(random.below(seed % 5 == 0 ? 900 : 120)),
                                                std::array{0, 2, 3}[seed % 3]);
            Settings settings = fullyGrown(*table, "y");
            settings.tree.multiway = seed % 2 == 0;
            const TreeContentPtr content = contentOf(analysed(table, settings));
            for (const TreeLayout layout : {TreeLayout::Down, TreeLayout::Right, TreeLayout::List}) {
                const QSizeF odd(200 + static_cast<double>(random.below(1500)),
                                 150 + static_cast<double>(random.below(900)));
                for (const TreeRoom& room : {TreeRoom{}, TreeRoom{slideRoom}, TreeRoom{odd}, TreeRoom{odd, true}}) {
                    const TreeDiagram diagram(
                        content, 0, [&](int id) { return id == 0 || random.below(8) > 0; }, layout, room);
                    const QString fault = faultOf(diagram, room);
                    QVERIFY2(
                        fault.isEmpty(),
                        qPrintable(QStringLiteral("seed %1, %2: %3").arg(seed).arg(treeLayouts().key(layout), fault)));
                }
            }
        }
    }

    void longNamesWrapBetweenWordsAndFitAFallbackFont() {
        const AnalysisPtr analysis = analysed(loans(), settingsFor("Defaulted"));
        for (const TreeLayout layout : {TreeLayout::Down, TreeLayout::Right, TreeLayout::List}) {
            const TreeDiagram diagram = whole(analysis, layout, paperRoom, longNames());
            for (const Card& card : std::span(diagram.cards()).subspan(1)) {
                const QString& feature = diagram.tree().featureOf(diagram.tree().nodes[card.node].parent).name;
                VERIFY_CONTAINS(card.heading.join(' '), feature + " at the time of the application");
                QCOMPARE(overflowOf(diagram, card, "Helvetica"), "");
                QCOMPARE(overflowOf(diagram, card, "DejaVu Sans"), "");
            }
        }
    }

    void aWordWiderThanAnyCardBreaksAtItsUnderscores() {
        const QString name = "Average_monthly_balance_over_the_last_twelve_months_in_the_currency_of_the_account";
        const Card card = whole(grown(name.toUtf8() + ",y\n1.5,a\n2.5,b\n"), TreeLayout::Down).cards()[1];
        QCOMPARE(card.heading.join(QString()).remove(' '), name + "≤2");
        QVERIFY(card.heading.size() > 1 && card.heading.front().endsWith('_'));
    }

    void aNumberStaysWithTheNameThatItEnds() {
        const TreeContentPtr content = contentOf(grown("Column 11,y\n1.5,a\n2.5,b\n"));
        TextRuler ruler(drawingFont(12));
        QCOMPARE(CardHeading(*content, 1, ruler).lines(1, 9), QStringList({"Column 11", "≤ 2"}));
    }

    void aLabelThatIsTooLongLosesWholeWords() {
        const QString text = "Outstanding balance of every revolving account ≤ 42.5";
        const Picture picture{{300, 20}, [&](QPainter& painter, const QRectF&) {
                                  drawLabel(painter, {0, 0, 200, 20}, text, drawingFont(12), Qt::black);
                              }};
        QCOMPARE(textsOf(picture), {"Outstanding balance of… ≤ 42.5"});
    }

    void sixteenLeavesFitASlideAndThirtyTwoAPage() {
        const AnalysisPtr analysis = fullLoanTree();
        const auto points = [&](int leaves, QSizeF room) {
            const TreeLook look{.mostLeaves = leaves, .layout = TreeLayout::Auto};
            return treePicture(*analysis, analysis->current(), look, longNames()).fittedTo(room).pointsIn(room);
        };
        QVERIFY(treeOf(analysis).leafCount() > 32);
        QVERIFY(points(16, slideRoom) >= 9);
        QVERIFY(points(32, paperRoom) >= 7);
    }

    void autoTakesTheFirstLayoutThatCanBeRead() {
        const TreeDiagram stump = whole(grown("x,y\n1,a\n2,b\n"), TreeLayout::Auto, slideRoom);
        QCOMPARE(stump.layout(), TreeLayout::Down);
        QVERIFY(stump.scale() > 1.4);
        Settings sixteen = settingsFor("Defaulted");
        sixteen.tree.maxDepth = 4;
        sixteen.tree.prune = false;
        QCOMPARE(whole(analysed(loans(), sixteen), TreeLayout::Auto, slideRoom).layout(), TreeLayout::Right);
        const TablePtr chain = chainTable(25);
        QCOMPARE(whole(analysed(chain, fullyGrown(*chain, "y")), TreeLayout::Auto, paperRoom).layout(),
                 TreeLayout::List);
    }

    void theHigherRateComesFirst() {
        const AnalysisPtr analysis = fullLoanTree();
        for (const TreeLayout layout : {TreeLayout::Right, TreeLayout::List}) {
            const TreeDiagram diagram = whole(analysis, layout);
            for (int id = 0; id < diagram.tree().size(); ++id) {
                std::vector<int> children = diagram.tree().children(id);
                std::ranges::sort(children, {}, [&](int child) { return diagram.cardOf(child)->box.top(); });
                QVERIFY(std::ranges::is_sorted(children, std::greater(),
                                               [&](int child) { return diagram.content().rate(child); }));
            }
        }
    }

    void gradesKeepTheirOwnOrder() {
        const TablePtr table = tableOf("grade,y\nC,a\nA,a\nB,b\n,b\nD,a\nD,b\n");
        Settings settings = fullyGrown(*table, "y");
        settings.tree.multiway = true;
        const TreeDiagram diagram = whole(analysed(table, settings), TreeLayout::Right);
        QStringList headings;
        for (const int index : std::span(diagram.order()).subspan(1))
            headings << diagram.cards()[index].heading.join(' ');
        QCOMPARE(headings.join('|'), "grade: A|grade: B|grade: C|grade: D|grade is missing");
    }

    void theTableHasTheChosenColumnsAndWords() {
        const AnalysisPtr analysis = analysed(loans(), settingsFor("Defaulted"));
        Style style;
        style.rowsWord = "loans";
        style.hiddenLeafColumns = {LeafColumn::Share};
        const QStringList texts =
            textsOf(treePicture(*analysis, analysis->current(), {.layout = TreeLayout::Right}, style));
        QVERIFY(texts.contains("Loans") && texts.contains("All loans") && texts.contains("Holdout"));
        QVERIFY(!texts.contains("Share") && !texts.contains("Name") && !texts.contains("−"));
    }

    void partsCanBeReadAndShowEveryLeafOnce() {
        const AnalysisPtr analysis = fullLoanTree();
        const Tree& tree = treeOf(analysis);
        const std::vector<Picture> parts =
            treePicture(*analysis, analysis->current(), {.layout = TreeLayout::Down}).inPages(slideRoom);
        const std::vector<Picture> lines =
            treePicture(*analysis, analysis->current(), {.layout = TreeLayout::Auto}).inPages(slideRoom);
        QVERIFY(lines.size() > 1 && lines.size() < parts.size());
        QStringList texts;
        for (const Picture& part : lines) {
            QVERIFY(part.pointsIn(slideRoom) >= 9);
            texts << textsOf(part);
        }
        for (std::size_t part = 2; part <= lines.size(); ++part)
            QCOMPARE(texts.count(QStringLiteral("→ %1").arg(part)), 1);
        QVERIFY(!texts.contains("+n: nodes folded away"));

        const OpenNodes open(tree.nodes.size(), true);
        const std::vector<int> tops = partTops(tree, 0, open, 9);
        int leaves = 1 - static_cast<int>(tops.size());
        for (const int top : tops) {
            OpenNodes own = open;
            for (const int other : tops)
                own[other] = other == top;
            QVERIFY(shownEnds(tree, top, own) <= 9);
            leaves += shownEnds(tree, top, own);
        }
        QCOMPARE(leaves, tree.leafCount());
    }

    void aFoldedCardIsLitInFullOnlyIfAllItsLeavesAre() {
        const AnalysisPtr analysis = grown("x,y\n0,a\n0,a\n0,a\n1,b\n1,b\n2,a\n9,a\n");
        const TreeDiagram diagram(contentOf(analysis), 0, [](int id) { return id == 0; }, TreeLayout::Right);
        const auto glowWith = [&](std::vector<bool> lit) {
            TreeMarks marks;
            marks.lit = std::move(lit);
            return glowOf(diagram.tree(), *diagram.cardOf(2), marks);
        };
        QCOMPARE(glowWith({false, true, false, false, false}), Glow::None);
        QCOMPARE(glowWith({false, false, false, true, false}), Glow::Part);
        QCOMPARE(glowWith({false, false, false, true, true}), Glow::Full);
    }

    void foldingCutoffAndHighlightsHaveTheirLegends() {
        const AnalysisPtr analysis = analysed(loans(), settingsFor("Defaulted"));
        const auto textsWith = [&](const TreeLook& look) {
            return textsOf(treePicture(*analysis, analysis->current(), look));
        };
        const QStringList cut = textsWith({.layout = TreeLayout::List, .folded = {1}, .cutoff = 0.2});
        QVERIFY(cut.contains("reached by the top 20% of rows") &&
                cut.contains("reached by the top 20% of rows, in part"));
        QVERIFY(cut.contains("+n: nodes folded away") &&
                cut.contains('+' + QString::number(treeOf(analysis).nodes[1].end - 2)));
        QVERIFY(textsWith({.highlight = {{1}, "splits on Age"}}).contains("splits on Age"));
        QCOMPARE(textsWith({}).filter("reached").size(), 0);
    }

    void everyClassIsInTheLegendAndHasItsOwnColour() {
        QByteArray text = "x,y\n";
        for (int row = 0; row < 80; ++row)
            text += QByteArray::number(row) + ",kind " + QByteArray::number(row / 2) + '\n';
        const AnalysisPtr analysis = grown(text);
        const TreeContentPtr content = contentOf(analysis);
        const QStringList shallow =
            textsOf(treePicture(*analysis, analysis->current(), {.depth = 1}).fittedTo(slideRoom));
        const QStringList full = textsOf(treePicture(*analysis, analysis->current(), {.layout = TreeLayout::Right}));
        QSet<QRgb> colours;
        for (int label = 0; label < 40; ++label) {
            QVERIFY(shallow.contains(content->className(label)));
            QCOMPARE(full.count(content->className(label)), 2);
            colours << content->classColour(label).rgb();
        }
        QCOMPARE(colours.size(), 40);
    }

    void barsOfMeansStartFromZero() {
        const TreeContentPtr mixed = contentOf(grown("x,y\n1,-10\n2,30\n", Task::Regress));
        QCOMPARE(mixed->alongBar(0), 0.25);
        QCOMPARE(mixed->figureText(1), "-10.0");
        const TreeContentPtr high = contentOf(grown("x,y\n1,90\n2,100\n", Task::Regress));
        QCOMPARE(high->alongBar(high->rate(1)), 0.9);
        QCOMPARE(contentOf(grown("x,y\n1,-90\n2,-100\n", Task::Regress))->alongBar(0), 1.0);
    }

    void greyDarkensWithTheRate() {
        Style style;
        style.palette = Palette::Grey;
        const TreeContentPtr content = contentOf(fullLoanTree(), style);
        std::map<double, int> lightness;
        for (int id = 0; id < content->tree().size(); ++id) {
            QCOMPARE(content->fill(id).saturation(), 0);
            lightness[content->rate(id)] = content->fill(id).lightness();
        }
        QVERIFY(std::ranges::is_sorted(lightness, std::greater(), [](const auto& entry) { return entry.second; }));
        QVERIFY(lightness.rbegin()->second >= 150);
    }
};

const Register<TreePictureTest> treePictureTest(__FILE__);

} // namespace coppice::test

#include "tree_picture_test.moc"
