#include "core/formats/text/json.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTabBar>

namespace coppice::test {

class ModelStripTest : public QObject {
    Q_OBJECT

    static QStringList titles(const WindowDriver& driver, const char* bar = "models") {
        QStringList all;
        for (int index = 0; index < driver.find<QTabBar>(bar)->count(); ++index)
            all << driver.find<QTabBar>(bar)->tabText(index);
        return all;
    }
    static void rename(const WindowDriver& driver, const QString& name) {
        driver.click("renameModelButton");
        driver.enter(name);
    }
    static void setNumber(const WindowDriver& driver, const char* field, const QString& text) {
        if (!driver.find("advanced")->property("checked").toBool())
            driver.click("advanced");
        driver.type(driver.find(field), text);
        driver.press(Qt::Key_Return);
    }
    static QByteArray exported(const WindowDriver& driver, const QString& subject, const QString& name) {
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.choose("exportSubject", subject);
        driver.type(driver.find("exportPath"), driver.path(name));
        driver.click("exportSave");
        return readFile(driver.path(name));
    }
    /// The command's standard output.
    static QByteArray run(const WindowDriver& driver, const QString& line) {
        QProcess process;
        process.setWorkingDirectory(driver.path({}));
        process.start(QCoreApplication::applicationDirPath() + "/coppice", QProcess::splitCommand(line));
        process.waitForFinished(-1);
        if (process.exitCode() != 0)
            QTest::qFail(process.readAllStandardError().constData(), __FILE__, __LINE__);
        return process.readAllStandardOutput();
    }

private Q_SLOTS:
    void aCopyIsChangedAloneAndStandsBesideTheFirst() {
        const WindowDriver driver({1366, 768});
        driver.openLoans();
        const TreePtr first = driver.document().tree();
        driver.press(Qt::Key_K, Qt::ControlModifier);
        rename(driver, "Small & plain");
        setNumber(driver, "maxLeaves", "2");
        QCOMPARE(titles(driver), QStringList({"Decision tree", "Bureau score", "Small && plain"}));
        QVERIFY(driver.find("models")->rect().contains(driver.find<QTabBar>("models")->tabRect(0)));
        QCOMPARE(driver.text("featureOwner"), "For “Small & plain” alone:");
        QCOMPARE(driver.treeView().diagram()->tree().leafCount(), 2);

        driver.showModel("Decision tree");
        QCOMPARE(&driver.treeView().diagram()->tree(), first.get());
        QVERIFY(!driver.document().isStale() && !driver.document().settings().tree.maxLeaves);
        driver.showTab("Compare");
        driver.showTab("Trees", "compareViews");
        VERIFY_CONTAINS(driver.text("treePairVerdict"), "“Decision tree” ranks better than “Small & plain”");
        QTRY_VERIFY(driver.text("rightTreeFacts").startsWith("2 leaves"));
    }

