#include "core/base/language.h"
#include "core/formats/scoring/scored_csv.h"
#include "tests/driver/tour.h"
#include "tests/support/card_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "tests/ui/pseudo_language.h"
#include "ui/output/exports.h"
#include "ui/widgets/typed_numbers.h"
#include "ui/window/translations.h"

#include <QAbstractItemView>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QRegularExpression>

namespace coppice::test {

class TranslationTest : public QObject {
    Q_OBJECT

    static void addTexts(const QAbstractItemModel& model, QStringList& texts) {
        for (int column = 0; column < std::min(model.columnCount(), 30); ++column) {
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole}) {
                texts << model.headerData(column, Qt::Horizontal, role).toString();
                for (int row = 0; row < std::min(model.rowCount(), 30); ++row)
                    texts << model.index(row, column).data(role).toString();
            }
        }
    }

    static QStringList textsOf(const QWidget& widget) {
        QStringList texts;
        for (const char* name : {"text", "windowTitle", "placeholderText", "prefix", "suffix", "specialValueText",
                                 "toolTip", "accessibleName", "accessibleDescription"})
            texts << widget.property(name).toString();
        for (const QAction* action : widget.actions())
            texts << action->text() << action->statusTip();
        if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
            for (int index = 0; index < tabs->count(); ++index)
                texts << tabs->tabText(index) << tabs->tabToolTip(index);
        if (const auto* combo = qobject_cast<const QComboBox*>(&widget); combo && combo->objectName() != "styleFont")
            for (int index = 0; index < combo->count(); ++index)
                texts << combo->itemText(index);
        if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget); view && view->model())
            addTexts(*view->model(), texts);
        return texts;
    }

    /// Notes a text that has a word without accents which is neither the table's nor a name.
    static void findEnglish(QString text, QStringList& faults) {
        static const QRegularExpression markup(R"(<style.*?</style>|<[^>]*>|&#?\w+;|\S*synthetic-\S*|\(?Ctrl\+\S*|)"
                                               R"(\w+\.csv|[0-9a-f]{64}|coppice train[^<]*|[^>]*&[lg]t;[^<]*)",
                                               QRegularExpression::DotMatchesEverythingOption);
        static const QRegularExpression word(R"((?<!\pL)[A-Za-z][a-z]{2,}(?!\pL))");
        // Exact rules, which hold < or >, are passed over. So are encodings and a formula's functions.
        static const QStringList known = (QString::fromUtf8(sampleText("synthetic-cards").left(5000)) +
                                          " Coppice Inter windows macintosh Shift Big abs round least greatest "
                                          "coalesce year month hour days between")
                                             .split(QRegularExpression(R"(\PL+)"));
        // What goes into files: the SQL's table, a new column's name, a list's reason, and the names of new.csv.
        static const QRegularExpression forFiles(R"(^data$|^Derived 1$|\(\d+ or more\)\.|new\s+new \(2\)\s+new \(3\))");
        for (const QRegularExpressionMatch& match : word.globalMatch(text.replace(markup, " ").replace(forFiles, " ")))
            if (!known.contains(match.captured()))
                faults << match.captured() + " in " +
                              text.mid(std::max(0LL, match.capturedStart() - 25), 70).simplified();
    }

    static bool isClipped(const QWidget& widget) {
        if (const auto* label = qobject_cast<const QLabel*>(&widget); label && label->wordWrap())
            return label->heightForWidth(label->width()) > label->height() + 1 && label->toolTip().isEmpty();
        const bool showsAll = widget.inherits("QLabel") || widget.inherits("QTabBar") ||
                              (widget.inherits("QAbstractButton") && !widget.property("text").toString().isEmpty());
        const QWidget* parent = widget.parentWidget();
        return showsAll &&
               (widget.sizeHint().width() > widget.width() + 1 || widget.geometry().right() > parent->width());
    }

    static AnalysisPtr cardsWithEverything() {
        Settings settings = cardSettings();
        settings.amount = "Limit";
        return monitoredCards(setUpOf(settings, {"tree", "logistic"}));
    }

    /// By subject and format.
    static QMap<QString, QString> exported(const AnalysisPtr& analysis, const QStringList& formats) {
        QMap<QString, QString> texts;
        for (const Export& each : exports()) {
            ExportRequest request;
            request.analysis = analysis;
            request.subject = &each;
            for (const QString& format : formats) {
                request.format = format;
                if (each.formats.contains(format) && each.applies(request))
                    texts[each.key + '.' + format] = request.text(unwatched());
            }
        }
        return texts;
    }

    static QMap<QString, QString> filesForMachines() {
        const AnalysisPtr analysis = cardsWithEverything();
        QMap<QString, QString> texts = exported(analysis, {"csv", "sql", "dot"});
        const QTemporaryDir folder;
        const TablePtr table = newData(*analysis, cardPart(5));
        writeScoredRows(folder.filePath("s.csv"), ScoredRows(*analysis, analysis->current(), *table, unwatched()),
                        nullptr, {.withReasons = true, .withRules = true}, unwatched());
        texts["scored"] = readFile(folder.filePath("s.csv"));
        return texts;
    }

    static void report(QStringList faults) {
        faults.removeDuplicates();
        for (const QString& fault : faults)
            qWarning().noquote() << fault;
        QCOMPARE(faults.size(), 0);
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(installPseudoLanguage("de")); }

    void nothingInTheWindowIsLeftOutOrClipped() {
        const Translations translations(QLocale("de_DE"));
        const WindowDriver driver({1366, 708});
        QStringList faults;
        int places = 0;
        tourWindow(driver, [&](const QString& place, QWidget& front) {
            ++places;
            if (front.width() > 1366 || front.height() > 708)
                faults << place + " outgrows the screen";
            for (const QWidget* widget : front.findChildren<QWidget*>() + QWidgetList{&front}) {
                // Qt's own buttons and menus speak German.
                if (qobject_cast<QDialogButtonBox*>(widget->parent()) ||
                    !(widget->isVisible() || widget->inherits("QMenu")))
                    continue;
                for (const QString& text : textsOf(*widget))
                    findEnglish(text, faults);
                if (widget->isVisible() && widget != &front && isClipped(*widget))
                    faults << "clipped: " + widget->objectName() + ' ' + widget->property("text").toString();
            }
        });
        QVERIFY(places > 30);
        report(faults);
    }

    void nothingInThePicturesOrTheReportIsLeftOut() {
        const QStringList inEnglish = exported(cardsWithEverything(), {"svg", "html"}).keys();
        const Translations translations(QLocale("de_DE"));
        const QMap<QString, QString> texts = exported(cardsWithEverything(), {"svg", "html"});
        QCOMPARE(texts.keys(), inEnglish);
        QVERIFY(texts.contains("report.html") && texts.contains("tree.svg") && texts.contains("cap.svg"));
        QStringList faults;
        for (const QString& text : texts)
            findEnglish(text, faults);
        report(faults);
    }

    void filesForMachinesDoNotChange() {
        const QMap<QString, QString> english = filesForMachines();
        const Translations translations(QLocale("de_DE"));
        const QMap<QString, QString> translated = filesForMachines();
        QVERIFY(english.size() > 15);
        for (const QString& name : english.keys())
            QVERIFY2(translated[name] == english[name], qPrintable(name + '\n' + translated[name].left(400)));
    }

    void qtSpeaksTheLanguageToo() {
        const Translations translations(QLocale("de_DE"));
        QCOMPARE(QDialogButtonBox(QDialogButtonBox::Cancel).buttons().front()->text(), "Abbrechen");
    }

    void numbersAndDatesFollowTheLocale_data() {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("number");
        QTest::addColumn<QString>("date");
        QTest::newRow("none") << "C" << "1,234,567.5" << "2024-02-01 09:30:00";
        QTest::newRow("American") << "en_US" << "1,234,567.5" << "2/1/2024 09:30:00";
        QTest::newRow("German") << "de_DE" << "1.234.567,5" << "01.02.2024 09:30:00";
        QTest::newRow("French") << "fr_FR" << "1\u202F234\u202F567,5" << "01/02/2024 09:30:00";
    }
    void numbersAndDatesFollowTheLocale() {
        QFETCH(QString, locale);
        QFETCH(QString, number);
        QFETCH(QString, date);
        const Translations translations((QLocale(locale)));
        QCOMPARE(numberText(1234567.5, 10), number);
        QCOMPARE(typedNumber(number, {}), 1234567.5);
        QCOMPARE(typedNumber(textToType(1.125, {}), {}), 1.125);
        QCOMPARE(typedNumber("0.25", {}), 0.25);
        QCOMPARE(localDate("2024-02-01 09:30:00"), date);
        QCOMPARE(plainDate(date), "2024-02-01 09:30:00");
        QCOMPARE(plainDate("2024-02-01"), "2024-02-01");
    }
};

const Register<TranslationTest> translationTest(__FILE__);

} // namespace coppice::test

#include "translation_test.moc"
