#include "core/base/parallel.h"
#include "core/corrections/corrected_table.h"
#include "core/formats/project/project.h"
#include "core/formats/scorecard/card_grids.h"
#include "core/formats/scorecard/scorecard_sql.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/models/scorecard/partition.h"
#include "core/recipe/preparation.h"
#include "tests/core/synthetic.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QSqlError>
#include <QTemporaryDir>

namespace coppice::test {

class ScorecardTest : public QObject {
    Q_OBJECT

    static AnalysisPtr carded(const TablePtr& table, const QString& target, const QString& positive = {},
                              const ScorecardSettings& own = {}) {
        Settings settings = settingsFor(target);
        settings.scorecard = own;
        settings.kind = "logistic";
        settings.positive = positive;
        return analysed(table, settings);
    }
    static const Scorecard& cardOf(const AnalysisPtr& analysis) {
        return dynamic_cast<const Scorecard&>(*analysis->models[0].model);
    }
    static Predictions predictionsOf(const AnalysisPtr& analysis, const Table& table) {
        return cardOf(analysis).predict(table, allRows(table.rowCount()), analysis->experiment->positive, unwatched());
    }
    static void compareWithSqlite(const AnalysisPtr& analysis) {
        const Experiment& experiment = *analysis->experiment;
        QVERIFY(!cardOf(analysis).parts().characteristics.empty());
        const Predictions wanted = predictionsOf(analysis, *experiment.table);
        const ScoredRows scored(*analysis, analysis->current(), *experiment.table, unwatched());
        QSqlQuery query = sqliteWith(*experiment.table);
        QVERIFY2(query.exec(scorecardSql(*analysis, "my data", SqlDialect::Ansi)),
                 qPrintable(query.lastError().text()));
        for (const Row row : wanted.rows) {
            QVERIFY(query.next());
            VERIFY_NEAR(query.value("score").toDouble(), wanted.scores[row], 1e-14);
            const Scorecard& card = cardOf(analysis);
            const int points = query.value("points").toInt();
            QCOMPARE(card.scoreAt(points, experiment.positive), wanted.scores[row]);
            if (makesDecisions(analysis->current()))
                QCOMPARE(query.value("decision").toString(), scored.decision(row));
            QStringList reasons;
            for (const int place : card.explain(card.features(), row).reasons())
                reasons << card.columnOf(card.parts().characteristics[place]).name;
            for (int reason = 0; reason < 4; ++reason)
                QCOMPARE(query.value(QStringLiteral("reason_%1").arg(reason + 1)).toString(), reasons.value(reason));
            QCOMPARE(query.value("prediction").toString(), experiment.target->classes[wanted.labels[row]]);
        }
        QVERIFY(!query.next());
    }
    static const Characteristic* find(const AnalysisPtr& analysis, const QString& name) {
        const Scorecard& card = cardOf(analysis);
        return card.find(
            static_cast<int>(std::ranges::find(card.features(), name, &Column::name) - card.features().begin()));
    }
    static std::vector<int> valuePoints(const AnalysisPtr& analysis, const QString& name) {
        const Characteristic* each = find(analysis, name);
        return each ? std::vector(each->points.begin(), each->points.begin() + each->binning.valueBins())
                    : std::vector<int>();
    }
    static QString whyLeftOut(const AnalysisPtr& analysis, const QString& name) {
        const CardWords words(analysis->current());
        for (const LeftOut& each : leftOutOf(words.card(), scorecardInputsOf(words.experiment()), unwatched()))
            if (words.name(each.characteristic.feature) == name)
                return words.reason(each);
        return {};
    }
    static QString tableOfPoints(const AnalysisPtr& analysis) {
        return plainText(cardFileGrid(CardWords(analysis->current())));
    }
    /// A number from 0 to 99, whose rate of "y" is `rate`.
    static TablePtr risks(int rows, double (*rate)(int), const QByteArray& heading = "x,y") {
        return drawnTable(heading, rows, [=](Random& random) -> QVariantList {
            const int x = upTo(random, 100);
            return {x, chance(random, rate(x))};
        });
    }
    /// The best gain of all ways to join the cells into bins whose rate rises, at a price of 1 for each cut.
    static double bestRisingGain(const std::vector<BinTally>& cells, const Outcomes& outcomes) {
        double best = 0;
        for (unsigned cuts = 1; cuts < 1U << (cells.size() - 1); ++cuts) {
            double gain = 1;
            double lastRate = -1;
            BinTally bin;
            for (std::size_t cell = 0; cell < cells.size(); ++cell) {
                bin += cells[cell];
                if (cell + 1 < cells.size() && (cuts >> cell & 1) == 0)
                    continue;
                gain += bin.badRate() > lastRate ? outcomes.chiSquare(bin, outcomes.total.badRate()) - 1 : -1e9;
                lastRate = std::exchange(bin, {}).badRate();
            }
            best = std::max(best, gain);
        }
        return best;
    }

private Q_SLOTS:
    void informationValueIsTheTextbookSum() {
        // Of 40 positives and 60 others: a has 30 and 10, b has 5 and 40, and the missing have 5 and 10.
        const TablePtr table = tableOf("x,y\n" + QByteArray("a,1\n").repeated(30) + QByteArray("a,0\n").repeated(10) +
                                       QByteArray("b,1\n").repeated(5) + QByteArray("b,0\n").repeated(40) +
                                       QByteArray(",1\n,0\n,0\n").repeated(5));
        const ExperimentPtr experiment = prepare(table, settingsFor("y"), unwatched());
        double wanted = 0;
        for (const auto& [positives, others] :
             {std::pair(30 / 40.0, 10 / 60.0), {5 / 40.0, 40 / 60.0}, {5 / 40.0, 10 / 60.0}})
            wanted += (others - positives) * std::log(others / positives);
        VERIFY_NEAR(informationValue(*table->column("x"), *experiment->target, 1, allRows(100)), wanted, 1e-12);
    }

