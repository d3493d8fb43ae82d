#include "core/base/files.h"
#include "core/formats/scoring/list_order.h"
#include "core/formats/scoring/score_file.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

namespace coppice::test {

class ListOrderTest : public QObject {
    Q_OBJECT

    /// A synthetic table sorted by `id`, in which `x` alone tells the outcome's chance.
    static QByteArray customers(int rows, int seed) {
        Random random(seed);
        QByteArray text = "id,x,value,\"town, city\",y\n";
        for (int id = 1; id <= rows; ++id) {
            const auto x = static_cast<int>(random.below(3));
            const QString value = random.below(10) == 0 ? QString() : QString::number(random.below(50));
            const char* outcome = random.below(20) == 0 ? "" : random.uniform() < 0.1 + 0.3 * x ? "yes" : "no";
            text += QStringLiteral("%1,%2,%3,t%4,%5\n")
                        .arg(id)
                        .arg(x)
                        .arg(value)
                        .arg(random.below(4))
                        .arg(outcome)
                        .toUtf8();
        }
        return text;
    }
    TablePtr listOf(const ScoringChoices& choices, int model = 0) {
        scoreFile(folder_.filePath("in.csv"), {}, *analysis_, analysis_->models[model], folder_.filePath("out.csv"),
                  unwatched(), choices);
        return tableOf(readFile(folder_.filePath("out.csv")));
    }
    /// The ids of the rows that `keeps`, by the tree's score and then by `keys`, both falling.
    QStringList sortedIds(const Buffer<double>& keys, const std::function<bool(Row)>& keeps) {
        const TablePtr all = listOf({});
        std::vector<std::tuple<double, double, Row>> rows;
        for (Row row = 0; row < all->rowCount(); ++row)
            if (keeps(row))
                rows.emplace_back(-all->column("score")->numbers[row], std::isnan(keys[row]) ? HUGE_VAL : -keys[row],
                                  row);
        std::ranges::sort(rows);
        QStringList ids;
        for (const auto& each : rows)
            ids << QString::number(std::get<Row>(each) + 1);
        return ids;
    }

    QTemporaryDir folder_;
    AnalysisPtr analysis_;

private Q_SLOTS:
    void initTestCase() {
        Settings settings = settingsFor("y");
        settings.features = {"x", "value"};
        settings.tree = {.method = TreeMethod::Cart, .maxDepth = 1};
        analysis_ = analysed(tableOf(customers(600, 1)), setUpOf(settings, {"tree", "forest"}));
        writeAtomically(folder_.filePath("in.csv"), customers(2000, 2));
    }

    void aColumnOrAModelOrdersEqualScores() {
        const TablePtr all = listOf({});
        const auto inTown = [&](Row row) { return all->column("town, city")->text(row) != "t1"; };
        const QString condition = R"("town, city" <> 't1')";
        QCOMPARE(cellsOf(*listOf({.top = TopRows{900}, .condition = condition, .tieBreak = "VALUE"}), "id"),
                 sortedIds(all->column("value")->numbers, inTown).first(900));
        const QStringList byForest = sortedIds(listOf({}, 1)->column("score")->numbers, inTown);
        QCOMPARE(cellsOf(*listOf({.top = TopRows{50, true}, .condition = condition, .tieBreak = "forest"}), "id"),
                 byForest.first(byForest.size() / 2));
        VERIFY_CONTAINS(errorOf([&] { listOf({.tieBreak = "town, city"}); }), "cannot break ties");
        VERIFY_CONTAINS(errorOf([&] { listOf({.tieBreak = "worth"}); }), "cannot be broken by “worth”");
    }

    void aDrawRepeatsAndFavoursNoPartOfASortedFile() {
        const TablePtr list = listOf({.top = TopRows{300}, .tieBreak = "random"});
        QCOMPARE(flattened(*listOf({.top = TopRows{300}, .tieBreak = "random"})), flattened(*list));
        QCOMPARE(cellsOf(*list, "score"), cellsOf(*listOf({.top = TopRows{300}}), "score"));
        VERIFY_NEAR(std::ranges::count_if(list->column("id")->numbers, [](double id) { return id > 1000; }), 150, 30);
    }

    void aConditionAloneKeepsTheOrderAndColumnsComeAsAsked() {
        const TablePtr list =
            listOf({.layout = {.columns = QStringList{"town, city", "value,ID,id"}}, .condition = "id IN (9, 4)"});
        QCOMPARE(list->names().first(4), (QStringList{"town, city", "value", "id", "prediction"}));
        QCOMPARE(cellsOf(*list, "id"), (QStringList{"4", "9"}));
        VERIFY_CONTAINS(errorOf([&] { listOf({.layout = {.columns = QStringList{"valeu"}}}); }), "“value”");
    }

    void theControlGroupIsItsShareAndSpreadOverTheRanks() {
        const TablePtr list = listOf({.layout = {.controlShare = 0.25}, .top = TopRows{1000}, .tieBreak = "random"});
        const QStringList groups = cellsOf(*list, "group");
        QCOMPARE(groups.count("control"), 250);
        QCOMPARE(groups.count("contact"), 750);
        VERIFY_NEAR(groups.first(500).count("control"), 125, 25);
        QCOMPARE(cellsOf(*list, "id"), cellsOf(*listOf({.top = TopRows{1000}, .tieBreak = "random"}), "id"));
    }

    void onlyRowsThatHaveTheOutcomeAreLeftOut() {
        const auto eligibleIn = [&](const QByteArray& text) {
            const TablePtr table = newData(*analysis_, text);
            const ScoredRows scored(*analysis_, analysis_->models[0], *table, unwatched());
            return eligibleRows(scored, {.withoutPositives = true}, unwatched()).rows;
        };
        QCOMPARE(eligibleIn("x,value,y\n1,1,no\n2,1,yes\n0,1,\n"), (Rows{0, 2}));
        QCOMPARE(eligibleIn("x,value,y\n1,1,\n2,1,\n"), (Rows{0, 1}));
        QCOMPARE(eligibleIn("x,value\n1,1\n2,1\n"), (Rows{0, 1}));
    }
};

const Register<ListOrderTest> listOrderTest(__FILE__);

} // namespace coppice::test

#include "list_order_test.moc"
