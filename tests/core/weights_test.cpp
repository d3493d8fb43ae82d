#include "core/analysis/learners/learner.h"
#include "core/analysis/revisions.h"
#include "core/formats/project/project.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"
#include "core/metrics/band.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace coppice::test {

class WeightsTest : public QObject {
    Q_OBJECT

    /// Synthetic rows of the features a, b and c and the target y, which is a number if `classes` is 0.
    static QByteArrayList randomLines(Random& random, int count, int classes) {
        QByteArrayList lines;
        for (int row = 0; row < count; ++row) {
            const double a = std::round(random.normal() * 100) / 100;
            const auto b = static_cast<int>(random.below(6));
            const auto c = static_cast<int>(random.below(5));
            const double signal = a + 0.4 * b - (c == 2 ? 1 : 0) + random.normal();
            const double y =
                classes == 0 ? std::round(1000 + 100 * signal) : std::clamp(std::floor(signal), 0.0, classes - 1.0);
            lines << (random.below(10) == 0 ? QByteArray() : QByteArray::number(a)) + ',' + QByteArray::number(b) +
                         ",k" + QByteArray::number(c) + ',' + QByteArray::number(y);
        }
        return lines;
    }
    static QByteArray withWeights(const QByteArrayList& lines, const std::vector<double>& weights) {
        QByteArray text = "a,b,c,y,w\n";
        for (int row = 0; row < lines.size(); ++row)
            text += lines[row] + ',' + QByteArray::number(weights[row], 'g', 17) + '\n';
        return text;
    }
    static QByteArray expanded(const QByteArrayList& lines, const std::vector<double>& counts) {
        QByteArray text = "a,b,c,y\n";
        for (int row = 0; row < lines.size(); ++row)
            text += QByteArray(lines[row] + '\n').repeated(static_cast<int>(counts[row]));
        return text;
    }
    static std::vector<double> wholeWeights(Random& random, qsizetype count, int least) {
        std::vector<double> weights(count);
        std::ranges::generate(weights, [&] { return least + static_cast<int>(random.below(4)); });
        return weights;
    }
    static Settings weighted(Settings settings, WeightKind kind = WeightKind::Sampling) {
        settings.weights = {"w", kind, {}};
        return settings;
    }
    static SetUp withModels(Settings settings, int classes, bool onlyWeighted,
                            const std::vector<ScoreChoice>& scores = {{"a"}}) {
        QStringList kinds;
        for (const Learner* learner : learners())
            if ((learner->takesWeights || !onlyWeighted) && (classes == 2 || learner != &learnerOf("logistic")))
                kinds << learner->key;
        settings.forest.trees = 10;
        return setUpOf(settings, kinds, scores);
    }

