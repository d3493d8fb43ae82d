#include "core/analysis/monitoring/training_overlap.h"
#include "core/analysis/revisions.h"
#include "core/base/files.h"
#include "core/formats/scoring/row_story.h"
#include "core/formats/scoring/score_file.h"
#include "core/formats/scoring/scored_sheet.h"
#include "tests/core/synthetic.h"
#include "tests/support/loan_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <algorithm>

namespace coppice::test {

class ListsTest : public QObject {
    Q_OBJECT

    /// Notes each cell with its kind.
    struct SheetRecorder : SheetWriter {
        void text(std::string_view value) override { cells << "text " + fromUtf8(value); }
        void number(double value, std::string_view /*format*/) override { cells << "number " + exactText(value); }
        void date(double seconds) override { cells << "date " + exactText(seconds); }
        void endRow() override { cells << "end"; }

        QStringList cells;
    };

    QByteArray scored(const Analysis& analysis, const QByteArray& text, const ScoringChoices& choices, int model = 0) {
        writeAtomically(folder_.filePath("in.csv"), text);
        notes_ = scoreFile(folder_.filePath("in.csv"), {}, analysis, analysis.models[model],
                           folder_.filePath("out.csv"), unwatched(), choices)
                     .notes.join('\n');
        return readFile(folder_.filePath("out.csv"));
    }
    static QByteArrayList linesOf(const QByteArray& text) { return text.trimmed().split('\n'); }
    static AnalysisPtr grownOn(const QByteArray& text) {
        const TablePtr table = tableOf(text);
        return analysed(table, fullyGrown(*table, "y"));
    }
    /// Whether a part of a reason is true of the value that it starts with.
    static bool isTrueRemark(double value, const QString& remark) {
        const QList<std::pair<QString, std::function<bool(double, double)>>> forms = {
            {"over (\\S+), up to (\\S+)", [=](double low, double high) { return value > low && value <= high; }},
            {"(\\S+) to (\\S+)", [=](double low, double high) { return value >= low && value <= high; }},
            {"over (\\S+)", [=](double low, double) { return value > low; }},
            {"(\\S+) or more", [=](double low, double) { return value >= low; }},
            {"(\\S+) or less", [=](double high, double) { return value <= high; }}};
        for (const auto& [pattern, holds] : forms)
            if (const auto match = QRegularExpression('^' + pattern + '$').match(remark); match.hasMatch())
                return holds(match.captured(1).remove(',').toDouble(), match.captured(2).remove(',').toDouble());
        return remark.isEmpty() || remark == "not missing";
    }

    static constexpr auto awkwardRows = "id,card,account,phone,note,day,x\n"
                                        "007,1234567890123456789,123456789012,+442071234567,=1+1,1970-01-02,9\n"
                                        "8,2234567890123456789,12,+442071234568,3-4,,1\n";

    QTemporaryDir folder_;
    QString notes_;

private Q_SLOTS:
    void aListIsTheWholeFileStablySorted() {
        Settings settings = settingsFor("status");
        settings.forest.trees = 5;
        const AnalysisPtr analysis =
            analysed(tableOf(loanBook(600, 1)), setUpOf(settings, {"tree", "forest"}, {{"income", true}}));
        const QByteArray text = loanBook(5000, 2);
        for (int model = 0; model < std::ssize(analysis->models); ++model) {
            const QByteArray whole = scored(*analysis, text, {}, model);
            const QByteArrayList lines = linesOf(whole);
            const ColumnPtr scores = tableOf(whole)->column("score");
            const double sign = analysis->models[model].model->ranksAscending() ? -1 : 1;
            Rows order = allRows(5000);
            std::ranges::stable_sort(order, std::greater(), [&](Row row) { return sign * scores->numbers[row]; });
            for (const auto& [top, count] : {std::pair("1", 1), {"15%", 750}, {"4,100", 4100}, {"9000", 5000}}) {
                QByteArrayList wanted = {"rank," + lines.front()};
                for (int rank = 1; rank <= count; ++rank)
                    wanted << QByteArray::number(rank) + ',' + lines[order[rank - 1] + 1];
                QCOMPARE(linesOf(scored(*analysis, text, {.top = parseTopRows(top)}, model)), wanted);
            }
        }
    }

