#include "core/base/parallel.h"
#include "core/formats/project/project.h"
#include "core/formats/sql/scorecard_sql.h"
#include "core/formats/text/scorecard_text.h"
#include "tests/core/synthetic.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QSqlError>
#include <QTemporaryDir>

namespace coppice::test {

class ScorecardTest : public QObject {
    Q_OBJECT

    static AnalysisPtr carded(const TablePtr& table, const QString& target, const QString& positive = {}) {
        Settings settings = settingsFor(target);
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
        QSqlQuery query = sqliteWith(*experiment.table);
        QVERIFY2(query.exec(scorecardSql(cardOf(analysis), experiment, "my data", SqlDialect::Ansi)),
                 qPrintable(query.lastError().text()));
        for (const Row row : wanted.rows) {
            QVERIFY(query.next());
            VERIFY_NEAR(query.value("score").toDouble(), wanted.scores[row], 1e-14);
            QCOMPARE(Scorecard::probabilityAt(query.value("points").toInt()), wanted.scores[row]);
            QCOMPARE(query.value("prediction").toString(), experiment.target->classes[wanted.labels[row]]);
        }
        QVERIFY(!query.next());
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
        const Grid grid = scorecardGrid(cardOf(analysis));
        QCOMPARE(grid.cell(0, 2).value, cardOf(analysis).parts().basePoints);
        VERIFY_CONTAINS(plainText(grid), "up to 48");
    }

    void recoversTheTrueOdds() {
        // The second feature follows the first, so their weights of evidence alone would count the effect twice.
        const TablePtr table = drawnTable("a,b,y", 30'000, [](Random& random) -> QVariantList {
            const int a = upTo(random, 2);
            const int b = chance(random, 0.8) == 1 ? a : 1 - a;
            return {a, b, chance(random, Scorecard::probabilityAt(520 - 40 * a - 20 * b))};
        });
        const Scorecard::Parts parts = cardOf(carded(table, "y")).parts();
        int points = parts.basePoints;
        for (const Scorecard::Characteristic& each : parts.characteristics) {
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
        compareWithSqlite(carded(loans(), "Defaulted", "No"));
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
            QCOMPARE(plainText(scorecardFileGrid(cardOf(other))), plainText(scorecardFileGrid(cardOf(analysis))));
            QVERIFY(predictionsOf(other, *table).scores == predictionsOf(analysis, *table).scores);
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
