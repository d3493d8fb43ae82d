#include "core/analysis/profile/profile_words.h"
#include "core/analysis/revisions.h"
#include "core/formats/grids/profile_grids.h"
#include "core/tree/router.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class ProfileTest : public QObject {
    Q_OBJECT

    /// Synthetic customers. Students are younger, and churn more.
    static TablePtr customers(int seed) {
        return drawnTable(
            "id,job,age,region,w,n,y", 500,
            [id = 0](Random& random) mutable -> QVariantList {
                const int isStudent = chance(random, 0.3);
                return {++id,
                        isStudent == 1 ? "student" : "worker",
                        upTo(random, 8) == 0 ? QVariant("") : 45 - 20 * isStudent + upTo(random, 15),
                        upTo(random, 10) == 0 ? QString() : QStringLiteral("r%1").arg(upTo(random, 3)),
                        0.2 + 3 * random.uniform(),
                        1 + upTo(random, 3),
                        chance(random, 0.1 + 0.5 * isStudent)};
            },
            seed);
    }
    static Settings onJob() {
        Settings settings = settingsFor("y");
        settings.features = {"job"};
        settings.tree = {.method = TreeMethod::Cart, .prune = false};
        return settings;
    }
    static int studentLeaf(const AnalysisPtr& analysis) {
        return treeOf(analysis).rate(1, 1) > treeOf(analysis).rate(2, 1) ? 1 : 2;
    }
    static ProfilePtr profiled(const AnalysisPtr& analysis, const SegmentChoice& choice) {
        return profileOf(*analysis, analysis->models[0], choice, unwatched());
    }
    static QString recordsOf(const AnalysisPtr& analysis, const SegmentChoice& choice) {
        return plainText(profileRecords(profiled(analysis, choice)));
    }

    struct Estimate {
        double mean = 0;
        double size = 0;
    };
    /// Of the line's share or mean, straight from the rows for which `holds` is true.
    static Estimate estimate(const Experiment& experiment, const ProfileLine& line,
                             const std::function<bool(Row)>& holds) {
        const Column& column = *line.column;
        double sum = 0;
        double weights = 0;
        double squares = 0;
        for (const SamplePtr& sample : {experiment.training, experiment.holdout}) {
            for (const Row row : sample->rows) {
                if (!holds(row) || (line.isMean() && column.isMissing(row)))
                    continue;
                const bool has = line.code == missingCode ? column.isMissing(row)
                                                          : column.isCategory() && column.codes[row] == line.code;
                const double weight = experiment.target->weight(row);
                sum += weight * (line.isMean() ? column.numbers[row] : static_cast<double>(has));
                weights += weight;
                squares += weight * weight;
            }
        }
        return {sum / weights, weights * weights / squares};
    }

