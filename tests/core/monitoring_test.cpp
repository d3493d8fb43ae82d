#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/revisions.h"
#include "core/analysis/wording/findings.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/validation_grids.h"
#include "core/formats/project/project.h"
#include "core/formats/text/json.h"
#include "core/metrics/spread.h"
#include "core/sources/open_table.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <cstring>

namespace coppice::test {

/// New tables: their stability, their history and what is said of them.
class MonitoringTest : public QObject {
    Q_OBJECT

    struct Month {
        int seed = 1;
        int rows = 2000;
        /// Added to `usage`.
        double drift = 0;
        /// How much `usage` tells of the outcome.
        double signal = 2;
        const char* headings = "usage,age,region,w,bad";
    };

    static QByteArray textOf(const Month& month) {
        Random random(month.seed);
        QByteArray text = QByteArray(month.headings) + '\n';
        const bool hasOutcomes = text.count(',') == 4;
        for (int row = 0; row < month.rows; ++row) {
            const double usage = random.normal() + month.drift;
            const int bad = chance(random, 1 / (1 + std::exp(2 - month.signal * usage)));
            text += QByteArray::number(usage, 'f', 3) + ',' + QByteArray::number(20 + upTo(random, 50)) + ',';
            text += "NSEW"[upTo(random, 4)] + (',' + QByteArray::number(1 + upTo(random, 3)));
            text += hasOutcomes ? ',' + QByteArray::number(bad) + '\n' : QByteArray("\n");
        }
        return text;
    }
    static AnalysisPtr trained(const QStringList& models = {"tree"}, const QString& weight = {}) {
        Settings settings = settingsFor("bad");
        settings.forest.trees = 20;
        settings.weights.column = weight;
        return analysed(tableOf(textOf({})), setUpOf(settings, models));
    }
    static AnalysisPtr adding(const AnalysisPtr& analysis, const QString& name, const QByteArray& text,
                              const ColumnMatches& matches = {}) {
        const TablePtr pattern = patternFor(*analysis, matches);
        const TablePtr read = openTable(Source::fromBytes(name, text), {}, unwatched(), {.like = pattern.get()});
        return withNewData(*analysis, *withMatches(*read, *analysis, matches), unwatched(), matches);
    }
    static ValidationPtr validated(const AnalysisPtr& analysis, int model = 0) {
        return validate(analysis, model, {"region", Period::Year, {}}, unwatched());
    }
    static const Shift& shiftOf(const Validation& validation, const QString& column) {
        return *std::ranges::find(validation.reviews.back().features, column, &Shift::column);
    }
    /// The index as a textbook has it, of values with their weights.
    static double indexOverTenths(std::vector<std::pair<double, double>> expected,
                                  const std::vector<std::pair<double, double>>& actual) {
        const auto shareFrom = [](const auto& values, double least) {
            double reached = 0, all = 0;
            for (const auto& [value, weight] : values) {
                reached += value >= least ? weight : 0;
                all += weight;
            }
            return reached / all;
        };
        std::ranges::sort(expected, std::greater());
        double index = 0, above = HUGE_VAL;
        for (int tenth = 1; tenth <= 10; ++tenth) {
            const auto isShort = [&](const auto& value) { return shareFrom(expected, value.first) < tenth / 10.0; };
            const double edge = tenth == 10 ? -HUGE_VAL : std::ranges::partition_point(expected, isShort)->first;
            const double before = shareFrom(expected, edge) - shareFrom(expected, above);
            const double now = shareFrom(actual, edge) - shareFrom(actual, above);
            index += (now - before) * std::log(now / before);
            above = edge;
        }
        return index;
    }
    /// All that a reader is shown.
    static QString wordsOf(const AnalysisPtr& analysis) {
        const ValidationPtr validation = validated(analysis);
        QString text = plainText(findingGrid(*validation, validationFindings(*validation, {}))) +
                       plainText(historyGrid(*validation));
        for (const Review& review : validation->reviews) {
            for (const Shift& shift : review.features)
                text += plainText(shiftGrid(shift));
            if (review.groups)
                text += plainText(groupGrid(review, {}));
        }
        return text;
    }
    Project reopened(const Project& project) const {
        saveProject(folder_.filePath("p.coppice"), project, unwatched());
        return loadProject(folder_.filePath("p.coppice"), unwatched());
    }
    AnalysisPtr reopened(const AnalysisPtr& analysis) const {
        return reopened({analysis->experiment->table, analysis->experiment->settings, analysis}).analysis;
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void aCoarseSpreadHasTheBandsOfAFullSort() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const TablePtr table = awkwardTable(random, 50 + 150 * seed, 2);
            for (const char* name : {"smooth", "tied", "close", "huge", "day"}) {
                Buffer<double> values = table->column(name)->numbers;
                std::erase_if(values, [](double value) { return std::isnan(value); });
                std::vector<double> weights(seed % 2 == 0 ? 0 : values.size());
                std::ranges::generate(weights, [&] { return 1 + upTo(random, 9); });
                const Ranking full = Ranking::fromRows(values, std::vector<double>(values.size()), weights);
                const Ranking coarse = spreadOf(values, weights);
                const std::vector<double> edges = stabilityEdges(full);
                QCOMPARE(stabilityEdges(coarse), edges);
                QCOMPARE(bandShares(coarse, edges), bandShares(full, edges));
            }
        }
    }