    void aShareIsRoundedDownExactly() {
        for (const std::int64_t rows : {0, 1, 7, 1500, 5960, 999'999, 1'000'000})
            for (int tenths = 1; tenths <= 1000; ++tenths)
                QCOMPARE(parseTopRows(QString::number(tenths / 10.0) + '%').of(rows), tenths * rows / 1000);
        QCOMPARE(parseTopRows(" 1,5 % ").of(1000), 15);
        for (const char* word : {"", "0", "-5", "2.5", "101%", "0%", "many", "$5", "5%%", "inf"})
            VERIFY_CONTAINS(errorOf([&] { parseTopRows(word); }), "such as 15%");
    }

    void aListSaysWhereItDividesEqualScores() {
        const AnalysisPtr analysis = grownOn("x,y\n1,no\n2,no\n8,yes\n9,yes\n");
        const QByteArray text = "x\n1\n7\n8\n9\n";
        QCOMPARE(scored(*analysis, text, {.top = TopRows{2}}),
                 "rank,x,prediction,score,leaf\n1,7,yes,1,2\n2,8,yes,1,2\n");
        VERIFY_CONTAINS(notes_,
                        "among 3 rows with equal scores. It has the first 2 in the table's order, and leaves out 1");
        scored(*analysis, text, {.top = TopRows{3}});
        QCOMPARE(notes_, "");
        QCOMPARE(scored(*analysis, text, {.top = parseTopRows("10%")}), "rank,x,prediction,score,leaf\n");
        VERIFY_CONTAINS(notes_, "the list is empty");
    }

    void rowsWithoutAScoreComeLast() {
        Settings settings = settingsFor("y");
        const AnalysisPtr analysis =
            analysed(tableOf("s,y\n1,yes\n2,no\n3,yes\n4,no\n5,no\n6,no\n"), setUpOf(settings, {}, {{"s", true}}));
        const TablePtr list = tableOf(scored(*analysis, "id,s\na,\nb,5\nc,-2\nd,\n", {.top = TopRows{4}}));
        QCOMPARE(cellsOf(*list, "id").join(""), "cbad");
        VERIFY_CONTAINS(errorOf([&] { scored(*analysis, "s\n1\n", {.layout = {.withRules = true}}); }),
                        "is not a tree");
    }

    void namesDecisionsRulesAndReasonsFollowTheLeaf() {
        const std::vector<NodeLabel> labels = {{.id = 1, .decision = "approve"}, {.id = 2, .name = "=Risky, \"very\""}};
        const AnalysisPtr analysis =
            withLabels(*grownOn("x,y\n1.5,no\n2.5,no\n7.5,yes\n9.5,yes\n"), labels, unwatched());
        const ScoredLayout layout{.withReasons = true, .withRules = true, .names = {{"x", "Debt"}}};
        QCOMPARE(scored(*analysis, "x\n1\n8\n", {layout}),
                 "x,prediction,score,leaf,segment,decision,rule,reason\n"
                 "1,no,0,1,,approve,x <= 5,Debt is 1 (5 or less)\n"
                 "8,yes,1,2,\"'=Risky, \"\"very\"\"\",,x > 5,Debt is 8 (over 5)\n");
        QCOMPARE(rowStory(*analysis, 1, {}),
                 "Row 2 ends in leaf 1 because x is 2.5 (5 or less). There, the rate of y = "
                 "yes is 0.0%, among 2 rows in training. The decision is “approve”.");
    }

    void aReasonNamesWhatTrainingNeverSaw() {
        const AnalysisPtr analysis = grownOn("job,y\na,no\na,no\na,no\nb,yes\n");
        QCOMPARE(cellsOf(*tableOf(scored(*analysis, "id,job\n1,b\n2,pilot\n3,\n", {{.withReasons = true}})), "reason"),
                 QStringList({"job is b", "job is pilot (new here, so treated like most)", "job is missing"}));
    }

    void everyReasonIsTrueOfItsRow() {
        const auto draw = [](bool finer) {
            return [finer](Random& random) -> QVariantList {
                return {finer ? random.uniform() * 9 : upTo(random, 9), random.uniform(), upTo(random, 90'000) / 7.0,
                        chance(random, 0.4)};
            };
        };
        const TablePtr table = drawnTable("count,share,sum,y", 300, draw(false));
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        const QRegularExpression fact(R"(^(\w+) is (\S+)(?: \((.*)\))?$)");
        for (const TablePtr& rows : {table, drawnTable("count,share,sum,y", 600, draw(true), 2)}) {
            const ScoredRows all(*analysis, analysis->models[0], *rows, unwatched());
            const ScoredColumns columns(all, nullptr, {.withReasons = true});
            for (Row row = 0; row < rows->rowCount(); ++row) {
                for (const QString& part : fromUtf8(columns.reason(row)).split("; ")) {
                    const QRegularExpressionMatch match = fact.match(part);
                    QVERIFY2(match.hasMatch(), qPrintable(part));
                    const double value = rows->column(match.captured(1))->numbers[row];
                    const double told = match.captured(2).remove(',').toDouble();
                    VERIFY_NEAR(told, value, 0.0051);
                    QVERIFY2(isTrueRemark(value, match.captured(3)) && isTrueRemark(told, match.captured(3)),
                             qPrintable(part));
                }
            }
        }
    }

    void textStaysTextInCsv() {
        const AnalysisPtr analysis = grownOn("x,y\n1,no\n9,yes\n");
        QCOMPARE(linesOf(scored(*analysis, awkwardRows, {})).at(1).left(37), "007,1234567890123456789,123456789012,");
        QCOMPARE(scored(*analysis, awkwardRows, {{.format = ScoredFormat::SpreadsheetCsv}}),
                 "\xEF\xBB\xBF"
                 R"(id,card,account,phone,note,day,x,prediction,score,leaf
"=""007""","=""1234567890123456789""","=""123456789012""","=""+442071234567""",'=1+1,1970-01-02,9,yes,1,2
8,"=""2234567890123456789""",12,"=""+442071234568""","=""3-4""",,1,no,0,1
)");
    }

    void guardedCodesAreScoredAsBefore() {
        const QByteArray text = "zip,y\n007,no\n007,no\n008,yes\n";
        const AnalysisPtr analysis = grownOn(text);
        const QByteArray guarded = scored(*analysis, text, {{.format = ScoredFormat::SpreadsheetCsv}});
        QVERIFY(linesOf(scored(*analysis, guarded, {})).back().endsWith(",yes,1,2,yes,1,2"));
    }

    void textStaysTextInASheet() {
        const AnalysisPtr analysis = grownOn("x,y\n1,no\n9,yes\n");
        const TablePtr table = newData(*analysis, awkwardRows);
        const ScoredRows all(*analysis, analysis->models[0], *table, unwatched());
        const ScoredColumns columns(all, nullptr, {.withRules = true});
        SheetRecorder sheet;
        scoredSheet(columns, *writtenCellsOf(*table), 2).fill(sheet);
        QCOMPARE(sheet.cells.join('|'),
                 "text 007|text 1234567890123456789|number 123456789012|text +442071234567|text =1+1|date 86400|"
                 "number 9|text yes|number 1|number 2|text x > 5|end|"
                 "text 8|text 2234567890123456789|number 12|text +442071234568|text 3-4|text |"
                 "number 1|text no|number 0|number 1|text x <= 5|end");
    }

    void theTrainingRowsAreRecognisedInAnyOrderAndMixture() {
        const QByteArray text = loanBook(1000, 1);
        const AnalysisPtr analysis = analysed(tableOf(text), settingsFor("status"));
        const auto overlapOf = [&](const QByteArrayList& lines) {
            return trainingOverlap(*analysis->experiment, *newData(*analysis, lines.join('\n')));
        };
        QByteArrayList lines = linesOf(text);
        const QByteArrayList others = linesOf(loanBook(1000, 2));
        QCOMPARE(overlapOf(others).note("t.csv"), "");

        const TrainingOverlap some = overlapOf(others + lines.mid(1, 400));
        QCOMPARE(some.learned,
                 std::ranges::count_if(analysis->experiment->training->rows, [](Row row) { return row < 400; }));
        QVERIFY(!some.holdsTrainingRows() && some.note("t.csv").contains("only partly new"));
        QVERIFY(overlapOf(lines.first(401)).holdsTrainingRows());

        std::reverse(lines.begin() + 1, lines.end());
        for (QByteArray& line : lines)
            line += ",more";
        QVERIFY(overlapOf(lines).isWhole);
        scored(*analysis, lines.join('\n'), {});
        VERIFY_CONTAINS(notes_, "so it is not new data");
    }

    void coarseRowsThatMatchByChanceAreNew() {
        const auto draw = [](Random& random) -> QVariantList {
            return {upTo(random, 3), upTo(random, 4), chance(random, 0.3)};
        };
        const AnalysisPtr analysis = analysed(drawnTable("a,b,y", 500, draw), settingsFor("y"));
        QCOMPARE(trainingOverlap(*analysis->experiment, *drawnTable("a,b,y", 500, draw, 2)).note("t.csv"), "");
    }
};

const Register<ListsTest> listsTest(__FILE__);

} // namespace coppice::test

#include "lists_test.moc"