    void manyCategoriesOfNoiseGetNoPoints() {
        const AnalysisPtr analysis = carded(postcodeTable(), "bad");
        QCOMPARE(cardOf(analysis).requiredFeatures(),
                 Features({postcodeTable()->column("term"), postcodeTable()->column("usage")}));
        const Grid grid = cardGrid(CardWords(analysis->current()));
        QCOMPARE(grid.cell(0, 2).value, cardOf(analysis).parts().startingPoints);
        VERIFY_CONTAINS(plainText(grid), "50 or less");
    }

    void recoversTheTrueOdds() {
        // The second feature follows the first, so their weights of evidence alone would count the effect twice.
        const TablePtr table = drawnTable("a,b,y", 30'000, [](Random& random) -> QVariantList {
            const int a = upTo(random, 2);
            const int b = chance(random, 0.8) == 1 ? a : 1 - a;
            return {a, b, chance(random, PointScale().riskAt(520 - 40 * a - 20 * b))};
        });
        const Scorecard::Parts parts = cardOf(carded(table, "y")).parts();
        int points = parts.startingPoints;
        for (const Characteristic& each : parts.characteristics) {
            VERIFY_NEAR(each.points[0] - each.points[1], each.feature == 0 ? 40 : 20, 3);
            points += each.points[0];
        }
        VERIFY_NEAR(points, 520, 3);
    }

    void sqlGivesTheSameScores() {
        for (int seed = 0; seed < 4; ++seed) {
            Random random(seed);
            compareWithSqlite(carded(awkwardTable(random, 900, 2), "y"));
        }
        ScorecardSettings own;
        own.scale = {500, 20, 40};
        const PointDecisions decisions{{400, 450}, {"Don't", "", "Approve"}};
        for (const char* positive : {"No", "Yes"}) {
            const AnalysisPtr analysis = withPointDecisions(*carded(loans(), "Defaulted", positive, own), decisions);
            QVERIFY(pointDecisionsOf(analysis->current()) == decisions);
            compareWithSqlite(analysis);
        }
        const TablePtr hostile = tableOf(hostileText());
        compareWithSqlite(carded(hostile, hostile->names().back()));
        compareWithSqlite(carded(drawnTable("day,y", 300,
                                            [](Random& random) -> QVariantList {
                                                const int day = upTo(random, 60);
                                                return {QDate(2024, 1, 1).addDays(day).toString(Qt::ISODate),
                                                        chance(random, day / 60.0)};
                                            }),
                                 "y"));
    }