    void everyTabFollowsTheCurrentModel() {
        const WindowDriver driver;
        driver.openLoans();
        driver.showTab("Segments");
        driver.addModel("Boosting");
        QCOMPARE(titles(driver, "tabs")[1], "Model");
        QCOMPARE(driver.find<QTabBar>("tabs")->currentIndex(), 1);
        QTRY_VERIFY(driver.text("modelMeaning").contains("Each dot is the mean score"));
        const QString title = driver.document().analysis()->current().title();
        for (const char* label : {"modelTitle", "chartModel", "validatedModel"})
            QCOMPARE(driver.text(label), title);
        driver.click("advanced");
        QVERIFY(driver.find("monotone")->isVisible() && !driver.find("maxLeaves")->isVisible());
        driver.press(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(titles(driver, "tabs")[1], "Tree");
    }

    void aTypedRuleIsAModel() {
        const WindowDriver driver;
        driver.openLoans();
        driver.addModel("Typed rule");
        QTest::keyClicks(QApplication::activeModalWidget()->findChild<QPlainTextEdit*>(), "Age < 30");
        driver.settle();
        driver.click("applyStep");
        QCOMPARE(driver.text("ruleText"), "Age < 30");
        QVERIFY(driver.document().analysis()->current().on(Role::Holdout)->figures.accuracyRatio > 0);
    }

    void oneUndoStackTakesBackEverythingInOrder() {
        const WindowDriver driver;
        driver.openLoans();
        const Document& document = driver.document();
        std::vector<Project> states = {document.project()};
        const auto record = [&] { states.push_back(document.project()); };
        Style grey;
        grey.palette = Palette::Grey;
        driver.focus().setStyle(grey);
        record();
        driver.showTab("CAP");
        driver.document().setStakes({900, 0});
        record();
        driver.press(driver.find("chart"), Qt::Key_Right);
        record();
        driver.addModel("Scorecard");
        record();
        rename(driver, "Card");
        record();
        setNumber(driver, "seed", "7");
        driver.find("chart")->setFocus();
        record();
        for (const Qt::Key key : {Qt::Key_Z, Qt::Key_Y}) {
            std::ranges::reverse(states);
            for (const Project& wanted : std::span(states).subspan(1)) {
                driver.press(key, Qt::ControlModifier);
                QVERIFY(document.setUp() == wanted.setUp && document.project().analysis == wanted.analysis);
                QVERIFY(document.stakes() == wanted.stakes);
                QCOMPARE(driver.text("gain"), wanted.stakes.gainPerPositive > 0 ? "900" : "");
                QVERIFY(!differsInWork(document.project().presentation, wanted.presentation));
            }
        }
    }

    void aShallowDepthIsGrownInFullUntilItIsDeepAgain() {
        const WindowDriver driver;
        driver.drop(driver.write("book.csv", sampleText("synthetic-loans")));
        driver.choose("method", "Classic CART");
        setNumber(driver, "maxDepth", "3");
        QCOMPARE(driver.find<QComboBox>("pruning")->currentText(), "None");
        QCOMPARE(driver.document().tree()->leafCount(), 8);
        setNumber(driver, "maxDepth", "9");
        QVERIFY(!driver.document().settings().tree.prune.has_value());
        driver.choose("pruning", "Always");
        setNumber(driver, "maxDepth", "3");
        QVERIFY(driver.document().settings().tree.prune == true);
    }

    void theWindowAndTheCommandsGiveTheSameFiguresAndFiles() {
        const WindowDriver driver;
        driver.drop(driver.write("book.csv", sampleText("synthetic-loans")));
        driver.choose("method", "Classic CART");
        driver.addModel("Decision tree");
        rename(driver, "Shallow");
        setNumber(driver, "maxDepth", "2");
        driver.addModel("Scorecard");
        run(driver, "train book.csv --target Defaulted --method cart --save c.coppice");
        run(driver, "train c.coppice --name Shallow --method cart --max-depth 2 --prune none --save c.coppice");
        const QJsonObject json =
            QJsonDocument::fromJson(run(driver, "train c.coppice --model logistic --save c.coppice --json")).object();
        const QJsonObject shown = trainingJson(*driver.document().analysis(), unwatched());
        QCOMPARE(json["models"].toArray().size(), 3);
        for (const char* key : {"models", "comparisons", "rows"})
            QCOMPARE(shown[key], json[key]);

        QCOMPARE(exported(driver, "Scorecard as SQL", "card.sql"),
                 run(driver, "export c.coppice scorecard-sql --output -"));
        driver.showModel("Shallow");
        for (const auto& [title, key, name] : {std::tuple("Tree as SQL", "sql", "w.sql"),
                                               {"Rules as text", "rules", "w.txt"},
                                               {"CAP chart", "cap", "w.csv"}}) {
            run(driver, QString("export c.coppice %1 --model Shallow --output c-%2").arg(key, name));
            QCOMPARE(exported(driver, title, name), readFile(driver.path(QString("c-") + name)));
        }

        driver.showTab("Validate");
        driver.drop(driver.path("book.csv"));
        VERIFY_CONTAINS(driver.banner(), "book.csv was not added");
        run(driver, "evaluate c.coppice book.csv --save c.coppice");
        QVERIFY(loadProject(driver.path("c.coppice"), unwatched()).analysis->newTables.empty());

        // The model goes on without its rows, and the window scores with it as the command does with the project.
        exported(driver, "Model without its rows", "m.coppice");
        const QString next = driver.write("next.csv", sampleText("synthetic-loans").replace(",202", ",203"));
        run(driver, "predict c.coppice next.csv --model Shallow --output c-scored.csv");
        const TablePtr open = driver.document().table();
        driver.drop(driver.path("m.coppice"));
        driver.click("modelFileScore");
        driver.enter(next);
        driver.enter(driver.path("w-scored.csv"));
        QTRY_VERIFY(driver.text("modelFileOutcome").startsWith("Scored 5,000 rows"));
        QCOMPARE(cellsOf(*tableOf(readFile(driver.path("w-scored.csv"))), "score"),
                 cellsOf(*tableOf(readFile(driver.path("c-scored.csv"))), "score"));
        QCOMPARE(driver.document().table(), open);
    }
};

const Register<ModelStripTest> modelStripTest(__FILE__);

} // namespace coppice::test

#include "model_strip_test.moc"
