#include "core/analysis/learners/learner.h"
#include "core/analysis/settings/setting_table.h"
#include "core/base/language.h"
#include "core/formats/project/codecs.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"
#include "tests/support/card_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/output/exports.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTranslator>

namespace coppice::test {

class CataloguesTest : public QObject {
    Q_OBJECT

    /// Marks all text, so that any that was translated can be found.
    class PseudoLanguage : public QTranslator {
    public:
        PseudoLanguage() { QCoreApplication::installTranslator(this); }
        bool isEmpty() const override { return false; }
        QString translate(const char* /*context*/, const char* text, const char* /*note*/,
                          int /*count*/) const override {
            return ForMachines::isActive() ? QString() : u'¤' + QString::fromUtf8(text);
        }
    };

    static AnalysisPtr everyModel() {
        Random random(2);
        Settings settings = settingsFor("y");
        settings.forest.trees = 5;
        return analysed(awkwardTable(random, 400, 2), setUpOf(settings, learnerKeys(), {{"smooth"}}));
    }
    static ExportRequest requestOf(const AnalysisPtr& analysis, const Export& subject, const QString& format) {
        ExportRequest request;
        request.analysis = analysis;
        request.subject = &subject;
        request.format = format;
        request.node = 1;
        request.validating.choices.by = "Housing";
        return request;
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void everyControlledSettingSurvivesItsFlagAndItsCodec() {
        int checked = 0;
        for (const Setting& setting : settingTable()) {
            if (!setting.control.id)
                continue;
            Settings changed;
            setting.value.setNumber(setting.value.number(changed) + 1, changed);
            Settings parsed;
            for (const QString& word : setting.value.words(changed))
                setting.value.parse(word, parsed);
            saveProject(folder_.filePath("p.coppice"), {tableOf("a\n1\n"), changed, nullptr}, unwatched());
            QVERIFY2(changed != Settings() && parsed == changed &&
                         loadProject(folder_.filePath("p.coppice"), unwatched()).settings() == changed,
                     setting.key);
            for (const QString& learner : learnerKeys()) {
                Settings usual;
                usual.kind = changed.kind = learner;
                QCOMPARE(sameModel(changed, usual),
                         setting.reach == Setting::Reach::Nothing ||
                             (setting.reach == Setting::Reach::Learners && !setting.learners.contains(learner)));
            }
            ++checked;
        }
        QVERIFY(checked >= 11);
    }

    void anUnknownKeyIsAnError() {
        Settings settings = settingsFor("Defaulted");
        settings.kind = "bush";
        VERIFY_CONTAINS(errorOf([&] { analysed(loans(), settings); }), "bush is not one of");
        VERIFY_CONTAINS(errorOf([] { chartOf("pie"); }), "pie is not one of");
        VERIFY_CONTAINS(errorOf([] { exportOf("poem"); }), "poem is not one of");
        const codec::Field stored(codec::write(settings), "settings", projectFormat);
        VERIFY_CONTAINS(errorOf([&] { codec::readSettings(stored, *loans()); }), "“kind” is malformed");
    }

    void translationsReachNoFileForMachines() {
        const PseudoLanguage language;
        QVERIFY(rowsText(1234).startsWith("¤1,234 row"));
        const AnalysisPtr analysis = everyModel();
        QJsonObject json = trainingJson(*analysis, unwatched());
        json.remove("notes");
        writeScoredCsv(folder_.filePath("s.csv"), *analysis, analysis->models[0], *analysis->experiment->table,
                       unwatched());
        QStringList files = {QJsonDocument(json).toJson(), readFile(folder_.filePath("s.csv")),
                             commandLineOf(*analysis)};
        Settings folded = cardSettings();
        folded.folds = 2;
        for (const AnalysisPtr& each : {analysis, monitoredCards(folded)})
            for (const Export& subject : exports())
                for (const QString& format : subject.formats)
                    if (const ExportRequest request = requestOf(each, subject, format);
                        (format == "csv" || format == "sql") && subject.applies(request))
                        files << request.text(unwatched());
        QVERIFY(files.size() >= 9);
        for (const QString& file : files)
            QVERIFY2(!file.isEmpty() && !file.contains(u'¤'),
                     qPrintable(file.mid(std::max<qsizetype>(0, file.indexOf(u'¤') - 60), 120)));
    }
};

const Register<CataloguesTest> cataloguesTest(__FILE__);

} // namespace coppice::test

#include "catalogues_test.moc"
