#include "core/data/dates.h"
#include "core/formats/project/project.h"
#include "core/formats/text/json.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QTime>

namespace coppice::test {

class TimesTest : public QObject {
    Q_OBJECT

    static TablePtr after(const Step& step) {
        return prepared(tableOf("at,end,n\n8:15 AM,09:00,1\n2:30 PM,14:00,2\n,10:00,4\n11:59:30 PM,23:00,8\n"), {step},
                        Fit::Exact, unwatched());
    }

private Q_SLOTS:
    void everySpellingGivesTheSeconds() {
        Random random(3);
        for (int run = 0; run < 2000; ++run) {
            const int seconds = static_cast<int>(random.below(86'400));
            const QTime time = QTime(0, 0).addSecs(seconds);
            for (const QString& text : {time.toString("HH:mm:ss"), time.toString("h:mm:ss AP"),
                                        time.toString("hh:mm:ssap"), timeText(seconds)})
                QCOMPARE(readTime(text.toStdString()), seconds);
        }
    }

    void formulasTakeTimes() {
        QCOMPARE(cellsOf(*after({Step::Kind::Filter, {}, "at >= '14:30'"}), "n"), QStringList({"2", "8"}));
        QCOMPARE(cellsOf(*after({Step::Kind::Filter, {}, "at IN ('8:15', '2:30 pm') AND at < \"end\""}), "n"),
                 QStringList("1"));
        QCOMPARE(cellsOf(*after({Step::Kind::Derive, "t", "least(coalesce(at, '00:00'), \"end\")"}), "t"),
                 QStringList({"08:15", "14:00", "00:00", "23:00"}));
        QCOMPARE(cellsOf(*after({Step::Kind::Missing, "at", {}, {"14:30"}}), "at"),
                 QStringList({"08:15", "", "", "23:59:30"}));
        QCOMPARE(cellsOf(*after({Step::Kind::Derive, "t", "hour(at)"}), "t"), QStringList({"8", "14", "", "23"}));
        const TablePtr moments = tableOf("d,n\n1969-12-31 22:10,1\n2024-05-06 07:59:59,2\n");
        QCOMPARE(cellsOf(*prepared(moments, {{Step::Kind::Derive, "t", "hour(d)"}}, Fit::Exact, unwatched()), "t"),
                 QStringList({"22", "7"}));
        VERIFY_CONTAINS(errorOf([] { after({Step::Kind::Filter, {}, "at > 14"}); }), "like '14:30'");
        VERIFY_CONTAINS(errorOf([] { after({Step::Kind::Derive, "t", "at + 1"}); }), "is a time of day");
        VERIFY_CONTAINS(errorOf([] { after({Step::Kind::Type, "at", "number"}); }), "holds times of day");
    }

    void aTimeSplitsOnTheMinuteAndIsSaved() {
        QByteArray text = "Called,y\n";
        for (int minute = 0; minute < 1440; minute += 3)
            text += timeText(60 * minute).toUtf8() + (minute < 870 ? ",0\n" : ",1\n");
        const TablePtr table = tableOf(text.replace("14:30,1", "14:30,0").replace("14:33,1", "14:31,1"));
        const QJsonValue column = inspectionJson(*table)["columns"].toArray()[0];
        QCOMPARE(column["type"], "time");
        QCOMPARE(column["max"], 86'220);
        const Settings settings = fullyGrown(*table, "y");
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), {table, settings, analysed(table, settings)}, unwatched());
        const AnalysisPtr analysis = loadProject(folder.filePath("p.coppice"), unwatched()).analysis;
        QCOMPARE(branchText(treeOf(analysis), 1), "Called ≤ 14:30");
        QCOMPARE(flattened(*newData(*analysis, "Called\n2:31 PM\n0.5\n")), "Called:t=14:31|");
    }
};

const Register<TimesTest> timesTest(__FILE__);

} // namespace coppice::test

#include "times_test.moc"