    void aNumbersIndexIsThatOfTheSameColumnAsAScore() {
        for (const char* weight : {"", "w"}) {
            Settings settings = settingsFor("bad");
            settings.weights.column = weight;
            const AnalysisPtr analysis = adding(analysed(tableOf(textOf({})), setUpOf(settings, {"tree"}, {{"usage"}})),
                                                "may.csv", textOf({.seed = 2, .drift = 0.5}));
            const double psi = analysis->model("usage").stability(*analysis->samples.back());
            const auto weighed = [&](const Table& table, const Rows& rows) {
                std::vector<std::pair<double, double>> values;
                for (const Row row : rows)
                    values.emplace_back(table.column("usage")->numbers[row],
                                        *weight ? table.column("w")->numbers[row] : 1);
                return values;
            };
            VERIFY_NEAR(psi,
                        indexOverTenths(weighed(*tableOf(textOf({})), analysis->experiment->training->rows),
                                        weighed(*tableOf(textOf({.seed = 2, .drift = 0.5})), allRows(2000))),
                        1e-9);
            VERIFY_NEAR(shiftOf(*validated(analysis), "usage").psi, psi, 1e-12);
            VERIFY_NEAR(validated(analysis, 1)->reviews.back().shift->score.psi, psi, 1e-12);
        }
    }

    void missingAndUnseenValuesEachGetABand() {
        const TablePtr table = tableOf("c,y\n" + QByteArray("a,0\nb,1\nb,1\n,0\n").repeated(25));
        const AnalysisPtr analysis = adding(analysed(table, fullyGrown(*table, "y")), "new.csv",
                                            "c,n\n" + QByteArray("a,1\na,1\nb,1\n,1\nz,1\n").repeated(20));
        const ValidationPtr validation = validated(analysis);
        const Shift& shift = shiftOf(*validation, "c");
        QStringList titles;
        for (const ShiftBand& band : shift.bands)
            titles << band.title();
        QCOMPARE(titles.join('|'), "b|a|Missing|Not seen in training");
        const auto part = [](double before, double now) { return (now - before) * std::log(now / before); };
        QCOMPARE(shift.psi, part(0.5, 0.2) + part(0.25, 0.4) + part(0.25, 0.2) + part(0.5 / 100, 0.2));
    }

    void stabilityIsTheSameWithoutOutcomes() {
        for (const char* weight : {"", "w"}) {
            const AnalysisPtr analysis = trained({"tree", "forest"}, weight);
            const AnalysisPtr with = adding(analysis, "a.csv", textOf({.seed = 2, .drift = 0.7}));
            const AnalysisPtr without =
                adding(analysis, "a.csv", textOf({.seed = 2, .drift = 0.7, .headings = "usage,age,region,w"}));
            QVERIFY(!without->sample(Role::NewData));
            for (const int model : {0, 1})
                QCOMPARE(validated(without, model)->reviews.back().shift->score.psi,
                         with->models[model].stability(*with->samples.back()));
            QCOMPARE(validated(without)->reviews.back().shift->leaves.psi,
                     validated(with)->reviews.back().shift->leaves.psi);
            const Finding worst = validationFindings(*validated(without), {}).front();
            QVERIFY(worst.light == Light::Red && worst.topic == Topic::FeatureShift);
            VERIFY_CONTAINS(worst.text, "usage has shifted in a.csv");
        }
    }

    void noShiftIsReportedWhereThereIsNone() {
        const AnalysisPtr analysis = adding(trained(learnerKeys()), "same.csv", textOf({.seed = 2}));
        for (const ValidationPtr& validation : validateAll(analysis, {}, unwatched())) {
            const ModelShift& shift = *validation->reviews.back().shift;
            QVERIFY2(shift.score.psi < 0.06, qPrintable(shift.model));
            QCOMPARE(shift.isAgainstHoldout, shift.model != "tree" && shift.model != "logistic");
        }
    }

