#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/revisions.h"
#include "core/analysis/study/study_corrections.h"
#include "core/base/files.h"
#include "core/formats/project/project.h"
#include "core/formats/strategy/strategy_text.h"
#include "core/formats/text/json.h"
#include "core/formats/text/segment_files.h"
#include "core/validation/validation.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace coppice::test {

class ProjectTest : public QObject {
    Q_OBJECT

    static QJsonObject figuresOf(const Analysis& analysis) {
        QJsonObject json = trainingJson(analysis, unwatched());
        if (analysis.sample(Role::NewData))
            json.insert("new_data", evaluationJson(analysis, *analysis.samples.back(), {}));
        return json;
    }
    /// Whether `got` holds all the figures that `wanted` does. Later releases may add keys and reword notes.
    static bool holds(const QJsonValue& got, const QJsonValue& wanted) {
        if (wanted.isDouble())
            return got.isDouble() &&
                   std::abs(got.toDouble() - wanted.toDouble()) <= 1e-9 * (1 + std::abs(wanted.toDouble()));
        bool all =
            wanted.isObject() || (wanted.isArray() ? got.toArray().size() == wanted.toArray().size() : got == wanted);
        for (const QString& key : wanted.toObject().keys())
            all = all && (QStringList({"notes", "seconds", "accuracy_ratio_interval", "verdict"}).contains(key) ||
                          holds(got[key], wanted[key]));
        for (qsizetype index = 0; index < wanted.toArray().size(); ++index)
            all = all && holds(got[index], wanted[index]);
        return all;
    }
    /// Release 1 set the forest's and the SVM's new scores against their training scores, which was wrong. The
    /// last model has an empty band, which then counted as 0.01%.
    static QJsonObject withHoldoutBaselines(QJsonObject figures, const Analysis& analysis) {
        if (!figures.contains("new_data"))
            return figures;
        QJsonObject fresh = figures["new_data"].toObject();
        QJsonArray models = fresh["models"].toArray();
        for (const ModelResult& result : analysis.models) {
            if (result.learner->scoresTrainingAlike && &result != &analysis.models.back())
                continue;
            QJsonObject model = models[analysis.indexOf(result)].toObject();
            model["psi"] = stabilityIndex(*result.baseline()->scores, *result.on(Role::NewData)->scores);
            models[analysis.indexOf(result)] = model;
        }
        fresh["models"] = models;
        figures["new_data"] = fresh;
        return figures;
    }
    Project reopened(const Project& project) const {
        saveProject(path_, project, unwatched());
        return loadProject(path_, unwatched());
    }

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("p.coppice");

private Q_SLOTS:
    void reopensWithIdenticalFigures() {
        for (const int classes : {0, 2, 3}) {
            Random random(classes);
            const TablePtr table = awkwardTable(random, 700, classes);
            Settings settings = settingsFor("y");
            settings.forest.trees = 8;
            settings.tree = {.multiway = classes == 3, .minLeaf = 3, .prune = classes == 2};
            SetUp setUp = setUpOf(settings, {"tree", "forest", "svm"}, {{"smooth", true}});
            setUp.add({.ignored = {"smooth"}}, "Before");
            setUp.add({.kind = "rule", .rule = "smooth > 0"});
            AnalysisPtr analysis = analysed(table, setUp);
            analysis =
                withEdit(*analysis, [](const TreeEditor& editor, Progress&) { return editor.prune(1); }, unwatched());
            analysis = withEdit(
                *analysis, [](const TreeEditor& editor, Progress&) { return editor.rename(1, "Low <risk>"); },
                unwatched());
            analysis = withNewData(*analysis, *awkwardTable(random, 200, classes), unwatched());
            settings.seed = 9;
            const Project project = reopened({table, setUp, analysis, {12.5, 3}});
            QCOMPARE(figuresOf(*project.analysis), figuresOf(*analysis));
            QCOMPARE(describe(treeOf(project.analysis)), describe(treeOf(analysis)));
            QCOMPARE(inspectionJson(*project.table), inspectionJson(*table));
            QVERIFY(project.setUp == setUp && project.stakes == Stakes(12.5, 3));
        }
    }

    void keepsImportOptionsAndNeedsNoModel() {
        const ImportOptions options{
            {"UTF-8", ';', ',', 0, true, DateOrder::DayFirst}, {"-9"}, {{"a", ColumnType::Category}}, true};
        const Project project = reopened({tableOf("a;b\n1;2,5\n", options), settingsFor("b"), nullptr});
        QVERIFY(project.table->options == options && !project.analysis);
    }

    void savesAChainThousandsOfLevelsDeep() {
        const TablePtr table = chainTable(4000);
        const Settings settings = fullyGrown(*table, "y");
        QCOMPARE(treeOf(reopened({table, settings, analysed(table, settings)}).analysis).depth(), 3999);
    }

    void refusesDamagedCutAndNewerFilesByName() {
        saveProject(path_, {loans(), settingsFor("Defaulted"), nullptr}, unwatched());
        const QByteArray whole = readFile(path_);
        const auto problem = [&](const QByteArray& bytes) {
            writeAtomically(path_, bytes);
            return errorOf([&] { loadProject(path_, unwatched()); });
        };
        VERIFY_CONTAINS(problem(whole.chopped(1)), "p.coppice is cut short");
        VERIFY_CONTAINS(problem(whole.left(20)), "p.coppice is cut short");
        VERIFY_CONTAINS(problem(QByteArray(whole).replace(900, 2, "\1\2")), "p.coppice is damaged");
        VERIFY_CONTAINS(problem(QByteArray(whole).replace(8, 1, QByteArray(1, projectFormat + 1))),
                        "p.coppice was saved by a newer Coppice");
        VERIFY_CONTAINS(problem("a,b\n1,2\n"), "p.coppice is not a Coppice project");
    }