    /// Every figure of the JSON but one of each node's sizes.
    static QJsonArray figuresOf(const AnalysisPtr& analysis, const char* ignoredOfNodes) {
        const QJsonObject json = trainingJson(*analysis, unwatched());
        QJsonArray figures = {json["comparisons"]};
        for (const auto& each : json["models"].toArray()) {
            QJsonObject model = each.toObject();
            QJsonObject tree = model.take("tree").toObject();
            for (const auto& entry : tree.take("nodes").toArray()) {
                QJsonObject node = entry.toObject();
                node.remove(ignoredOfNodes);
                figures << node;
            }
            figures << model << tree;
        }
        return figures;
    }
    static const Figures& lastFigures(const AnalysisPtr& analysis) {
        return analysis->models.back().on(analysis->judgedSample())->figures;
    }
    static AnalysisPtr scored(const QByteArray& text, const QStringList& columns) {
        std::vector<ScoreChoice> scores;
        for (const QString& column : columns)
            scores.push_back({column, false});
        return analysed(tableOf(text), setUpOf(weighted(settingsFor("y")), {}, scores));
    }

private Q_SLOTS:
    void countsGiveTheFiguresOfTheExpandedTable() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            const int classes = std::array{2, 3, 0}[seed % 3];
            const QByteArrayList lines = randomLines(random, 90, classes);
            const std::vector<double> counts = wholeWeights(random, lines.size(), 0);
            Settings settings = settingsFor("y");
            settings.tree.method = seed < 3 ? TreeMethod::Cart : TreeMethod::Guided;
            const AnalysisPtr got = analysed(tableOf(withWeights(lines, counts)),
                                             withModels(weighted(settings, WeightKind::Count), classes, false));
            QCOMPARE(
                figuresOf(got, "rows"),
                figuresOf(analysed(tableOf(expanded(lines, counts)), withModels(settings, classes, false)), "rows"));
            QCOMPARE(got->experiment->dropped, std::ranges::count(counts, 0));
        }
    }

    void scalingSamplingWeightsChangesNothing() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            const int classes = std::array{2, 3, 0}[seed % 3];
            const QByteArrayList lines = randomLines(random, 150, classes);
            std::vector<double> weights = wholeWeights(random, lines.size(), 1);
            Settings settings = weighted(settingsFor("y"));
            settings.tree.method = seed < 3 ? TreeMethod::Cart : TreeMethod::Guided;
            const QJsonArray wanted = figuresOf(
                analysed(tableOf(withWeights(lines, weights)), withModels(settings, classes, true)), "weight");
            for (double& weight : weights)
                weight *= seed % 2 == 0 ? 0.001 : 7654.3;
            QCOMPARE(figuresOf(analysed(tableOf(withWeights(lines, weights)), withModels(settings, classes, true)),
                               "weight"),
                     wanted);
        }
    }

    /// Only sizes and variances tell the two apart.
    void wholeSamplingWeightsGiveTheRatesOfTheExpandedTable() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const int classes = std::array{2, 3, 0}[seed % 3];
            const QByteArrayList lines = randomLines(random, 200, classes);
            const std::vector<double> weights = wholeWeights(random, lines.size(), 1);
            const TablePtr table = tableOf(expanded(lines, weights));
            Settings settings = fullyGrown(*table, "y");
            settings.tree.maxDepth = 3;
            const AnalysisPtr wanted = analysed(table, setUpOf(settings, {"tree"}, {{"a"}}));
            const AnalysisPtr got =
                analysed(tableOf(withWeights(lines, weights)), setUpOf(weighted(settings), {"tree"}, {{"a"}}));
            QCOMPARE(treeOf(got).size(), treeOf(wanted).size());
            for (int id = 0; id < treeOf(got).size(); ++id) {
                VERIFY_NEAR(treeOf(got).rate(id, 0), treeOf(wanted).rate(id, 0), 1e-9);
                VERIFY_NEAR(treeOf(got).share(id), treeOf(wanted).share(id), 1e-12);
            }
            VERIFY_NEAR(treeOf(got).importance()[0], treeOf(wanted).importance()[0], 1e-9);
            for (const int model : {0, 1}) {
                for (const auto figure :
                     {&Figures::accuracyRatio, &Figures::auc, &Figures::ks, &Figures::accuracy, &Figures::rmse,
                      &Figures::rSquared, &Figures::capturedAtHalf, &Figures::areaRatio, &Figures::positiveShare})
                    VERIFY_NEAR(std::fmax(-9, got->models[model].on(Role::Training)->figures.*figure),
                                std::fmax(-9, wanted->models[model].on(Role::Training)->figures.*figure), 1e-9);
            }
            if (classes > 0)
                VERIFY_NEAR(got->models[0].on(Role::Training)->confusion.rows(1, 1) *
                                got->experiment->target->weightUnit,
                            wanted->models[0].on(Role::Training)->confusion.rows(1, 1), 1e-9);
        }
    }

    void intervalAndPairedTestFollowTheirDefinition() {
        Random random(3);
        const QByteArrayList lines = randomLines(random, 120, 2);
        std::vector<double> weights(lines.size());
        std::ranges::generate(weights, [&] { return std::exp(random.normal()); });
        const AnalysisPtr analysis = scored(withWeights(lines, weights), {"a", "b"});
        const Buffer<double>& outcomes = analysis->judgedSample().gains;
        const auto placementsBy = [&](const char* name) {
            const Buffer<double>& scores = analysis->experiment->table->column(name)->numbers;
            std::vector<double> placed;
            for (std::size_t row = 0; row < scores.size(); ++row) {
                double right = 0;
                double all = 0;
                for (std::size_t other = 0; other < scores.size(); ++other) {
                    const double lead = (outcomes[row] - outcomes[other]) *
                                        (std::fmax(-99, scores[row]) - std::fmax(-99, scores[other]));
                    const double weight = outcomes[row] == outcomes[other] ? 0 : weights[other];
                    right += weight * (lead == 0 ? 0.5 : static_cast<double>(lead > 0));
                    all += weight;
                }
                placed.push_back(right / all);
            }
            return placed;
        };
        const auto meanAndError = [&](const std::vector<double>& placed) {
            double mean = 0;
            double variance = 0;
            for (const double side : {0.0, 1.0}) {
                const auto sum = [&](const std::function<double(std::size_t)>& term) {
                    double total = 0;
                    for (std::size_t row = 0; row < placed.size(); ++row)
                        total += outcomes[row] == side ? term(row) : 0;
                    return total;
                };
                const double rows = sum([](std::size_t) { return 1; });
                const double total = sum([&](std::size_t row) { return weights[row]; });
                mean = sum([&](std::size_t row) { return weights[row] * placed[row]; }) / total;
                variance += rows / (rows - 1) * sum([&](std::size_t row) {
                                return std::pow(weights[row] * (placed[row] - mean) / total, 2);
                            });
            }
            return std::pair(mean, std::sqrt(variance));
        };
        std::vector<double> placed = placementsBy("b");
        const auto [auc, error] = meanAndError(placed);
        VERIFY_NEAR(lastFigures(analysis).auc, auc, 1e-11);
        VERIFY_NEAR(lastFigures(analysis).aucError, error, 1e-11);
        std::ranges::transform(placed, placementsBy("a"), placed.begin(), std::minus());
        const auto [difference, spread] = meanAndError(placed);
        VERIFY_NEAR(analysis->comparisons.front().pValue, std::erfc(std::abs(difference) / spread / std::sqrt(2.0)),
                    1e-10);
    }

    void aTreeHasTheIntervalOfItsScores() {
        Random random(4);
        const QByteArrayList lines = randomLines(random, 400, 2);
        const AnalysisPtr analysis =
            analysed(tableOf(withWeights(lines, wholeWeights(random, lines.size(), 1))), weighted(settingsFor("y")));
        for (const AssessmentPtr& each : analysis->models[0].assessments) {
            Figures wanted;
            measureCurve(each->sample->ranked(rowScoresOf(*analysis->models[0].model, *each, unwatched())),
                         *each->sample->perfect, true, wanted);
            VERIFY_NEAR(each->figures.intervalLow, wanted.intervalLow, 1e-12);
        }
    }

    void rowsThatWeighNextToNothingDoNotNarrowTheBand() {
        Random random(5);
        const QByteArrayList lines = randomLines(random, 4000, 2);
        std::vector<double> weights(lines.size(), 1e-6);
        std::fill_n(weights.begin(), 200, 1);
        const auto widthOf = [&](const QByteArrayList& some) {
            const Band band =
                bootstrapBand(*scored(withWeights(some, weights), {"b"})->models[0].on(Role::Holdout)->ranking, 0);
            return band.upper[100].y - band.lower[100].y;
        };
        VERIFY_NEAR(widthOf(lines) / widthOf(lines.first(200)), 1, 0.15);
    }

    void everyModelLearnsThePopulationRate() {
        Random random(6);
        const TablePtr table = tableOf("a,b,c,y\n" + randomLines(random, 1500, 2).join('\n'));
        Settings settings = settingsFor("y");
        settings.forest.minLeaf = 100;
        settings.weights.populationRate = 0.05;
        for (const TreeMethod method : {TreeMethod::Cart, TreeMethod::Guided}) {
            settings.tree.method = method;
            const AnalysisPtr analysis = analysed(table, withModels(settings, 2, true, {}));
            VERIFY_NEAR(treeOf(analysis).rate(0, 1), 0.05, 1e-3);
            const Sample& holdout = analysis->judgedSample();
            for (const ModelResult& result : analysis->models) {
                const Buffer<double> scores = rowScoresOf(*result.model, *result.on(holdout), unwatched());
                VERIFY_NEAR(std::inner_product(scores.begin(), scores.end(), holdout.weights.begin(), 0.0) /
                                holdout.totalWeight,
                            0.05, 0.015);
                QVERIFY2(result.on(holdout)->figures.accuracyRatio > 0.45, qPrintable(result.name));
            }
            settings.kind = "tree";
        }
    }

    void aPopulationRateFollowsThePositiveClass() {
        Settings settings = fullyGrown(*loans(), "Defaulted");
        settings.tree.maxDepth = 1;
        settings.weights.populationRate = 0.02;
        const TablePtr table = loans();
        const AnalysisPtr first = analysed(table, settings);
        const int other = 1 - first->experiment->positive;
        settings.positive = first->experiment->target->classes[other];
        VERIFY_NEAR(treeOf(analysed(table, settings, first)).rate(0, other), 0.02, 1e-11);
    }

    void theRarestClassIsByCases() {
        const TablePtr table = tableOf("x,y,w\n1,p,90\n1,q,2\n2,q,5\n");
        const AnalysisPtr analysis = analysed(table, weighted(settingsFor("y"), WeightKind::Count));
        QCOMPARE(analysis->experiment->positive, 1);
        QCOMPARE(analysis->experiment->featureNames(), QStringList{"x"});
    }

    void editsAndProjectsKeepTheWeights() {
        const QTemporaryDir folder;
        for (const int classes : {2, 0}) {
            for (const WeightKind kind : {WeightKind::Sampling, WeightKind::Count}) {
                Random random(classes);
                const QByteArrayList lines = randomLines(random, 300, classes);
                const QByteArray text = withWeights(lines, wholeWeights(random, lines.size(), 0));
                Settings settings = weighted(settingsFor("y"), kind);
                settings.weights.populationRate = classes == 2 ? std::optional(0.2) : std::nullopt;
                const AnalysisPtr trained = analysed(tableOf(text), withModels(settings, classes, true));
                const Tree& tree = treeOf(trained);
                AnalysisPtr edited = withEdit(
                    *trained,
                    [&](const TreeEditor& editor, Progress& progress) {
                        return editor.setSplit(0, tree.nodes[0].split, progress);
                    },
                    unwatched());
                for (int id = 0; id < tree.size(); ++id) {
                    QCOMPARE(treeOf(edited).nodes[id].weight, tree.nodes[id].weight);
                    VERIFY_NEAR(treeOf(edited).rate(id, 0), tree.rate(id, 0), 1e-9);
                }
                edited = withNewData(*edited, *newData(*edited, text), unwatched());
                saveProject(folder.filePath("p.coppice"), {edited->experiment->table, settings, edited, {}},
                            unwatched());
                const AnalysisPtr opened = loadProject(folder.filePath("p.coppice"), unwatched()).analysis;
                QCOMPARE(figuresOf(opened, ""), figuresOf(edited, ""));
                QCOMPARE(evaluationJson(*opened, *opened->samples.back(), {}),
                         evaluationJson(*edited, *edited->samples.back(), {}));
                // The new data is the whole table again, but a population rate does not reach it.
                const TablePtr whole = edited->experiment->table;
                double gain = 0;
                double weight = 0;
                double rows = 0;
                for (Row row = 0; row < whole->rowCount(); ++row) {
                    const double own = whole->column("w")->numbers[row];
                    const Target& target = *edited->experiment->target;
                    gain += classes == 2 && target.labels[row] == edited->experiment->positive ? own : 0;
                    weight += own;
                    rows += kind == WeightKind::Count ? own : own > 0 ? 1 : 0;
                }
                VERIFY_NEAR(opened->samples.back()->totalGain,
                            classes == 2 ? gain * rows / weight
                                         : opened->samples[0]->totalGain + opened->samples[1]->totalGain,
                            1e-6);
                QVERIFY(commandLineOf(*opened).contains(kind == WeightKind::Count ? " --weight w --weight-kind count"
                                                                                  : " --weight w"));
                QCOMPARE(commandLineOf(*opened).contains(" --population-rate 0.2"), classes == 2);
            }
        }
    }

    void newDataWithoutTheColumnSaysSo() {
        const AnalysisPtr analysis = analysed(tableOf("x,y,w\n1,0,1\n2,0,2\n3,1,3\n"), weighted(settingsFor("y")));
        const SamplePtr sample =
            withNewData(*analysis, *newData(*analysis, "x,y\n1,0\n3,1\n"), unwatched())->samples.back();
        QVERIFY(sample->weights.empty());
        QVERIFY(sample->notes.back().text.contains("has no weight column"));
    }

    void refusesBadWeights_data() {
        QTest::addColumn<QByteArray>("weight");
        QTest::addColumn<bool>("counts");
        QTest::addColumn<QString>("message");
        QTest::newRow("negative") << QByteArray("-2") << false << "negative in row 3";
        QTest::newRow("missing") << QByteArray() << false << "missing in row 3";
        QTest::newRow("text") << QByteArray("heavy") << false << "not a number in row 3";
        QTest::newRow("extreme") << QByteArray("1e200") << false << "1e100 in row 3";
        QTest::newRow("part of a case") << QByteArray("1.5") << true << "not a whole number in row 3";
        QTest::newRow("too many cases") << QByteArray("1e12") << true << "sampling weights";
    }
    void refusesBadWeights() {
        QFETCH(QByteArray, weight);
        QFETCH(bool, counts);
        QFETCH(QString, message);
        const TablePtr table = tableOf("x,w,y\n1,1,0\n2,2,0\n3," + weight + ",1\n4,1,1\n");
        const QString error = errorOf(
            [&] { analysed(table, weighted(settingsFor("y"), counts ? WeightKind::Count : WeightKind::Sampling)); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void refusesWhatCannotBeWeighted() {
        const TablePtr table = tableOf("x,y,w,z\n1,0,1,0\n2,0,2,0\n3,1,3,0\n");
        Settings settings = weighted(settingsFor("y"));
        const auto error = [&] { return errorOf([&] { analysed(table, settings); }); };
        settings.kind = "svm";
        QVERIFY(error().contains("cannot be given to the SVM"));
        settings.weights.column = "y";
        QVERIFY(error().contains("cannot be the weight too"));
        settings.weights.column = "z";
        QVERIFY(error().contains("0 in every row"));
        settings.weights = {{}, WeightKind::Sampling, 0.1};
        settings.task = Task::Regress;
        QVERIFY(error().contains("population rate"));
    }
};

const Register<WeightsTest> weightsTest(__FILE__);

} // namespace coppice::test

#include "weights_test.moc"
