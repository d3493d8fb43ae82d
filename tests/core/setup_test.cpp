#include "core/analysis/study/targets.h"
#include "core/analysis/wording/narrative.h"
#include "core/corrections/exclusions.h"
#include "core/corrections/guesses.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class SetupTest : public QObject {
    Q_OBJECT

    static TablePtr customers() {
        QByteArray text = "row,Customer ID,comment,country,age,refund,bought\n";
        for (int row = 0; row < 400; ++row)
            text += QStringLiteral("%1,%2,said thing %1,NL,%3,%4,%5\n")
                        .arg(row + 1)
                        .arg(row * 7919 % 10'007)
                        .arg(row * 13 % 50)
                        .arg(row % 4 == 0 ? 9 : 0)
                        .arg(row % 4 == 0 ? "yes" : "no")
                        .toUtf8();
        return tableOf(text);
    }
    static QString positiveOf(const QByteArray& labels, const QString& wanted = {}) {
        ImportOptions options;
        options.dialect.header = false;
        const TargetPtr target = makeTarget(tableOf(QByteArray(labels).replace(' ', '\n'), options)->columns[0], {});
        return target->classes[choosePositive(*target, wanted)];
    }

private Q_SLOTS:
    void suggestsTargetAndFeaturesWithReasons() {
        const TablePtr table = customers();
        QCOMPARE(suggestTarget(*table), "bought");
        QStringList reasons;
        for (const ColumnPtr& column : table->columns)
            reasons << exclusionText(exclusionOf(*column));
        QCOMPARE(reasons.join(','), "identifier,identifier,free text,constant,,,");
        const ExperimentPtr experiment = prepare(table, settingsFor("BOUGHT"), unwatched());
        QCOMPARE(experiment->featureNames(), QStringList({"age", "refund"}));
        QCOMPARE(experiment->notes.size(), 1U);
    }

    void rowNamesAreAnIdentifierInAnyOrder() {
        QByteArray text = "x,y\n";
        for (int row = 0; row < 60; ++row)
            text += QStringLiteral("%1,%2,a\n").arg(row * 37 % 101).arg(row % 3).toUtf8();
        QCOMPARE(exclusionOf(*tableOf(text)->columns[0]), Exclusion::Identifier);
    }

    void aScoreAmongTheFeaturesGetsANote() {
        Settings settings = settingsFor("Defaulted");
        const auto isNoted = [&] {
            return std::ranges::count(
                notesOf(*analysed(loans(), setUpOf(settings, {"tree"}, {{"Bureau score", true}}))), "Bureau score",
                &Note::feature);
        };
        QCOMPARE(isNoted(), 1);
        settings.ignored = {"Bureau score"};
        QCOMPARE(isNoted(), 0);
    }

    void choosesThePositiveClass() {
        QCOMPARE(positiveOf("1 1 1 0"), "1");
        QCOMPARE(positiveOf("good Bad Bad"), "Bad");
        QCOMPARE(positiveOf("a a a b b typo"), "b");
        QCOMPARE(positiveOf("1 2 2", "2.0"), "2");
        VERIFY_CONTAINS(errorOf([] { positiveOf("a b", "c"); }), "Its classes are a and b");
    }

    void dropsOnlyRowsWithoutATargetAndWarnsOfLoneLabels() {
        const AnalysisPtr analysis = analysed(tableOf("x,y\n1,0\n,0\n3,1\n4,1\n5,\n6,05\n"), settingsFor("y"));
        QCOMPARE(analysis->experiment->dropped, 1);
        QCOMPARE(treeOf(analysis).nodes[0].rows, 5);
        VERIFY_CONTAINS(allNotes(*analysis).join('\n'), "only one row of “05”");
    }

    void usesTheDefaultRecipe() {
        const ExperimentPtr experiment = prepare(loans(), settingsFor("Defaulted"), unwatched());
        QCOMPARE(experiment->holdout->rows.size(), 1500U);
        VERIFY_NEAR(experiment->holdout->totalGain,
                    0.3 * (experiment->holdout->totalGain + experiment->training->totalGain), 1);
        QCOMPARE(std::tuple(experiment->growing.minLeaf, experiment->growing.maxDepth, experiment->prune),
                 std::tuple(59, 10, true));
        QVERIFY(prepare(loans(), settingsFor("Income"), unwatched())->target->isRegression());
        const ExperimentPtr small = prepare(tableOf(sampleText("golf")), settingsFor("Play"), unwatched());
        QVERIFY(!small->holdout && !small->prune && small->growing.minLeaf == 1);
    }

    void shufflesLikeScikitLearn() {
        Rows order = allRows(400);
        shuffleLikeNumPy(order, 0);
        QCOMPARE(Rows(order.begin(), order.begin() + 4), Rows({132, 309, 341, 196}));
        Settings settings = settingsFor("bought");
        settings.holdout = {0.01, Sampling::Shuffle, {}};
        QCOMPARE(prepare(customers(), settings, unwatched())->holdout->rows, Rows({132, 196, 309, 341}));
    }

    void explainsWhatCannotWork() {
        const auto problem = [](const TablePtr& table, const Settings& settings) {
            return errorOf([&] { analysed(table, settings); });
        };
        VERIFY_CONTAINS(problem(customers(), settingsFor("bougth")), "Did you mean “bought”");
        VERIFY_CONTAINS(problem(customers(), settingsFor("country")), "only one class, “NL”");
        VERIFY_CONTAINS(problem(tableOf("k,y\nx,a\nx,b\n"), settingsFor("y")), "no features");
        VERIFY_CONTAINS(problem(loans(), settingsFor("Loan ID")), "more than 1,000 classes");
        Settings settings = settingsFor("bought");
        settings.task = Task::Regress;
        VERIFY_CONTAINS(problem(customers(), settings), "Regression needs a number");
    }
};

const Register<SetupTest> setupTest(__FILE__);

} // namespace coppice::test

#include "setup_test.moc"
