#include "core/analysis/study/sampling.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/targets.h"
#include "core/corrections/features/one_class_part.h"
#include "core/corrections/guesses.h"
#include "core/formats/project/project.h"
#include "core/validation/findings.h"
#include "tests/support/suites.h"
#include "tests/support/synthetic_text.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

namespace coppice::test {

class CorrectedStudyTest : public QObject {
    Q_OBJECT

    /// One row in five is bad, and `cell` gives the column "x".
    static TablePtr book(const std::function<QString(bool bad, Random&)>& cell, int rows = 3000) {
        return correctedTable(syntheticText("x,z,y", rows, [&](int, Random& random) {
            const bool bad = random.below(5) == 0;
            const QString x = cell(bad, random);
            return QStringLiteral("%1,%2,%3").arg(x).arg(random.below(1'000'000)).arg(bad ? "bad" : "good");
        }));
    }
    static ExperimentPtr studyOf(const TablePtr& table, const Settings& settings = settingsFor("y")) {
        return analysed(table, settings)->experiment;
    }
    static QString found(const TablePtr& table) { return keysOf(studyOf(table)->corrections); }
    /// So many in ten of the bad rows have the cell `afterwards`. # is a number.
    static QString foundWhere(std::uint32_t tenths, const QString& usual, const QString& afterwards) {
        return found(book([&](bool bad, Random& random) {
            return QString(bad && random.below(10) < tenths ? afterwards : usual)
                .replace('#', QString::number(1 + random.below(60)));
        }));
    }
    static QString foundIn(const QString& header, const std::function<QString(int, Random&)>& line, int rows = 800) {
        return found(correctedTable(syntheticText(header, rows, line)));
    }
    static QByteArray customerMonths(const QString& name) {
        return syntheticText(name + ",age,income,balance,y", 2000, [](int row, Random& random) {
            Random own(7, row / 10);
            const std::array facts = {20 + own.below(50), own.below(90'000), own.below(2)};
            return QStringLiteral("C%1,%2,%3,%4,%5")
                .arg(row / 10)
                .arg(facts[0])
                .arg(facts[1])
                .arg(random.below(5000))
                .arg(facts[2]);
        });
    }
    static bool staysApart(const Rows& one, const Rows& other, const std::function<Row(Row)>& groupOf) {
        QSet<Row> groups;
        for (const Row row : one)
            groups.insert(groupOf(row));
        return !other.empty() && std::ranges::none_of(other, [&](Row row) { return groups.contains(groupOf(row)); });
    }
    static QString eventOf(const std::vector<std::pair<QString, std::int64_t>>& classes) {
        QStringList names;
        std::vector<std::int64_t> sizes;
        for (const auto& [name, rows] : classes) {
            names << name;
            sizes.push_back(rows);
        }
        return names[eventAmong(names, sizes)];
    }

private Q_SLOTS:
    void classicCartSetsManyCategoriesAsideUnlessTheyTell() {
        const auto postcodes = [](std::uint32_t shiftOfBad) {
            return book([=](bool bad, Random& random) {
                return QStringLiteral("P%1x").arg(random.below(100) + (bad ? shiftOfBad : 0));
            });
        };
        VERIFY_CONTAINS(studyOf(postcodes(0))->corrections.at(0).text, "“x” has 100 categories");
        QCOMPARE(found(postcodes(30)), "");
        Settings guided = settingsFor("y");
        guided.tree.method = TreeMethod::Guided;
        QCOMPARE(keysOf(studyOf(postcodes(0), guided)->corrections), "");
    }

    void whatIsKnownOnlyAfterwardsIsSetAside() {
        QCOMPARE(foundWhere(10, "paid", "written off"), "restates_outcome=x");
        QCOMPARE(foundWhere(10, "#", "1#0"), "restates_outcome=x");
        QCOMPARE(foundWhere(4, "0", "#"), "after_outcome=x");
        QCOMPARE(foundWhere(4, "", "#"), "after_outcome=x");
        QCOMPARE(foundWhere(4, "NA", "reason #"), "after_outcome=x");
        QCOMPARE(foundWhere(8, "#", ""), "after_outcome=x");
    }

    void whatTheDataCannotTellStaysAndIsAQuestion() {
        QCOMPARE(foundWhere(5, "open", "sold"), "possible_leak=x");
        QCOMPARE(foundWhere(3, "#", ""), "possible_leak=x");
        const TablePtr table =
            book([](bool bad, Random& random) { return bad && random.below(2) == 0 ? "sold" : "open"; });
        QCOMPARE(studyOf(table)->featureNames(), QStringList({"x", "z"}));
        Settings settings = settingsFor("y");
        settings.confirmed = {"x"};
        QCOMPARE(keysOf(studyOf(table, settings)->corrections), "");
    }

    void aStrongHonestFeatureStaysWithoutAnAlarm() {
        for (const double shift : {0, 1, 2, 3})
            QCOMPARE(found(book([&](bool bad, Random& random) {
                         return QString::number(random.normal() + (bad ? shift : 0));
                     })),
                     "");
        QCOMPARE(found(book([](bool bad, Random& random) { return random.below(bad ? 20 : 400) == 0 ? "1" : "0"; })),
                 "");
        QCOMPARE(foundIn(
                     "petal,island,y",
                     [](int row, Random& random) {
                         const int kind = row % 3;
                         return QStringLiteral("%1,%2,kind %3")
                             .arg((kind == 0 ? 0 : 6 + 3 * kind) + random.normal())
                             .arg(kind == 0 ? random.below(3) : kind)
                             .arg(kind);
                     },
                     150),
                 "");
        QCOMPARE(foundIn("x,z,y",
                         [](int row, Random& random) {
                             const double x = random.normal();
                             return QStringLiteral("%1,%2,%3").arg(x).arg(row % 7).arg(4 * x + random.normal());
                         }),
                 "");
    }

    void theHoldoutsOutcomesTakeNoPart() {
        Settings settings = settingsFor("y");
        settings.holdout.condition = "late = 1";
        const TablePtr table = correctedTable(syntheticText("x,late,y", 4000, [](int row, Random& random) {
            const std::uint32_t bad = random.below(2);
            return QStringLiteral("%1,%2,%3").arg(row < 60 ? random.below(2) : bad).arg(row < 60 ? 0 : 1).arg(bad);
        }));
        QCOMPARE(keysOf(studyOf(table, settings)->corrections), "");
    }

    void numbersAndManyClassesHaveTestsOfTheirOwn() {
        QCOMPARE(foundIn("log,band,claims,z,y",
                         [](int row, Random& random) {
                             const double amount = random.below(3) == 0 ? 0 : 1 + random.below(900);
                             return QStringLiteral("%1,b%2,%3,%4,%5")
                                 .arg(std::log1p(amount))
                                 .arg(static_cast<int>(amount / 300))
                                 .arg(amount > 0 ? 1 + row % 3 : 0)
                                 .arg(row % 7)
                                 .arg(amount);
                         }),
                 "after_outcome=log after_outcome=claims restates_outcome=band");
        QCOMPARE(foundIn("grade,z,y",
                         [](int, Random& random) {
                             const std::uint32_t step = random.below(6);
                             return QStringLiteral("g%1,%2,s%3").arg(step / 2).arg(random.below(100'000)).arg(step);
                         }),
                 "restates_outcome=grade");
    }

    void thePartsOfTheTargetAreSetAside() {
        QCOMPARE(
            foundIn("warmth,revenue,cost,y",
                    [](int, Random& random) {
                        const int warmth = static_cast<int>(random.below(30));
                        const int revenue = 20 * warmth + static_cast<int>(random.below(900));
                        const int cost = static_cast<int>(random.below(700));
                        return QStringLiteral("%1,%2,%3,%4").arg(warmth).arg(revenue).arg(cost).arg(revenue - cost);
                    }),
            "part_of_target=revenue part_of_target=cost");
        const QByteArray text = syntheticText("x,late,owed", 400, [](int row, Random& random) {
            return QStringLiteral("%1,%2,%3").arg(random.normal()).arg(row * 7 % 180).arg(row % 11);
        });
        const Recipe recipe = {{Step::Kind::Derive, "y", "late > 90 AND owed > 5"},
                               {Step::Kind::Derive, "weeks", "late / 7"}};
        QCOMPARE(studyOf(correctedTable(text, {recipe}))->featureNames(), QStringList("x"));
    }

    void neverEveryFeatureAndNeverOneThatIsAskedFor() {
        const QByteArray text = syntheticText("x,z,y", 400, [](int row, Random& random) {
            return QStringLiteral("%1,%2,%3").arg(row % 2 == 0 ? "a" : "b").arg(random.normal()).arg(row % 2);
        });
        Settings alone = settingsFor("y");
        alone.ignored = {"z"};
        Settings asked = settingsFor("y");
        asked.features = {"x", "z"};
        for (const AnalysisPtr& analysis :
             {analysed(correctedTable(text), alone), analysed(correctedTable(text), asked),
              analysed(tableOf(text), settingsFor("y"))}) {
            QVERIFY(analysis->experiment->featureNames().contains("x"));
            const std::vector<Finding> findings =
                validationFindings(*validateAll(analysis, {}, unwatched()).front(), {});
            const auto doubt = std::ranges::find(findings, Topic::Review, &Finding::topic);
            QVERIFY(doubt != findings.end() && doubt->light == Light::Red && doubt->subject == "x");
            QVERIFY(std::ranges::none_of(findings, [](const Finding& each) {
                return each.topic == Topic::Ranking && each.light == Light::Green;
            }));
        }
    }

    void theRowsOwnDateIsSetAsideAndABirthDateIsNot() {
        const TablePtr table = correctedTable(syntheticText("when,born,εγγραφή,y", 600, [](int row, Random& random) {
            return QStringLiteral("2018-%1-01,%2-05-17,%3-03-09,%4")
                .arg(1 + row % 10, 2, 10, QChar('0'))
                .arg(1990 + random.below(9))
                .arg(1950 + random.below(60))
                .arg(random.below(2));
        }));
        QCOMPARE(found(table), "own_date=when");
        Settings settings = settingsFor("y");
        settings.holdout.by = "when";
        const Rows held = studyOf(table, settings)->holdout->rows;
        QCOMPARE(held.size(), 180U);
        QVERIFY(std::ranges::all_of(held, [](Row row) { return row % 10 >= 7; }));
    }

    void soIsTheYearOfTheEventAndADateInDisguise() {
        QCOMPARE(foundIn("ApprovalDate,ApprovalFY,built_year,term,xx,y",
                         [](int row, Random& random) {
                             const std::array values = {15'000 + random.below(3000), 1950 + random.below(60),
                                                        30 * random.below(200)};
                             return QStringLiteral("%1,%2,%3,%4,%5,%6")
                                 .arg(values[0])
                                 .arg(1960 + values[0] / 365)
                                 .arg(values[1])
                                 .arg(values[2])
                                 .arg(values[0] + values[2])
                                 .arg(row % 2);
                         }),
                 "own_date=ApprovalDate own_date=ApprovalFY own_date=xx date_origin=ApprovalDate");
    }

    void copiesOfAFeatureAreSetAside() {
        QCOMPARE(foundIn("term,grade,days,letter,near,y",
                         [](int row, Random& random) {
                             const std::uint32_t term = random.below(200);
                             const std::uint32_t grade = random.below(5);
                             return QStringLiteral("%1,g%2,%3,l%4,%5,%6")
                                 .arg(term)
                                 .arg(grade)
                                 .arg(30 * term)
                                 .arg(9 - grade)
                                 .arg(term + random.below(9))
                                 .arg(row % 2);
                         }),
                 "copy=days copy=letter");
    }

    void oneCustomerIsNeverOnBothSides() {
        for (const char* name : {"customer_id", "Kundennummer", "πελάτης"}) {
            const ExperimentPtr study = studyOf(correctedTable(customerMonths(name)));
            const auto customerOf = [](Row row) { return row / 10; };
            QCOMPARE(keysOf(study->corrections), "repeated_identifier=" + QString(name));
            QVERIFY(!study->featureNames().contains(name));
            QCOMPARE(study->holdout->rows.size(), 600U);
            QVERIFY(staysApart(study->training->rows, study->holdout->rows, customerOf));
            const Rows& rows = study->training->rows;
            const std::vector<std::uint8_t> folds = drawFolds(*study->target, rows, 5, 0);
            for (std::size_t place = 1; place < rows.size(); ++place)
                QVERIFY(customerOf(rows[place]) != customerOf(rows[place - 1]) || folds[place] == folds[place - 1]);
        }
    }

    void anAmountThatTheTableIsSortedByIsNoIdentifier() {
        QCOMPARE(foundIn("loan,income,y",
                         [](int row, Random& random) {
                             return QStringLiteral("%1,%2,%3")
                                 .arg(1000 + row / 8 * 100)
                                 .arg(random.below(90'000))
                                 .arg(row % 3 % 2);
                         }),
                 "");
    }

    void groupsCanBeTakenBackOrChosenAndAreSaved() {
        const TablePtr table = correctedTable(customerMonths("customer_id"));
        Settings settings = settingsFor("y");
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), {table, settings, analysed(table, settings)}, unwatched());
        QCOMPARE(loadProject(folder.filePath("p.coppice"), unwatched()).analysis->experiment->target->groups,
                 studyOf(table)->target->groups);
        settings.takenBack = {"repeated_identifier"};
        QVERIFY(studyOf(table, settings)->target->groups.empty());
        settings.holdout.by = "age";
        const ExperimentPtr byAge = studyOf(table, settings);
        QVERIFY(staysApart(byAge->training->rows, byAge->holdout->rows,
                           [&](Row row) { return table->column("age")->numbers[row]; }));
    }

    void copiesOfRowsStayTogetherAndCoarseRowsDoNot() {
        const ExperimentPtr twice = studyOf(correctedTable(syntheticText("a,b,y", 1000, [](int row, Random&) {
            Random own(3, row % 500);
            const std::array values = {own.below(300), own.below(300), own.below(2)};
            return QStringLiteral("%1,%2,%3").arg(values[0]).arg(values[1]).arg(values[2]);
        })));
        QVERIFY(staysApart(twice->training->rows, twice->holdout->rows, [](Row row) { return row % 500; }));
        for (const std::uint32_t values : {2, 5, 12, 40})
            QCOMPARE(foundIn("a,b,c,branch,y",
                             [&](int, Random& random) {
                                 const std::uint32_t a = random.below(values);
                                 const std::array more = {a + random.below(3), random.below(values), random.below(30),
                                                          random.below(2)};
                                 return QStringLiteral("%1,%2,%3,B%4,%5")
                                     .arg(a)
                                     .arg(more[0])
                                     .arg(more[1])
                                     .arg(more[2])
                                     .arg(more[3]);
                             }),
                     "");
    }

    void anUnknownOutcomeIsNoClass() {
        const auto classesAmong = [](const QStringList& labels) {
            const ExperimentPtr study = studyOf(correctedTable(syntheticText("x,y", 90, [&](int row, Random& random) {
                return QString::number(random.normal()) + ',' + labels[row % 3];
            })));
            return study->target->classes.join(' ') + QStringLiteral(", %1 dropped").arg(study->dropped);
        };
        QCOMPARE(classesAmong({"Left", "NA", "Stayed"}), "Left Stayed, 30 dropped");
        QCOMPARE(classesAmong({"NO", "#N/A", "YES"}), "NO YES, 30 dropped");
        QCOMPARE(classesAmong({"APAC", "NA", "EU"}), "APAC EU NA, 0 dropped");
    }

    void classicCartDoesNotCollapse() {
        const auto ratioOf = [](std::uint32_t branches, double rate) {
            const TablePtr table = correctedTable(syntheticText("a,b,branch,y", 4000, [&](int, Random& random) {
                const std::array values = {random.normal(), random.normal(), random.uniform()};
                return QStringLiteral("%1,%2,B%3,%4")
                    .arg(values[0])
                    .arg(values[1])
                    .arg(random.below(branches))
                    .arg(static_cast<int>(values[2] < rate * std::exp(0.7 * values[0])));
            }));
            Settings settings = settingsFor("y");
            settings.tree.method = TreeMethod::Cart;
            double sum = 0;
            for (settings.seed = 0; settings.seed < 4; ++settings.seed)
                sum += analysed(table, settings)->models[0].on(Role::Holdout)->figures.accuracyRatio;
            return sum / 4;
        };
        QVERIFY(ratioOf(400, 0.15) > 0.25);
        QVERIFY(ratioOf(1, 0.02) > 0.18);
    }

    void theSuggestedTargetIsTheEvidentOneOrNone() {
        const auto suggested = [](const QByteArray& header) {
            return suggestTarget(*tableOf(header + "\n31,0,x,1\n42,1,y,0\n53,1,x,1\n64,0,z,0\n"));
        };
        QCOMPARE(suggested("age,churn,region,online"), "churn");
        QCOMPARE(suggested("age,Kreditausfall,region,online"), "Kreditausfall");
        QCOMPARE(suggested("age,défaut,region,online"), "défaut");
        QCOMPARE(suggested("age,previous_default,region,bought"), "bought");
        QCOMPARE(suggested("age,online,region,gender"), "");
        QCOMPARE(suggestTarget(*tableOf("age,online,card\n31,0,1\n42,1,0\n53,1,1\n")), "");
        QCOMPARE(suggestTarget(*tableOf("list_status,state,zip\nw,Charged Off,1\nf,Fully Paid,2\nw,Fully Paid,3\n")),
                 "state");
    }

    void thePositiveClassIsTheEvent() {
        QCOMPARE(eventOf({{"0", 10}, {"1", 90}}), "1");
        QCOMPARE(eventOf({{"1", 70}, {"2", 30}}), "2");
        QCOMPARE(eventOf({{"Charged Off", 60}, {"Fully Paid", 40}}), "Charged Off");
        QCOMPARE(eventOf({{"Ausfall", 60}, {"kein Ausfall", 40}}), "Ausfall");
        QCOMPARE(eventOf({{"3", 1}, {"5", 50}, {"6", 35}, {"7", 14}}), "7");
    }

    void countsMeanRegression() {
        const auto areCounts = [](const std::vector<int>& rows) {
            QByteArray text = "y\n";
            for (std::size_t value = 0; value < rows.size(); ++value)
                text += (QByteArray::number(value) + '\n').repeated(rows[value]);
            return holdsCounts(*tableOf(text)->columns[0]);
        };
        QVERIFY(areCounts({500, 250, 80, 20, 2}));
        QVERIFY(areCounts({900, 90, 6}));
        QVERIFY(!areCounts({50, 50, 50}));
        QVERIFY(!areCounts({60, 30, 15}));
        QVERIFY(!areCounts({10, 40, 90, 40, 5}));
    }

    void aOneClassPartIsWhatItSays() {
        Random random(2);
        int parts = 0;
        for (int round = 0; round < 30; ++round) {
            const std::uint64_t odds = 1 + random.below(2);
            const std::uint64_t usual = 1 + random.below(50);
            const TablePtr table = book(
                [&](bool bad, Random& own) {
                    return QString::number(bad && own.below(odds) == 0 ? usual + own.below(9) : own.below(usual));
                },
                600);
            const TargetPtr target = makeTarget(table->column("y"), {});
            const Column& column = *table->column("x");
            const std::optional<OneClassPart> part = findOneClassPart(column, *target, knownRows(*target));
            if (!part || part->kind != OneClassPart::Kind::Above)
                continue;
            ++parts;
            std::int64_t beyond = 0;
            for (Row row = 0; row < table->rowCount(); ++row)
                if (column.numbers[row] > part->edge) {
                    ++beyond;
                    QCOMPARE(target->labels[row], part->label);
                }
            QCOMPARE(part->rows, beyond);
        }
        QVERIFY(parts >= 15);
    }
};

const Register<CorrectedStudyTest> correctedStudyTest(__FILE__);

} // namespace coppice::test

#include "corrected_study_test.moc"
