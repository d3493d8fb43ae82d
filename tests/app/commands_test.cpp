#include "core/base/files.h"
#include "core/base/worker.h"
#include "core/formats/project/project.h"
#include "core/formats/text/command_line.h"
#include "tests/support/loan_book.h"
#include "tests/support/statistics_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace coppice::test {

/// Writes half a file the way every save does, and ends there without tidying up.
const WorkerTask halfSaveTask("half-save", [] {
    writeAtomically(QString::fromUtf8(receiveFromParent()), [](QIODevice& half) {
        half.write(QByteArray(1'000'000, 'x'));
        sendToParent("half");
        std::_Exit(1);
    });
});

class CommandsTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QByteArray output;
        QString errors;
        QJsonDocument json() const { return QJsonDocument::fromJson(output); }
    };

    /// Runs a line of shell without a display, in the test's folder, with the built program on the path.
    void start(QProcess& process, const QString& line) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        environment.insert("PATH", QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start("sh", {"-c", line});
    }
    Outcome run(const QString& line) const {
        QProcess process;
        start(process, line);
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }
    QByteArray file(const QString& name) const { return readFile(folder_.filePath(name)); }

    QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        writeAtomically(folder_.filePath("loans.csv"), sampleText("synthetic-loans"));
        writeAtomically(folder_.filePath("golf.csv"), sampleText("golf"));
        QCOMPARE(run("coppice train loans.csv --target Defaulted --model tree --method cart --model forest --trees 10 "
                     "--save p.coppice")
                     .status,
                 0);
    }

    void theRepeatCommandHoldsTheRecipe() {
        writeAtomically(folder_.filePath("book.csv"), loanBook(600, 1));
        const Outcome first = run(
            "coppice train book.csv --target status --positive 'charged off' --positive Default --where \"status <> "
            "'Current'\" "
            "--derive 'burden=loan / pay' --rename income=pay --missing-in pay=-1 --order grade --type term=category "
            "--test-where \"issued >= '2024-07-01'\" --score grade --save book.coppice --json");
        QCOMPARE(first.json()["positive"], "Charged Off or Default");
        QCOMPARE(first.json()["rows"]["filtered"].toInt(), file("book.csv").count("Current"));
        const Project project = loadProject(folder_.filePath("book.coppice"), unwatched());
        QCOMPARE(run(commandLineOf(*project.analysis) + " --json").json()["models"], first.json()["models"]);
        QCOMPARE(run("coppice evaluate book.coppice book.csv --json").json()["rows"]["filtered"],
                 first.json()["rows"]["filtered"]);
        VERIFY_CONTAINS(run("coppice inspect book.csv --where 'loan > income +'").errors,
                        "loan > income +\n                 ^");
    }

    void aProbabilityIsValidatedByGradeAndPeriod() {
        writeAtomically(folder_.filePath("cards.csv"), sampleText("synthetic-cards"));
        const QString line =
            "coppice cap cards.csv --target Defaulted --probability 'grade pd' --grade grade --ascending ";
        const QJsonDocument json = run(line + "--by applied --period year --save cards.coppice --json").json();
        const QJsonValue scores = json["models"][0]["test"];
        QCOMPARE(scores["groups"][1]["name"], "2025");
        QCOMPARE(scores["calibration"]["grades"][2]["name"], "C");
        QCOMPARE(scores["calibration"]["grades"][2]["predicted"].toDouble(), 0.072);
        QCOMPARE(json["findings"][0]["model"], "Grade PD");
        const Project project = loadProject(folder_.filePath("cards.coppice"), unwatched());
        QCOMPARE(project.presentation.validation.by, "Applied");
        QCOMPARE(run(commandLineOf(*project.analysis) + " --json").json()["models"][0]["test"]["calibration"],
                 scores["calibration"]);
        const QByteArray text = run(line + "--by Channel").output;
        for (const char* part : {"Jeffreys p", "Hosmer-Lemeshow", "Groups: Grade PD (all rows)", "Findings: Grade PD"})
            VERIFY_CONTAINS(text, part);
        VERIFY_CONTAINS(run("coppice cap cards.csv --target Defaulted --grade Grade").output, "Grade E");
        QCOMPARE(run(line + "--period year").status, 2);
        VERIFY_CONTAINS(run(line + "--by Channel --period year").errors, "“Channel” is not read as dates");
        VERIFY_CONTAINS(run(line + "--by Application").errors, "more than 1,000 groups");
        VERIFY_CONTAINS(run(line + "--by Chanel").errors, "Channel");
    }

    void aRenamedTableWithoutOutcomesJoinsTheHistory() {
        writeAtomically(folder_.filePath("old.csv"),
                        "c,n,y\n" + QByteArray("01,1,0\nb,1,1\n01,2,0\nb,2,1\n").repeated(25));
        writeAtomically(folder_.filePath("new.csv"),
                        "kind=k,n\n" + QByteArray("01,1\n").repeated(80) + QByteArray("b,2\n").repeated(20));
        run("coppice train old.csv --target y --features c,n --method cart --test-fraction 0 --folds 2 --save "
            "h.coppice");
        QCOMPARE(run("coppice evaluate h.coppice new.csv").status, 1);
        const QJsonDocument json = run("coppice evaluate h.coppice new.csv --rename kind=k=c --json").json();
        QCOMPARE(json["stability"]["c"].toDouble(), 0.3 * std::log(4));
        QCOMPARE(json["models"][0]["psi"].toDouble(), 0.3 * std::log(4));
        QVERIFY(json["models"][0]["test"].isNull() && json["models"][0]["auc_fall_p"].isNull());
        const QByteArray scored = run("coppice predict h.coppice new.csv --rename kind=k=c --output -").output;
        QVERIFY2(scored.startsWith("kind=k,n,prediction,score,leaf\n01,1,0,0,"), scored.left(80));
        VERIFY_CONTAINS(run("coppice evaluate h.coppice new.csv --rename kind=k=c --save h.coppice").output,
                        "c has shifted in new.csv (PSI 0.416)");
        QCOMPARE(run("coppice predict h.coppice new.csv --output -").output, scored);
        VERIFY_CONTAINS(run("coppice evaluate h.coppice new.csv --cap-image c.png").errors, "has no outcomes");
        QCOMPARE(run("coppice evaluate h.coppice new.csv --rename kind").status, 2);
        QCOMPARE(run("coppice evaluate h.coppice new.csv --save new.csv").status, 2);
    }

    void decideValuesTheModelThatIsNamed() {
        run("coppice train loans.csv --target Defaulted --model tree --model logistic --save d.coppice");
        const QString values = " --value \"Approve=Amount * (0.1 - 0.7 * (Defaulted = 'Yes'))\" --value Decline=0";
        const QJsonDocument card =
            run("coppice decide d.coppice --model logistic --best --save d.coppice --json" + values).json();
        QCOMPARE(card["model"], "logistic");
        const QJsonDocument tree =
            run("coppice decide d.coppice --model tree --champion logistic --match --json").json();
        QCOMPARE(tree["champion_value"], card["value"]);
        QVERIFY(tree["gain_interval"][0].toDouble() < tree["gain_interval"][1].toDouble());
        VERIFY_CONTAINS(run("coppice predict d.coppice loans.csv --model logistic --output -").output.left(300),
                        ",decision");
        QCOMPARE(run("coppice decide d.coppice --at-most Decline=10%").status, 2);
        QCOMPARE(run("coppice decide d.coppice --best --at-most Decline=10").status, 2);
    }

    void jsonKeepsItsKeys() {
        const auto lacks = [](const QJsonValue& object, const QString& keys) {
            QStringList absent = keys.split(' ');
            absent.removeIf([&](const QString& key) { return object.toObject().contains(key); });
            return absent.join(' ');
        };
        const QJsonDocument table = run("coppice inspect loans.csv --json").json();
        QCOMPARE(lacks(table.object(), "rows columns notes seconds"), "");
        QCOMPARE(lacks(table["columns"][0], "name type missing distinct min max mean top"), "");
        QCOMPARE(table["columns"][1]["min"], "2022-01-01");
        const QJsonDocument trained = run("coppice train loans.csv --target Defaulted --score Age --json").json();
        QCOMPARE(lacks(trained.object(), "target positive task features rows notes models comparisons seconds"), "");
        const QJsonValue model = trained["models"][0];
        QCOMPARE(lacks(model, "name train test importance tree"), "");
        QCOMPARE(lacks(model["test"], "rows positives accuracy accuracy_ratio accuracy_ratio_interval auc area_ratio "
                                      "captured_at_half verdict ks rmse r_squared cap"),
                 "");
        QCOMPARE(lacks(model["tree"], "leaves depth nodes root_candidates pruning"), "");
        QCOMPARE(lacks(model["tree"]["nodes"][0], "id children feature threshold condition rows counts mean impurity"),
                 "");
        QCOMPARE(lacks(model["tree"]["pruning"][0], "alpha leaves cv_loss"), "");
        QCOMPARE(lacks(trained["comparisons"][0], "models difference p_value"), "");
        QCOMPARE(lacks(run("coppice evaluate p.coppice loans.csv --json").json()["models"][1],
                       "name test psi accuracy_ratio_change"),
                 "");
    }

    void summariesAreReadable() {
        VERIFY_CONTAINS(run("coppice inspect golf.csv").output, "14 rows, 5 columns");
        VERIFY_CONTAINS(run("coppice train golf.csv --target play --branches multiway").output,
                        "  Outlook: Overcast  →  100.0% of 4 rows");
        VERIFY_CONTAINS(run("coppice cap loans.csv --target Defaulted --score 'Bureau score' --ascending").output,
                        "Bureau score: Half the rows capture 7");
        VERIFY_CONTAINS(run("coppice train --help").output, "Example:");
    }

    void noFlagIsPassedOverInSilence() {
        const auto notesOf = [this](const QString& flags) {
            return run("coppice train loans.csv --target Defaulted --features Income,Age --trees 3 --model forest " +
                       flags + " 2>&1")
                .output;
        };
        VERIFY_CONTAINS(notesOf("--model tree --monotone Income=down"), "Random forest cannot keep to --monotone");
        VERIFY_CONTAINS(notesOf("--model tree --monotone Amount=up"), "“Amount” is not a feature");
        VERIFY_CONTAINS(notesOf("--model tree --method guided --criterion entropy"), "--criterion makes no difference");
    }

    void aTestFileIsTheHoldout() {
        const QJsonDocument json = run("head -n 501 loans.csv >part.csv && sed 2,501d loans.csv >rest.csv && coppice "
                                       "train rest.csv --target Defaulted "
                                       "--test-file part.csv --json")
                                       .json();
        QCOMPARE(json["rows"], QJsonObject({{"train", 4500}, {"test", 500}, {"dropped", 0}, {"filtered", 0}}));
    }

    void exportsEverythingWithoutADisplay() {
        for (const auto& [subject, name, start] : {std::tuple("tree --depth 2", "t.png", "\x89PNG"),
                                                   {"cap --band --counts", "c.pdf", "%PDF"},
                                                   {"lift --model forest", "l.svg", "<?xml"},
                                                   {"roc", "r.csv", "model,"},
                                                   {"importance", "i.png", "\x89PNG"},
                                                   {"importance", "i.csv", "model,feature,share\nDecision tree,"},
                                                   {"pruning", "p.svg", "<?xml"},
                                                   {"pruning", "p.csv", "leaves,alpha,cv_loss\n1,"},
                                                   {"rules", "r.txt", "Rules"},
                                                   {"sql --dialect spark", "t.sql", "-- Coppice model: "},
                                                   {"dot", "t.dot", "digraph"},
                                                   {"report", "r.html", "<!DOCTYPE"},
                                                   {"report", "r.pdf", "%PDF"}}) {
            QCOMPARE(run(QStringLiteral("coppice export p.coppice %1 --output %2").arg(subject, name)).errors, "");
            QVERIFY2(file(name).startsWith(start), name);
        }
        QCOMPARE(run("coppice predict p.coppice loans.csv --model forest --output s.csv").status, 0);
        QVERIFY(file("s.csv").split('\n').front().endsWith("Defaulted,prediction,score"));
    }

    void theReportsCommandRepeatsTheAnalysis() {
        const Outcome first = run("coppice train loans.csv --target Housing --missing=-1 --categorical Age --seed 4 "
                                  "--criterion entropy --split shuffle --save h.coppice --json");
        run("coppice export h.coppice report --output h.html");
        const QString command = QRegularExpression("<pre>(.*)</pre>").match(file("h.html")).captured(1);
        QVERIFY(first.json()["models"].isArray());
        QCOMPARE(run(command + " --json").json()["models"], first.json()["models"]);
    }

    void failuresNameTheCause_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("coppice golf.csv") << 1 << "coppice train golf.csv --target COLUMN --tree-image";
        QTest::newRow("coppice inspect none.csv") << 1 << "none.csv does not exist";
        QTest::newRow("coppice train golf.csv --target Pley") << 1 << "Did you mean “Play”";
        QTest::newRow("coppice train golf.csv --target Play --cap-image no/c.png") << 1 << "no/c.png cannot be written";
        QTest::newRow("coppice export p.coppice sql --model forest --output x.sql") << 1 << "needs a decision tree";
        QTest::newRow("coppice predict p.coppice golf.csv --output x.csv") << 1 << "“Debt ratio”";
        QTest::newRow("coppice predict p.coppice loans.csv --top 120% --output x.csv") << 2 << "such as 15%";
        QTest::newRow("coppice predict p.coppice loans.csv --model forest --explain --output x.csv")
            << 2 << "not a tree";
        QTest::newRow("coppice train golf.csv --target Play --tree-image z.png --cap-image ./z.png")
            << 2 << "Two outputs";
        QTest::newRow("coppice train golf.csv --target Play --json --save -") << 2 << "Two outputs";
        QTest::newRow("coppice train golf.csv --target Play --model bush")
            << 2 << "bush is not one of tree|boosting|logistic|forest|svm";
        QTest::newRow("coppice export p.coppice bush --output b.png") << 2 << "bush is not one of tree|";
        QTest::newRow("coppice train golf.csv") << 2 << "--target";
        QTest::newRow("coppice train golf.csv --target Play --test-fraction 1") << 2 << "--test-fraction";
        QTest::newRow("coppice train golf.csv --target Play --tree-image t.bmp") << 2 << ".png, .svg, .pdf or .pptx";
        QTest::newRow("coppice train golf.csv --target Play --save golf.csv") << 2 << "would be overwritten";
    }
    void failuresNameTheCause() {
        QFETCH(int, status);
        QFETCH(QString, message);
        const Outcome outcome = run(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.errors, message);
        QCOMPARE(outcome.status, status);
    }

    void pipesAndStandardOutputAreWrittenTo() {
        QCOMPARE(run("coppice export p.coppice rules --output - | head -c 5").output, "Rules");
        QVERIFY(run("coppice export p.coppice cap --format svg --output -").output.startsWith("<?xml"));
        QCOMPARE(run("coppice predict p.coppice loans.csv --output - | wc -l").output, "5001\n");
        QCOMPARE(
            run("mkfifo pipe; cat pipe >piped.coppice & coppice train golf.csv --target Play --save pipe >/dev/null; "
                "wait; test -p pipe && coppice export piped.coppice dot --output - | head -c 7")
                .output,
            "digraph");
    }

    void predictWritesRankedLists() {
        const Outcome list = run("coppice predict p.coppice loans.csv --top 15% --explain --reasons --output -");
        VERIFY_CONTAINS(list.errors, "so it is not new data");
        QVERIFY(list.output.startsWith("rank,Loan ID,") && list.output.contains("leaf,rule,reason\n1,L"));
        QCOMPARE(cellsOf(*tableOf(list.output), "Loan ID").join('\n') + '\n',
                 run("coppice predict p.coppice loans.csv --output - | tail -n +2 | LC_ALL=C sort -s -t, -k15,15gr | "
                     "head -750 | cut -d, -f1")
                     .output);
        VERIFY_CONTAINS(run("coppice predict p.coppice loans.csv --model forest --top 20 --output l.XLSX").output,
                        "wrote the top 20");
        QVERIFY(file("l.XLSX").startsWith("PK"));
        VERIFY_CONTAINS(run("coppice evaluate p.coppice loans.csv").errors, "so it is not new data");
    }

    void aFileThatChangesWhileItIsScoredKeepsItsOwnRows() {
        // The reader of the pipe rewrites the table while the scores are still being written.
        const Outcome outcome = run("cp loans.csv moving.csv; coppice predict p.coppice moving.csv --output - | "
                                    "{ head -c 1; cp golf.csv moving.csv; cat; } | wc -l");
        QCOMPARE(outcome.output, "5001\n");
        VERIFY_CONTAINS(outcome.errors, "moving.csv changed while it was being scored");
    }

    void aHoldoutFileKeepsItsPlaceAndItsOptions() {
        const Outcome first = run(
            "(echo a,b,c,d,e; echo 1,2,3,4,5; head -n 8 golf.csv) >titled.csv; coppice train golf.csv --target Play "
            "--test-file titled.csv --test-skip-rows 2 --save t.coppice --json");
        QCOMPARE(first.json()["rows"]["test"], 7);
        const HoldoutSettings holdout = loadProject(folder_.filePath("t.coppice"), unwatched()).settings().holdout;
        QVERIFY(QFileInfo(holdout.file).isAbsolute() && holdout.options.dialect.skipRows == 2);
        VERIFY_CONTAINS(run("coppice export t.coppice report --output -").output, "--test-skip-rows 2");
    }

    void readingFlagsOnAProjectAreRemarkedOn() {
        VERIFY_CONTAINS(run("coppice inspect p.coppice --missing 0").errors, "do not apply to p.coppice");
    }

    void anSvmOutOfMemoryIsAMessage() {
        if (run("ulimit -v 600000; coppice --version").status != 0)
            QSKIP("A sanitizer cannot start under a cap on address space.");
        // The cap leaves room to read and prepare the table, but not for LIBSVM's cache.
        const Outcome outcome =
            run("(cat loans.csv; tail -n +2 loans.csv; tail -n +2 loans.csv) >more.csv; ulimit -d 60000; "
                "coppice train more.csv --target Defaulted --model svm --threads 1");
        VERIFY_CONTAINS(outcome.errors, "not enough memory to train the SVM");
        QCOMPARE(outcome.status, 1);
    }

    void aFullDiskLeavesThePreviousFileWhole() {
        const QByteArray before = file("p.coppice");
        // A limit on file size makes writes fail part-way, as a full disk does. Golf fits in the write buffer, so it
        // fails last.
        for (const char* table : {"loans.csv --target Housing", "golf.csv --target Play"}) {
            VERIFY_CONTAINS(run(QStringLiteral("ulimit -f 1; coppice train %1 --save p.coppice").arg(table)).errors,
                            "p.coppice cannot be written");
            QCOMPARE(file("p.coppice"), before);
        }
    }

    void aKillDuringASaveLeavesThePreviousFileWhole() {
        const QByteArray before = file("p.coppice");
        Worker saver(halfSaveTask, unwatched());
        saver.send(folder_.filePath("p.coppice").toStdString());
        QCOMPARE(saver.receive(), "half");
        QVERIFY_THROWS_EXCEPTION(WorkerDied, saver.receive());
        QCOMPARE(file("p.coppice"), before);
    }

    void aDeclaredWeightIsUsedUnlessDeclined() {
        WrittenVariable bought{"bought"}, age{"age"}, weight{.name = "w", .isWeight = true};
        for (int row = 0; row < 41; ++row) {
            bought.numbers << row % 2;
            age.numbers << 20 + row % 7;
            weight.numbers << (row == 40 ? missingNumber : row % 2 == 0 ? 9 : 1);
        }
        writeAtomically(folder_.filePath("w.sav"), statisticsFile("sav", {bought, age, weight}));
        const auto share = [&](const QString& flags) {
            return run("coppice train w.sav --target bought --features age --json " + flags)
                .json()["models"][0]["train"]["positive_share"]
                .toDouble();
        };
        QCOMPARE(share({}), 0.1);
        QCOMPARE(share("--no-weight"), 20.0 / 41);
    }

    void aTableMayBePipedIn() {
        QCOMPARE(run("gzip < golf.csv | coppice inspect - --json").json()["rows"], 14);
        const Outcome piped = run("cat loans.csv | coppice predict p.coppice - --output -");
        QCOMPARE(piped.status, 0);
        QCOMPARE(piped.output, run("coppice predict p.coppice loans.csv --output -").output);
        QCOMPARE(run("coppice train - --test-file - --target Play < golf.csv").status, 2);
    }

    void aSheetIsNamedByItsFlag() {
        const QString inspect = "coppice inspect --json " + shellWord(COPPICE_FIXTURES "/workbooks/loans.xls");
        VERIFY_CONTAINS(run(inspect).errors, "--sheet Lookup");
        QCOMPARE(run(inspect + " --sheet Lookup").json()["rows"], 400);
    }

    void runningOutOfMemoryIsAMessage() {
        if (run("ulimit -v 600000; coppice --version").status != 0)
            QSKIP("A sanitizer cannot start under a cap on address space.");
        const QByteArray row = QByteArray("1,").repeated(49) + "2\n";
        for (const int rows : {1'300'000, 1'700'000}) {
            writeAtomically(folder_.filePath("big.csv"), row.repeated(rows));
            const Outcome outcome = run("ulimit -v 600000; coppice inspect big.csv --threads 2");
            VERIFY_CONTAINS(outcome.errors, "memory");
            QCOMPARE(outcome.status, 1);
        }
    }
};

const Register<CommandsTest> commandsTest(__FILE__);

} // namespace coppice::test

#include "commands_test.moc"
