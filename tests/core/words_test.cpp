#include "core/formats/text/tree_text.h"
#include "core/tree/conditions.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace coppice::test {

class WordsTest : public QObject {
    Q_OBJECT

    static AnalysisPtr grown(const QByteArray& text) {
        const TablePtr table = tableOf(text);
        return analysed(table, fullyGrown(*table, "y"));
    }
    static QStringList branches(const AnalysisPtr& analysis, const Wording& wording = {}) {
        const TreeWords words(treeOf(analysis));
        QStringList texts;
        for (int id = 1; id < treeOf(analysis).size(); ++id)
            texts << words.branch(id, wording);
        return texts;
    }

private Q_SLOTS:
    void wholeNumbersReadAsCounts_data() {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("texts");
        QTest::newRow("none or some") << QByteArray("0,a\n0,a\n1,b\n7,b\n") << "x = 0|x: 1 or more";
        QTest::newRow("a flag") << QByteArray("0,a\n0,a\n1,b\n1,b\n") << "x = 0|x = 1";
        QTest::newRow("ages") << QByteArray("18,a\n41,a\n42,b\n70,b\n") << "x: 41 or less|x: 42 or more";
        QTest::newRow("negative") << QByteArray("-9,a\n-1,a\n0,b\n9,b\n") << "x: -1 or less|x: 0 or more";
        QTest::newRow("missing") << QByteArray("0,a\n0,a\n1,b\n7,b\n,b\n") << "x = 0|x: 1 or more, or missing";
        QTest::newRow("nested") << QByteArray("0,a\n0,a\n0,a\n1,b\n1,b\n2,a\n9,a\n")
                                << "x = 0|x: 1 or more|x = 1|x: 2 or more";
        QTest::newRow("amounts") << QByteArray("100,a\n40000,a\n40001,b\n90000,b\n") << "x ≤ 40,000|x > 40,000";
        QTest::newRow("not whole") << QByteArray("0,a\n0,a\n1,b\n7.5,b\n") << "x ≤ 0.5|x > 0.5";
    }
    void wholeNumbersReadAsCounts() {
        QFETCH(QByteArray, rows);
        QFETCH(QString, texts);
        QCOMPARE(branches(grown("x,y\n" + rows)).join('|'), texts);
    }

    void roundingToDigitsAgreesWithText() {
        Random random(5);
        for (int trial = 0; trial < 50'000; ++trial) {
            const int digits = trial % 2 == 0 ? 15 : 1 + static_cast<int>(random.below(16));
            // Few digits of their own make halves and powers of ten common.
            const double own = trial % 3 == 0 ? random.below(2001) / 2.0 - 500 : random.normal();
            const double value = own * std::pow(10.0, static_cast<int>(random.below(50)) - 25);
            std::array<char, 40> text{};
            std::snprintf(text.data(), text.size(), "%.*e", digits - 1, value);
            QVERIFY2(roundToDigits(value, digits) == QByteArray(text.data()).toDouble(), text.data());
        }
    }

    void aFeatureKeepsItsDecimalsAcrossTheTree() {
        const AnalysisPtr analysis = grown("x,y\n1.5,a\n1.5,a\n2.5,b\n3.1,b\n3.2,a\n");
        QCOMPARE(branches(analysis).join('|'), "x ≤ 2.00|x > 2.00|x ≤ 3.15|x > 3.15");
        QCOMPARE(ruleText(treeOf(analysis), 3), "2.00 < x ≤ 3.15");
    }

    void exactWordsKeepThresholdsAndRealNames() {
        const AnalysisPtr analysis = grown("x,y\n0,a\n0,a\n1,b\n7,b\n");
        QCOMPARE(branches(analysis, {.names = {{"x", "Late payments"}}}).front(), "Late payments = 0");
        QCOMPARE(branches(analysis, {.exact = true, .names = {{"x", "Late payments"}}}).front(), "x <= 0.5");
    }

    void aShortenedThresholdSelectsTheSameRows() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const double unit = std::pow(10.0, seed % 15 - 8);
            QByteArray text = "x,y\n";
            for (int row = 0; row < 80; ++row)
                text += QByteArray::number((static_cast<double>(random.below(200'000)) - 50'000) * unit, 'g', 12) +
                        (random.below(2) == 0 ? ",a\n" : ",b\n");
            const AnalysisPtr analysis = grown(text);
            const Tree& tree = treeOf(analysis);
            const TreeWords words(tree);
            for (int id = 0; id < tree.size(); ++id) {
                if (tree.nodes[id].isLeaf())
                    continue;
                const QString shown = words.branch(id + 1);
                const double printed = shown.section(' ', -1).remove(',').toDouble();
                const Split& split = tree.nodes[id].split;
                QVERIFY2(split.below <= printed && printed < split.above, qPrintable(shown));
            }
        }
    }

    void aShortenedListNamesItsCommonestCategories() {
        const AnalysisPtr analysis = grown("x,y\na,n\nb,n\nb,n\nc,n\nd,n\nd,n\nd,n\ne,p\nf,p\n");
        QVERIFY(branches(analysis, {.mostCategories = 2}).contains("x: b, d +2 more"));
        QVERIFY(branches(analysis).contains("x: a, b, c, d"));
    }

    void everyRuleOfALongChainHoldsItsOwnRow() {
        const TablePtr table = chainTable(300);
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        const Tree& tree = treeOf(analysis);
        const RuleBook book(tree);
        QVERIFY(tree.depth() > 200);
        int row = 0;
        for (int id = 0; id < tree.size(); ++id) {
            if (!tree.nodes[id].isLeaf())
                continue;
            const std::vector<Clause> rule = book.clauses(id);
            QCOMPARE(rule.size(), 1U);
            QCOMPARE(rule[0].lower.exact, row == 0 ? -HUGE_VAL : row - 0.5);
            QCOMPARE(rule[0].upper.exact, row == 299 ? HUGE_VAL : row + 0.5);
            ++row;
        }
    }

    void anEndlessNameLosesWordsFromItsMiddle() {
        const QString name = branches(grown(QByteArray("balance ").repeated(12'500) + "x,y\n1.5,a\n2.5,b\n")).front();
        QVERIFY(name.size() < 220);
        QVERIFY2(name.contains("balance… balance") && name.endsWith("balance x ≤ 2"), qPrintable(name));
    }

    void graphvizReadsLongLabels() {
        QByteArray text = QByteArray("n\\\"&").repeated(9000).replace('"', '\'') + ",y\n";
        for (int row = 0; row < 3000; ++row)
            text += "category " + QByteArray::number(row % 1500) + (row % 2 == 0 ? ",a\n" : ",b\n");
        const AnalysisPtr analysis = grown(text);
        const QString dot = dotText(*analysis, analysis->current());
        QVERIFY(dot.size() > 60'000);
        for (const QString& line : QString(dot).replace("\\\\", "/").split(QRegularExpression(R"(\\n|\n)")))
            QVERIFY2(line.size() < 500, qPrintable(line.left(80)));
        if (QStandardPaths::findExecutable("dot").isEmpty())
            QSKIP("Graphviz is not installed");
        QProcess graphviz;
        graphviz.start("dot", {"-Tsvg"});
        graphviz.write(dot.toUtf8());
        graphviz.closeWriteChannel();
        QVERIFY(graphviz.waitForFinished());
        QVERIFY2(graphviz.exitCode() == 0, graphviz.readAllStandardError());
        QVERIFY(graphviz.readAllStandardOutput().contains("1498"));
    }
};

const Register<WordsTest> wordsTest(__FILE__);

} // namespace coppice::test

#include "core/base/random.h"
#include "words_test.moc"