    void refusesContentThatEndsEarlyDespiteItsChecksum() {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        encodeProject({tableOf("a,b\n1,x\n"), settingsFor("b"), nullptr}, buffer, unwatched());
        const QByteArray payload = buffer.data();
        QCOMPARE(decodeProject(payload, projectFormat, unwatched()).settings().target, "b");
        for (qsizetype size = 0; size < payload.size(); ++size)
            VERIFY_CONTAINS(errorOf([&] { decodeProject(payload.left(size), projectFormat, unwatched()); }),
                            "malformed");
    }

    void everyFixtureOpens_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"tree", "forest", "svm", "score", "regression", "everything"})
            QTest::addRow("1: %s", name) << QString("version-1/") + name;
        for (const char* name : {"prepared", "weighted", "regression"})
            QTest::addRow("2: %s", name) << QString("version-2/") + name;
    }
    void everyFixtureOpens() {
        QFETCH(QString, name);
        const QString stem = COPPICE_FIXTURES "/" + name;
        const AnalysisPtr analysis = loadProject(stem + ".coppice", unwatched()).analysis;
        const QJsonObject wanted =
            withHoldoutBaselines(QJsonDocument::fromJson(readFile(stem + ".json")).object(), *analysis);
        QVERIFY(!wanted["models"].toArray().isEmpty());
        QJsonObject got = figuresOf(*analysis);
        if (name.endsWith("everything")) { // release 1 listed no nodes for its reference tree, the last model
            QJsonArray models = got["models"].toArray();
            QJsonObject reference = models.takeAt(models.size() - 1).toObject();
            QCOMPARE(reference["tree"].toObject()["leaves"], analysis->models.back().tree()->leafCount());
            reference["tree"] = QJsonValue();
            got["models"] = models << reference;
        }
        QVERIFY(holds(got, wanted));
        QCOMPARE(analysis->tree() && analysis->tree()->hasEdits(), name.endsWith("everything"));
    }

    void theFixtureOfAStrategyOpensWhole() {
        const auto stored = [](const char* name) {
            return QJsonDocument::fromJson(readFile(QString(COPPICE_FIXTURES "/version-3/") + name)).object();
        };
        const AnalysisPtr analysis = loadProject(COPPICE_FIXTURES "/version-3/strategy.coppice", unwatched()).analysis;
        QCOMPARE(stored("strategy.json")["models"].toArray().size(), 4);
        QVERIFY(holds(figuresOf(*analysis), stored("strategy.json")));
        const AnalysisPtr policy = focusedOn(analysis, 0);
        QVERIFY(holds(strategyJson(*appraise(policy, unwatched())), stored("strategy-decisions.json")));
        QCOMPARE(overrulingText(strategyOf(*policy)),
                 "First, Decline where Age < 21. A row with an unknown value gets Refer.");
        QCOMPARE(std::ranges::count(correctionsOf(*policy->experiment), "Written off", &Correction::column), 1);
    }

    void theFixtureOfAModelWithoutRowsScoresAsItDid() {
        const AnalysisPtr analysis = loadProject(COPPICE_FIXTURES "/version-3/model.coppice", unwatched()).analysis;
        QVERIFY(!analysis->experiment->holdsRows());
        const QByteArray wanted = readFile(COPPICE_FIXTURES "/version-3/model-scored.csv");
        QByteArray loans;
        for (const QByteArray& line : wanted.trimmed().split('\n'))
            loans += line.split(',').first(12).join(',') + '\n';
        writeScoredCsv(path_, *analysis, analysis->current(), *newData(*analysis, loans), unwatched());
        for (const char* column : {"score", "leaf", "decision"})
            QCOMPARE(cellsOf(*tableOf(readFile(path_)), column), cellsOf(*tableOf(wanted), column));
    }

    void theFixtureOfAPolicyOpensWhole() {
        const Project project = loadProject(COPPICE_FIXTURES "/version-2/decided.coppice", unwatched());
        const Analysis& analysis = *project.analysis;
        const TablePtr wanted = tableOf(readFile(COPPICE_FIXTURES "/version-2/decided.csv"));
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        writeCsv(file, segmentRecords(segmentationOf(analysis.experiment, analysis.current())), unwatched());
        const TablePtr got = tableOf(file.data());
        for (const QString& column : wanted->names().mid(0, wanted->columnCount() - 1)) // but for the wording
            QCOMPARE(cellsOf(*got, column), cellsOf(*wanted, column));
        QVERIFY(analysis.tree()->isBuiltByHand() && !analysis.tree()->edits.empty());
        QCOMPARE(analysis.current().crossValidated->folds(), 3);
        QCOMPARE(analysis.matches.value("Salary"), "Income");
        QCOMPARE(project.presentation.validation.by, "Channel");
        const ValidationPtr validation = validate(project.analysis, 0, {}, unwatched());
        QCOMPARE(validation->reviews.size(), 3U);
        VERIFY_NEAR(validation->reviews.back().shift->score.psi, 0.19290506958712061, 1e-12);
    }
};

const Register<ProjectTest> projectTest(__FILE__);

} // namespace coppice::test

#include "project_test.moc"
