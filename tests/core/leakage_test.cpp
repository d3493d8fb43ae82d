#include "core/analysis/one_class_part.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/wording/narrative.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class LeakageTest : public QObject {
    Q_OBJECT

    /// Synthetic: one row in five is bad, and `cell` gives the column "x".
    static TablePtr book(const std::function<QString(bool bad, Random&)>& cell, int rows = 3000) {
        Random random(1);
        QByteArray text = "x,z,y\n";
        for (int row = 0; row < rows; ++row) {
            const bool bad = random.below(5) == 0;
            text += QStringLiteral("%1,%2,%3\n").arg(cell(bad, random)).arg(row % 7).arg(bad ? "bad" : "good").toUtf8();
        }
        return tableOf(text);
    }
    static QString warningOn(const TablePtr& table) {
        QStringList texts;
        const ExperimentPtr experiment = prepare(table, settingsFor("y"), unwatched());
        for (const Note& note : experiment->notes)
            if (note.feature == "x")
                texts << note.text;
        return texts.join('\n');
    }

private Q_SLOTS:
    void namesAPartThatOnlyOneClassHas() {
        const auto some = [](const QString& usual, const QString& afterwards) {
            return warningOn(book([&](bool bad, Random& random) {
                return QString(bad && random.below(3) == 0 ? afterwards : usual)
                    .replace('#', QString::number(1 + random.below(90)));
            }));
        };
        VERIFY_CONTAINS(some("0", "#"), "Where “x” > 0, all");
        VERIFY_CONTAINS(some("0", "-#"), "Where “x” < 0, all");
        VERIFY_CONTAINS(some("#", ""), "Where “x” is missing, all");
        VERIFY_CONTAINS(some("", "#"), "Where “x” is not missing, all");
        VERIFY_CONTAINS(some("open", "sold"), "Where “x” = “sold”, all");
        VERIFY_CONTAINS(some("open", "sold"), "have “y” = “bad”");
    }

    void aStrongPredictorIsNoLeak() {
        for (const int shift : {0, 100, 200, 300})
            QCOMPARE(warningOn(book([&](bool bad, Random& random) {
                         std::uint64_t sum = bad ? shift : 0;
                         for (int term = 0; term < 12; ++term)
                             sum += random.below(100);
                         return QString::number(sum);
                     })),
                     "");
    }

    void aFewRowsAreNoLeak() {
        QCOMPARE(warningOn(book([](bool bad, Random& random) { return bad && random.below(40) == 0 ? "1" : "0"; })),
                 "");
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

    void aPartIsWhatItSays() {
        Random random(2);
        int found = 0;
        for (int round = 0; round < 30; ++round) {
            const std::uint64_t odds = 1 + random.below(6);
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
            ++found;
            std::int64_t beyond = 0;
            for (Row row = 0; row < table->rowCount(); ++row)
                if (column.numbers[row] > part->edge) {
                    ++beyond;
                    QCOMPARE(target->labels[row], part->label);
                }
            QCOMPARE(part->rows, beyond);
        }
        QVERIFY(found >= 15);
    }
};

const Register<LeakageTest> leakageTest(__FILE__);

} // namespace coppice::test

#include "leakage_test.moc"