    void aForestWithoutAHoldoutHasNoBaseline() {
        const TablePtr table = tableOf(textOf({.rows = 200}));
        Settings settings = settingsFor("bad");
        settings.kind = "forest";
        settings.forest.trees = 10;
        settings.holdout.fraction = 0;
        const AnalysisPtr analysis = adding(analysed(table, settings), "a.csv", textOf({.seed = 2, .rows = 200}));
        QVERIFY(std::isnan(analysis->models[0].stability(*analysis->samples.back())));
        VERIFY_CONTAINS(wordsOf(analysis), "needs a holdout as its baseline");
    }

    void theNewestVerdictLeads() {
        AnalysisPtr analysis = adding(trained(), "may.csv", textOf({.seed = 2}));
        analysis = adding(analysis, "june.csv", textOf({.seed = 3, .signal = 0}));
        const ModelResult& tree = analysis->models.front();
        const QStringList verdicts = readingSentences(*analysis, tree);
        VERIFY_CONTAINS(verdicts.at(0), "(june.csv): very poor");
        VERIFY_CONTAINS(verdicts.at(1), "(holdout): ");
        VERIFY_CONTAINS(findingsOf(*analysis, tree, &tree, {}, {}).front(), "(june.csv)");
        const ValidationPtr validation = validated(analysis);
        const Finding worst = validationFindings(*validation, {}).front();
        QVERIFY(worst.light == Light::Red && worst.review == 2);
        VERIFY_CONTAINS(worst.text, "The accuracy ratio has fallen to");
        const Review& may = validation->reviews[1];
        const double z = (validation->reviews[0].figures.auc - may.figures.auc) / may.figures.aucError;
        QCOMPARE(may.shift->aucFallP, 1 - (1 + std::erf(z / std::sqrt(2))) / 2);
    }

    void aShiftThatLastsIsToldOnce() {
        AnalysisPtr analysis = adding(trained(), "may.csv", textOf({.seed = 2, .drift = 1}));
        analysis = adding(analysis, "june.csv", textOf({.seed = 3, .drift = 1, .headings = "usage,age,region,w"}));
        const QString words = wordsOf(analysis);
        QVERIFY2(words.contains("usage has shifted in june.csv") && !words.contains("shifted in may.csv"),
                 qPrintable(words));
        VERIFY_CONTAINS(words, "in may.csv, from " +
                                   fixedText(analysis->current().on(Role::Holdout)->figures.accuracyRatio) +
                                   " in the holdout");
    }

    void threeClassesAreSetAgainstGuessing() {
        const TablePtr table = tableOf("x,region,y\n" + QByteArray("1,N,a\n1,N,a\n2,N,b\n3,N,c\n").repeated(25));
        VERIFY_CONTAINS(wordsOf(analysed(table, fullyGrown(*table, "y"))),
                        "100.0% of the training rows is classed correctly, against 50.0% by always naming");
    }

    void aNewTablesDecisionsAreTold() {
        const AnalysisPtr decided =
            withLabels(*trained(), std::array{NodeLabel{.id = 0, .decision = "Call"}}, unwatched());
        VERIFY_CONTAINS(wordsOf(adding(decided, "may.csv", textOf({.seed = 2}))),
                        "The decisions in may.csv would be “Call” for 100.0% (100.0% in training).");
    }

    void aFileAgainTakesItsOwnPlace() {
        const QByteArray may = textOf({.seed = 2, .rows = 100});
        AnalysisPtr analysis = adding(adding(trained(), "m.csv", may), "m.csv", may);
        QCOMPARE(analysis->newTables.size(), 1);
        analysis = adding(analysis, "m.csv", textOf({.seed = 3, .rows = 100}));
        QCOMPARE(analysis->newTables.at(1)->name, "m.csv (2)");
        analysis = withoutNewData(*analysis, "m.csv", unwatched());
        QCOMPARE(analysis->newTables.size(), 1);
        QCOMPARE(analysis->samples.size(), 3);
        VERIFY_CONTAINS(allNotes(*adding(analysis, "old.csv", textOf({}))).join(' '), "so it is not new data");
    }