    void isTheSameOnOneThreadAndAfterReopening() {
        Random random(5);
        const TablePtr table = awkwardTable(random, 9000, 2);
        const AnalysisPtr analysis = carded(table, "y");
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), {table, analysis->experiment->settings, analysis}, unwatched());
        const AnalysisPtr reopened = loadProject(folder.filePath("p.coppice"), unwatched()).analysis;
        const auto oneThread = limitThreads(1);
        for (const AnalysisPtr& other : {reopened, carded(table, "y")}) {
            QCOMPARE(tableOfPoints(other), tableOfPoints(analysis));
            QVERIFY(predictionsOf(other, *table).scores == predictionsOf(analysis, *table).scores);
        }
    }

    void binsAreTheBestOfAllThatRise() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            Target target;
            target.classes = {"0", "1"};
            std::vector<BinTally> cells(8);
            for (int cell = 0; cell < 8; ++cell) {
                const double rate = 0.25 + 0.03 * cell + 0.03 * upTo(random, 6);
                for (int row = 0; row < 100 + cell; ++row)
                    cells[cell] += {1, 1, static_cast<double>(target.labels.emplace_back(chance(random, rate)))};
            }
            const Rows rows = allRows(std::ssize(target.labels));
            const Outcomes outcomes(target, 1, rows);
            VERIFY_NEAR(Partitioner(cells, outcomes).best(Trend::Rising, false).gain, bestRisingGain(cells, outcomes),
                        1e-9);
        }
    }

    void pointsRunOneWayUnlessTheDataInsist() {
        const std::vector<int> smooth =
            valuePoints(carded(risks(1500, [](int x) { return 0.1 + 0.003 * x; }), "y"), "x");
        QVERIFY(smooth.size() > 2 && std::ranges::is_sorted(smooth, std::greater()));

        const TablePtr valley = risks(4000, [](int x) { return 0.05 + 0.008 * std::abs(x - 40); });
        const std::vector<int> turning = valuePoints(carded(valley, "y"), "x");
        const auto peak = std::ranges::max_element(turning);
        QVERIFY(peak != turning.begin() && peak + 1 != turning.end());
        QVERIFY(std::is_sorted(turning.begin(), peak) && std::is_sorted(peak, turning.end(), std::greater()));

        Settings settings = settingsFor("y");
        settings.kind = "logistic";
        settings.monotone["x"] = Trend::Rising;
        for (const OwnBins& own : {OwnBins(), OwnBins{{"10"}, {"40"}, {"70"}, {"98"}}}) {
            if (!own.isEmpty())
                settings.scorecard.bins["x"] = own;
            const std::vector<int> forced = valuePoints(analysed(valley, settings), "x");
            QVERIFY(forced.front() > forced.back() && std::ranges::is_sorted(forced, std::greater()));
        }
    }

    void morePointsAreBetterWhateverThePositiveClass() {
        const auto rising = [](int x) { return 0.1 + 0.004 * x; };
        for (const char* positive : {"0", "1"}) {
            QVERIFY(
                std::ranges::is_sorted(valuePoints(carded(risks(2000, rising, "x,repaid"), "repaid", positive), "x")));
            const AnalysisPtr analysis = carded(risks(2000, rising, "x,isBad"), "isBad", positive);
            QVERIFY(std::ranges::is_sorted(valuePoints(analysis, "x"), std::greater()));
            VERIFY_CONTAINS(CardWords(analysis->current()).scale(), "they make isBad = 0 likelier");
        }
        ScorecardSettings own;
        own.goodClass = "1";
        QVERIFY(std::ranges::is_sorted(valuePoints(carded(risks(2000, rising), "y", {}, own), "x")));
        own.goodClass = "fine";
        VERIFY_CONTAINS(errorOf([&] { carded(risks(200, rising), "y", {}, own); }), "fine");
    }

    void whatIsLeftOutHasItsReason() {
        // The limit goes with the balance, so alone it looks risky, though at a given balance it is safe.
        const TablePtr table = drawnTable("balance,twin,limit,noise,flag,y", 8000, [](Random& random) -> QVariantList {
            const int balance = upTo(random, 100);
            const int limit = balance + upTo(random, 90);
            const int flag = chance(random, 0.01);
            return {balance, 10 * balance + upTo(random, 30),
                    limit,   upTo(random, 2),
                    flag,    chance(random, flag == 1 ? 0.85 : 1 / (1 + std::exp(2 - 0.06 * balance + 0.02 * limit)))};
        });
        const AnalysisPtr analysis = carded(table, "y");
        QCOMPARE(cardOf(analysis).parts().characteristics.size(), 2);
        VERIFY_CONTAINS(whyLeftOut(analysis, find(analysis, "twin") ? "balance" : "twin"), "near-copy");
        VERIFY_CONTAINS(whyLeftOut(analysis, "limit"), "its worst bin would earn the most");
        VERIFY_CONTAINS(whyLeftOut(analysis, "noise"), "By itself");
        QVERIFY(valuePoints(analysis, "flag").at(1) < -40);

        ScorecardSettings own;
        own.maxFeatures = 1;
        VERIFY_CONTAINS(whyLeftOut(carded(table, "y", {}, own), "flag"), "filled the card");
        own.characteristics = {"balance", "limit"};
        QVERIFY(!find(carded(table, "y", {}, own), "limit")->earnsPoints());
    }

    void noSignIsReversedAndNoBinRestsOnAFewRows() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            const AnalysisPtr analysis = carded(awkwardTable(random, 1500, 2), "y");
            for (const Characteristic& each : cardOf(analysis).parts().characteristics) {
                for (int bin = 0; bin < each.binning.size(); ++bin) {
                    QVERIFY(each.points[bin] * each.binning.evidence[bin] >= 0);
                    QVERIFY(each.binning.bins[bin].rows >= 20 || each.points[bin] == 0);
                }
            }
        }
    }

    void gradesAreBinnedWithTheirNeighbours() {
        const TablePtr table = drawnTable("grade,y", 9000, [](Random& random) -> QVariantList {
            const int rank = upTo(random, 25);
            return {QChar('A' + rank / 5) + QString::number(rank % 5 + 1), chance(random, 0.03 + 0.02 * rank)};
        });
        const AnalysisPtr analysis = carded(table, "y");
        QVERIFY(std::ranges::is_sorted(find(analysis, "grade")->binning.binOfCategory));
    }

    void aScoredFileHasPointsDecisionsAndReasonsAndUnknownValuesAreNeutral() {
        ScorecardSettings own;
        own.characteristics = {"Housing", "Late payments", "Debt ratio"};
        own.bins["Debt ratio"] = {{"20"}, {"40"}};
        own.bins["Housing"] = {{"Owner", "Mortgage"}};
        const AnalysisPtr analysis =
            withPointDecisions(*carded(loans(), "Defaulted", {}, own), {{520}, {"Decline", "Approve"}});
        const TablePtr fresh =
            newData(*analysis, "Housing,Late payments,Debt ratio\nOwner,0,10\nTenant,0,50\nBoat,0,10\n");
        const QTemporaryDir folder;
        writeScoredRows(folder.filePath("s.csv"), ScoredRows(*analysis, analysis->current(), *fresh, unwatched()),
                        nullptr, {.withReasons = true}, unwatched());
        const TablePtr scored = tableOf(readFile(folder.filePath("s.csv")));
        const std::vector<int> debt = valuePoints(analysis, "Debt ratio");
        const std::vector<int> housing = valuePoints(analysis, "Housing");
        const int start = cardOf(analysis).parts().startingPoints + valuePoints(analysis, "Late payments").front();
        QCOMPARE(scored->column("points")->numbers,
                 Buffer<double>(
                     {0.0 + start + debt[0] + housing[0], 0.0 + start + debt[2] + housing[1], 0.0 + start + debt[0]}));
        QCOMPARE(cellsOf(*scored, "decision"), QStringList({"Approve", "Decline", ""}));
        QCOMPARE(cellsOf(*scored, "reason_1"), QStringList({"", "Debt ratio", "Housing"}));
        QCOMPARE(cellsOf(*scored, "reason_2"), QStringList({"", "Housing", ""}));
    }

    void aWordAmongNumbersIsNeutralUnlessTrainingHadIt() {
        const TablePtr table = drawnTable("x,y", 3000, [](Random& random) -> QVariantList {
            const int x = upTo(random, 100);
            return {x < 3 ? QVariant("withheld") : QVariant(x), chance(random, x < 3 ? 0.8 : 0.003 * x)};
        });
        const AnalysisPtr analysis = carded(table, "y");
        const TablePtr fresh = newData(*analysis, "x,id\nWithheld,1\n,2\nfifty,3\n50,4\n");
        const ScoredRows scored(*analysis, analysis->current(), *fresh, unwatched());
        QCOMPARE(scored.score(0), scored.score(1));
        QVERIFY(scored.score(0) > 0.6);
        QCOMPARE(scored.score(2), cardOf(analysis).scoreAt(cardOf(analysis).parts().startingPoints, 1));
    }

    void codesForMissingHaveBinsOfTheirOwn() {
        const TablePtr table = drawnTable("months,y", 4000, [](Random& random) -> QVariantList {
            const int kind = upTo(random, 10);
            const int months = upTo(random, 60);
            return {kind == 0   ? QVariant(-999)
                    : kind == 1 ? QVariant(9999999)
                    : kind == 2 ? QVariant("")
                                : QVariant(months),
                    chance(random, kind == 0   ? 0.7
                                   : kind == 1 ? 0.03
                                               : 0.4 - 0.005 * months)};
        });
        const AnalysisPtr analysis =
            carded(prepared(corrected(*table, {}, unwatched()), {}, Fit::Exact, unwatched()), "y");
        QCOMPARE(cardOf(analysis).parts().characteristics.size(), 1);
        const Characteristic& months = *find(analysis, "months");
        const CardWords words(analysis->current());
        const int first = months.binning.valueBins();
        QCOMPARE(words.bin(months, first) + ", " + words.bin(months, first + 1) + ", " + words.bin(months, first + 2),
                 "code -999, code 9999999, missing");
        QVERIFY(months.points[first] < -30 && months.points[first + 1] > 30 && months.binning.bins.back().rows > 200);
    }

    void binsThatDoNotFitTheirColumnAreRefused() {
        for (const auto& [column, word] :
             {std::pair("Age", "old"), std::pair("Housing", "Castle"), std::pair("Agee", "30")}) {
            ScorecardSettings own;
            own.bins[column] = {{word}};
            VERIFY_CONTAINS(errorOf([&] { carded(loans(), "Defaulted", {}, own); }), column);
        }
    }

    void scoreBandsAddUpAndEndAtTheCutoffs() {
        const AnalysisPtr analysis = carded(loans(), "Defaulted");
        const Scorecard& card = cardOf(analysis);
        const Sample& holdout = *analysis->experiment->holdout;
        const Buffer<int> points = card.pointsOf(card.features(), holdout.rows, unwatched());
        const PointsSpread spread(*analysis->experiment, card, unwatched());
        const std::vector<ScoreBand> bands = spread.bands({{523}, {"Decline", "Approve"}});
        QCOMPARE(bands.back().running.holdout.rows, holdout.rows.size());
        for (const ScoreBand& band : bands) {
            const auto isInside = [&](int each) {
                return each >= band.from.value_or(each) && each <= band.to.value_or(each);
            };
            QCOMPARE(band.own.holdout.rows, std::ranges::count_if(points, isInside));
            QCOMPARE(band.decision, band.from >= 523 ? "Approve" : "Decline");
            QVERIFY(!(isInside(522) && isInside(523)));
        }
    }

    void needsTwoClasses() {
        Random random(0);
        for (const int classes : {0, 3})
            VERIFY_CONTAINS(errorOf([&] { carded(awkwardTable(random, 200, classes), "y"); }), "two classes");
    }
};

const Register<ScorecardTest> scorecardTest(__FILE__);

} // namespace coppice::test

#include "scorecard_test.moc"