private Q_SLOTS:
    void everyLineIsTheOraclesUnderEachKindOfWeight() {
        for (int seed = 0; seed < 6; ++seed) {
            Settings settings = onJob();
            settings.weights.column = QStringList{"", "w", "n"}[seed % 3];
            settings.weights.kind = seed % 3 == 2 ? WeightKind::Count : WeightKind::Sampling;
            const AnalysisPtr analysis = analysed(customers(seed), settings);
            const Experiment& experiment = *analysis->experiment;
            const ProfilePtr profile = profiled(analysis, {.node = studentLeaf(analysis)});
            const auto isIn = [&](Row row) { return experiment.table->column("job")->text(row) == "student"; };
            QCOMPARE(profile->leftOut, QStringList{"id"});
            QCOMPARE(profile->columns.size(), seed % 3 == 0 ? 6U : 5U);
            QCOMPARE(profile->columns[0][0].column->name, "job");
            QCOMPARE(profile->columns[1][0].column->name, "age");
            for (const std::vector<ProfileLine>& lines : profile->columns) {
                for (const ProfileLine& line : lines) {
                    const Estimate own = estimate(experiment, line, isIn);
                    const Estimate rest = estimate(experiment, line, std::not_fn(isIn));
                    const Estimate all = estimate(experiment, line, [](Row) { return true; });
                    VERIFY_NEAR(line.figures[0].value, own.mean, 1e-12);
                    VERIFY_NEAR(line.overall, all.mean, 1e-12);
                    VERIFY_NEAR(line.index(), 100 * own.mean / all.mean, 1e-9);
                    if (line.isMean())
                        continue;
                    const double pooled = (own.mean * own.size + rest.mean * rest.size) / (own.size + rest.size);
                    const double z =
                        (own.mean - rest.mean) / std::sqrt(pooled * (1 - pooled) * (1 / own.size + 1 / rest.size));
                    VERIFY_NEAR(line.figures[0].pValue, std::erfc(std::abs(z) / std::sqrt(2.0)), 1e-12);
                }
            }
        }
    }

    void meansAreTestedAsWelchDid() {
        // Both variances are 2, so t is 3 over the root of 2, on 2 degrees of freedom, where the tail has a closed
        // form.
        const TablePtr table = tableOf("job,x,same,when,y\na,1,0.1,2024-01-01,1\na,3,0.1,2024-01-03,1\n"
                                       "b,4,0.1,2024-02-01,0\nb,6,0.1,2024-02-03,0\nb,,0.1,,0\n");
        const AnalysisPtr analysis = analysed(table, onJob());
        const Grid grid = profileRecords(profiled(analysis, {.node = studentLeaf(analysis)}));
        QMap<QString, QStringList> means;
        for (int row = 0; row < grid.rowCount; ++row)
            for (int column = 2; column < grid.columnCount() && grid.cell(row, 1).text.isEmpty(); ++column)
                means[grid.cell(row, 0).text] << grid.cell(row, column).text;
        QCOMPARE(means["x"].first(2), (QStringList{"2", "3.5"}));
        VERIFY_NEAR(means["x"][3].toDouble(), 1 - std::sqrt(4.5 / 6.5), 1e-14);
        QCOMPARE(means["same"], (QStringList{"0.1", "0.1", "100", "1"}));
        QCOMPARE(means["when"][0], "2024-01-02");
        QCOMPARE(means["when"][2], "");
    }

    void aDecisionOrACutoffGivesTheProfileOfItsLeaves() {
        const AnalysisPtr plain = analysed(customers(1), onJob());
        const int leaf = studentLeaf(plain);
        const AnalysisPtr analysis =
            withLabels(*plain, std::array{NodeLabel{.id = leaf, .decision = "Call"}}, unwatched());
        const QString wanted = recordsOf(analysis, {.node = leaf});
        QCOMPARE(recordsOf(analysis, {.kind = SegmentChoice::Kind::Decision, .decision = "Call"}), wanted);
        QCOMPARE(recordsOf(analysis, {.kind = SegmentChoice::Kind::AboveCutoff, .cutoff = 0.1}), wanted);
        VERIFY_CONTAINS(errorOf([&] { profiled(analysis, {.node = 9}); }), "no node 9");
        VERIFY_CONTAINS(errorOf([&] { profiled(analysis, {.kind = SegmentChoice::Kind::Decision, .decision = "x"}); }),
                        "No leaf");
    }

    void allLeavesTogetherAgreeWithEachAlone() {
        Settings settings = onJob();
        settings.features = {"job", "age", "region"};
        settings.weights.column = "w";
        const AnalysisPtr analysis = analysed(customers(2), settings);
        const ProfilePtr all = profileOfLeaves(*analysis, analysis->models[0], unwatched());
        QCOMPARE(std::ssize(all->segments), treeOf(analysis).leafCount());
        QMap<std::pair<QString, int>, const ProfileLine*> together;
        for (const std::vector<ProfileLine>& lines : all->columns)
            for (const ProfileLine& line : lines)
                together.insert({line.column->name, line.code}, &line);
        for (std::size_t segment = 0; segment < all->segments.size(); ++segment) {
            const ProfilePtr alone = profiled(analysis, all->segments[segment].choice);
            for (const std::vector<ProfileLine>& lines : alone->columns) {
                for (const ProfileLine& line : lines) {
                    const ProfileLine::Figure& figure = together[{line.column->name, line.code}]->figures[segment];
                    VERIFY_NEAR(std::fmax(figure.value, -1), std::fmax(line.figures[0].value, -1), 1e-12);
                    VERIFY_NEAR(std::fmax(figure.pValue, -1), std::fmax(line.figures[0].pValue, -1), 1e-10);
                }
            }
        }
        QCOMPARE(profilesGrid(all, ProfileMeasure::Index, {}).cell(0, 2).text, "500");
    }

    void theNameSaysWhoIsInTheSegmentAndNotTheirOutcome() {
        const AnalysisPtr analysis = analysed(customers(3), onJob());
        QCOMPARE(suggestedName(*profiled(analysis, {.node = studentLeaf(analysis)}), {}), "Student, low age");
        QCOMPARE(suggestedName(*profiled(analysis, {.node = 0}), {}), "");
    }
};

const Register<ProfileTest> profileTest(__FILE__);

} // namespace coppice::test

#include "profile_test.moc"