    void matchesAreRemembered() {
        const QByteArray theirs = textOf({.seed = 2, .headings = "used,age,region,w"});
        const AnalysisPtr analysis = trained();
        VERIFY_CONTAINS(errorOf([&] { adding(analysis, "a.csv", theirs); }), "“usage”");
        const Unmatched unmatched = unmatchedColumns(*analysis, *tableOf(theirs));
        QCOMPARE((QList{unmatched.needed, unmatched.optional, unmatched.spare}),
                 (QList<QStringList>{{"usage"}, {"bad"}, {"used"}}));
        const AnalysisPtr matched = reopened(adding(analysis, "a.csv", theirs, {{"used", "usage"}}));
        QVERIFY(shiftOf(*validated(adding(matched, "b.csv", theirs)), "usage").psi < 0.05);
        QVERIFY(shiftOf(*validated(adding(matched, "c.csv", textOf({.seed = 3}))), "usage").psi < 0.05);
        VERIFY_CONTAINS(errorOf([&] { adding(analysis, "a.csv", theirs, {{"used", "nothing"}}); }), "“nothing”");
    }

    void theHistoryReopensWhole() {
        for (const char* weight : {"", "w"}) {
            Settings settings = trained({"tree"}, weight)->experiment->settings;
            settings.folds = 3;
            const SetUp setUp = setUpOf(settings, {"tree"}, {{"usage", false, false, "region"}});
            AnalysisPtr analysis = analysed(tableOf(textOf({})), setUp);
            analysis = adding(analysis, "may.csv", textOf({.seed = 2}) + "0.1,30,Overseas,1,\n0.2,31,Overseas,1,1\n");
            analysis = adding(analysis, "june.csv", textOf({.seed = 3, .drift = 1, .headings = "usage,age,region,w"}));
            Project project{analysis->experiment->table, setUp, analysis};
            project.presentation.validation = {"region", Period::Month, {.psi = {0.2, 0.3}, .leastRows = 77}};
            const Project again = reopened(project);
            QVERIFY(again.presentation.validation == project.presentation.validation && again.setUp == setUp);
            QCOMPARE(wordsOf(again.analysis), wordsOf(analysis));
            VERIFY_CONTAINS(wordsOf(analysis), "Overseas");
            QCOMPARE(newTableJson(validateAll(again.analysis, {}, unwatched()), {}, {}),
                     newTableJson(validateAll(analysis, {}, unwatched()), {}, {}));
        }
    }

    void aLargeOldTableBecomesItsSummary() {
        const QByteArray rows = textOf({.seed = 2, .drift = 0.6}).mid(std::strlen(Month().headings) + 1);
        const AnalysisPtr large =
            adding(trained(), "big.csv", Month().headings + ('\n' + rows.repeated(mostEarlierRows / 2000 + 1)));
        const AnalysisPtr waiting = adding(large, "june.csv", textOf({.seed = 3, .headings = "usage,age,region,w"}));
        QCOMPARE(waiting->samples.back()->name, "big.csv");
        const AnalysisPtr later = reopened(adding(waiting, "july.csv", textOf({.seed = 4})));
        const NewTable& kept = *later->newTables.front();
        QVERIFY(kept.summary && !kept.table && kept.fingerprint &&
                kept.fingerprint == large->newTables[0]->table->fingerprint);
        const Review before = validated(large)->reviews[1];
        const Review after = validated(later)->reviews[1];
        QVERIFY(!after.isOfEarlierModel);
        QCOMPARE(after.figures.accuracyRatio, before.figures.accuracyRatio);
        QCOMPARE(after.shift->score.psi, before.shift->score.psi);
        QCOMPARE(plainText(featureShiftGrid(after, {})), plainText(featureShiftGrid(before, {})));
        const AnalysisPtr pruned = withPruningStep(*later, later->current().asTree()->step() + 1, unwatched());
        VERIFY_CONTAINS(wordsOf(pruned), "Only a summary of big.csv is kept, and its figures are of an earlier model");
    }

    void awkwardTablesAreValidatedForEveryTask() {
        for (const int classes : {0, 2, 3}) {
            Random random(classes);
            Settings settings = settingsFor("y");
            AnalysisPtr analysis =
                analysed(awkwardTable(random, 500, classes), setUpOf(settings, {"tree"}, {{"smooth", true}, {"few"}}));
            analysis = withNewData(*analysis, *awkwardTable(random, 300, classes), unwatched());
            for (const ValidationPtr& validation : validateAll(analysis, {"day", Period::Month, {}}, unwatched())) {
                const Review& review = validation->reviews.back();
                QVERIFY(review.calibration && review.groups && review.shift->score.psi >= 0);
                QCOMPARE(review.shift->score.psi, validation->result().stability(*review.sample));
                for (const Finding& finding : validationFindings(*validation, {}))
                    QVERIFY2(!finding.text.contains(QRegularExpression("nan|%\\d")), qPrintable(finding.text));
            }
        }
    }
};

const Register<MonitoringTest> monitoringTest(__FILE__);

} // namespace coppice::test

#include "monitoring_test.moc"
