#include "core/base/parallel.h"
#include "core/data/limits.h"
#include "core/formats/sql/formula_sql.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/tokens.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QDate>
#include <QSqlError>

namespace coppice::test {
namespace {

/// A formula as Coppice takes it, and as SQLite does. The two are written side by side, so that neither the parser nor
/// the translation has a part in the expected values.
struct Twin {
    QString ours;
    QString sqlite;
};

class FormulaDice {
public:
    explicit FormulaDice(int seed) : random_(seed) {}

    Twin any(int depth) {
        const std::array kinds = {&FormulaDice::number, &FormulaDice::truth, &FormulaDice::text, &FormulaDice::date};
        return (this->*kinds[random_.below(kinds.size())])(depth);
    }

private:
    /// N, T, X and D stand for a number, a truth, a text and a date. SQLite's form is the same unless given.
    struct Form {
        QString ours;
        QString sqlite = {};
    };

    Twin fill(const std::vector<Form>& forms, int depth) {
        const Form& form = forms[random_.below(forms.size())];
        Twin twin{{}, form.sqlite};
        QString same;
        int count = 0;
        for (const QChar letter : form.ours) {
            const Twin part = letter == 'N'   ? number(depth - 1)
                              : letter == 'T' ? truth(depth - 1)
                              : letter == 'X' ? text(depth - 1)
                              : letter == 'D' ? date(depth - 1)
                                              : Twin{letter, letter};
            twin.ours += part.ours;
            same += part.sqlite;
            if (letter.isUpper())
                twin.sqlite.replace('#' + QString::number(++count), part.sqlite);
        }
        return {twin.ours, form.sqlite.isEmpty() ? same : twin.sqlite};
    }
    bool isLeaf(int depth) { return depth <= 0 || random_.below(6) == 0; }

    Twin number(int depth) {
        if (isLeaf(depth))
            return fill({{"a"}, {"a"}, {"\"b c\""}, {"2"}, {"0"}, {"0.25"}, {"-3"}}, 0);
        return fill({{"N + N"},
                     {"N - N"},
                     {"N * N"},
                     {"(N) / (N)", "(#1) * 1.0 / (#2)"},
                     {"(N)"},
                     {"- N"},
                     {"(T)"},
                     {"abs(N)"},
                     {"round(N)"},
                     {"ln(N)"},
                     {"least(N, N)", "min(#1, #2)"},
                     {"greatest(N, N, N)", "max(#1, #2, #3)"},
                     {"coalesce(N, null, N)"},
                     {"year(coalesce(d, D))", "(0 + strftime('%Y', coalesce(d, #1)))"},
                     {"month(D)", "(0 + strftime('%m', #1))"},
                     {"days_between(D, D)", "(julianday(date(#2)) - julianday(date(#1)))"},
                     {"case when T then N when T then N end"},
                     {"case X when X then N else N end"}},
                    depth);
    }
    Twin truth(int depth) {
        if (isLeaf(depth))
            return fill({{"a > 0"}, {"t = 'é'"}, {"d >= '2000-03-01'"}, {"'2000-02-29' = d"}, {"d <= '2000-02-29'"}},
                        0);
        return fill({{"T and T"},
                     {"T or T"},
                     {"not T"},
                     {"(T)"},
                     {"N < N"},
                     {"N >= N"},
                     {"N <> N"},
                     {"X <= X"},
                     {"X = X"},
                     {"D > D"},
                     {"D != D"},
                     {"N is null"},
                     {"X is not null"},
                     {"(T) is null"},
                     {"N in (1, -2, 0.5)"},
                     {"X not in ('b', 'it''s', 'none')"},
                     {"D in ('2000-02-29')"},
                     {"N between N and N"},
                     {"D not between D and D"}},
                    depth);
    }
    Twin text(int depth) {
        return isLeaf(depth) ? fill({{"t"}, {"u"}, {"'b'"}, {"'it''s'"}}, 0)
                             : fill({{"coalesce(X, X)"}, {"case when T then X else X end"}}, depth);
    }
    Twin date(int depth) {
        return isLeaf(depth) ? fill({{"d"}, {"e"}}, 0)
                             : fill({{"coalesce(D, '1900-03-01 08:00:00')"},
                                     {"least(D, D)", "min(#1, #2)"},
                                     {"case when T then D end"}},
                                    depth);
    }

    Random random_;
};

/// Synthetic, with missing values in every column.
TablePtr mixedTable(int rows) {
    Random random(1);
    const auto oneOf = [&](const QStringList& cells) {
        return random.below(6) == 0 ? QString() : cells[random.below(cells.size())];
    };
    QString text = "a,b c,t,u,d,e,row";
    for (int row = 0; row < rows; ++row)
        text += '\n' + QStringList{oneOf({"-2", "0", "1", "2", "7"}),
                                   oneOf({"0.5", "-1.5", "2.5", "0", "1000"}),
                                   oneOf({"a", "b", "Z", "é", "it's"}),
                                   oneOf({"b", "ba", "c"}),
                                   oneOf({"2000-02-29", "2000-03-01", "1969-12-31 23:00:00", "2000-02-29 12:30:00"}),
                                   oneOf({QDate(1850, 1, 1).addDays(random.below(100'000)).toString(Qt::ISODate)}),
                                   QString::number(row)}
                           .join(',');
    return tableOf(text.toUtf8());
}

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

    static ColumnPtr computed(const QString& formula, const Table& table) {
        return computeColumn(parseValue(formula, table), "result", unwatched());
    }
    static bool agree(const Column& column, Row row, const QVariant& value) {
        if (value.isNull() || column.isMissing(row))
            return value.isNull() == column.isMissing(row);
        if (column.type != ColumnType::Number)
            return value.toString() == column.text(row);
        return value.toDouble() == column.numbers[row];
    }

private Q_SLOTS:
    void randomFormulasAgreeWithSqlite() {
        const TablePtr table = mixedTable(60);
        QSqlQuery query = sqliteWith(*table);
        const SqlWords words(SqlDialect::Ansi);
        int withValues = 0;
        constexpr int formulas = 1500;
        for (int seed = 0; seed < formulas; ++seed) {
            const Twin twin = FormulaDice(seed).any(1 + seed % 3);
            const ColumnPtr column = computed(twin.ours, *table);
            const QString exported = formulaSql(parseValue(twin.ours, *table), words,
                                                [&](const Column& of) { return words.identifier(of.name); });
            QVERIFY2(query.exec("SELECT " + twin.sqlite + ", " + exported + " FROM \"my data\""),
                     qPrintable(twin.ours + ": " + query.lastError().text()));
            for (const Row row : allRows(table->rowCount())) {
                QVERIFY(query.next());
                for (const int form : {0, 1})
                    QVERIFY2(agree(*column, row, query.value(form)),
                             qPrintable(QString("%1 is %2 in row %3, but SQLite gives %4 for %5")
                                            .arg(twin.ours, column->text(row), QString::number(row),
                                                 query.value(form).toString(), form == 0 ? twin.sqlite : exported)));
            }
            withValues += column->isMissing(1) ? 0 : 1;
        }
        QVERIFY(withValues > formulas / 3);
    }

    void values_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("value");
        for (const auto& [formula, value] :
             std::vector<std::pair<const char*, const char*>>{{"7 / 2", "3.5"},
                                                              {"n / 0", ""},
                                                              {"1e308 * n", ""},
                                                              {"ln(0)", ""},
                                                              {"round(-2.5)", "-3"},
                                                              {"round(-0.2)", "0"},
                                                              {"round(1234.567, 2)", "1234.57"},
                                                              {"round(1250, -2)", "1300"},
                                                              {"N ≥ 5 and Year.End = 1", "1"},
                                                              {"\"end\" = 'x'", "1"},
                                                              {"days_between('2024-02-28', day)", "2"},
                                                              {"NULL", ""}}) {
            QTest::newRow(formula) << formula << value;
        }
    }
    void values() {
        QFETCH(QString, formula);
        QFETCH(QString, value);
        QCOMPARE(computed(formula, *tableOf("n,Year.End,end,day\n5,1,x,2024-03-01\n"))->text(0), value);
    }

    void errorsPointAtThePlace_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("words");
        for (const auto& [formula, place, words] :
             std::vector<std::array<const char*, 3>>{{"1 < roww", "roww", "Did you mean row?"},
                                                     {"u = \"ba\"", "\"ba\"", "Did you mean 'ba'?"},
                                                     {"t = 'open", "'open", "never closed"},
                                                     {"t = ‘a’", "‘", "straight quotes"},
                                                     {"a > 10,000", ",", "thousands"},
                                                     {"a > 1 and t", "t", "not a condition"},
                                                     {"(a > 1", "", "is needed"},
                                                     {"a > * 2", "*", "is needed"},
                                                     {"t > 5", "5", "single quotes"},
                                                     {"2 * (t) > 1", "(t)", "is text"},
                                                     {"d - e > 1", "d", "days_between"},
                                                     {"d > '01/02/2024'", "'01/02/2024'", "not a date"},
                                                     {"d > '2023-02-29'", "'2023-02-29'", "not a date"},
                                                     {"a = null", "null", "IS NULL"},
                                                     {"t = ''", "''", "IS NULL"},
                                                     {"sqrt(a) > 1", "sqrt", "no function"},
                                                     {"abs(a, 1) > 1", "abs(a, 1)", "abs(number)"},
                                                     {"round(a, row) > 1", "row", "whole number"},
                                                     {"a in (1, row)", "row", "only numbers"},
                                                     {"a < 1 < 2", "<", "should end"},
                                                     {"a > 1e999", "1e999", "too large"},
                                                     {" ", "", "empty"}}) {
            QTest::newRow(formula) << formula << place << words;
        }
    }
    void errorsPointAtThePlace() {
        QFETCH(QString, formula);
        QFETCH(QString, place);
        QFETCH(QString, words);
        try {
            parseCondition(formula, *mixedTable(30));
            QFAIL("it was accepted");
        } catch (const FormulaError& error) {
            QCOMPARE(formula.mid(error.begin(), error.end() - error.begin()), place);
            VERIFY_CONTAINS(error.problem(), words);
            QCOMPARE(error.message().section('\n', -1).indexOf('^'), 2 + error.begin());
        }
    }

    void limitsAreRefusedInWords() {
        const TablePtr table = mixedTable(30);
        const auto refusal = [&](const QString& formula) { return errorOf([&] { computed(formula, *table); }); };
        const auto wrapped = [](int depth) { return QString(depth, '(') + 'a' + QString(depth, ')'); };
        QCOMPARE(refusal(wrapped(limits::formulaNesting - 1)), "");
        for (const QString& deep :
             {wrapped(20'000), QString(40'000, '-') + 'a', QString("not ").repeated(10'000) + "a > 1"})
            VERIFY_CONTAINS(refusal(deep), "nested more than 40 deep");
        VERIFY_CONTAINS(refusal(QString(limits::formulaLength + 1, ' ')), "longer than 50,000 characters");
        VERIFY_CONTAINS(refusal(QString("a+").repeated(5000) + 'a'), "more than 2,000 parts");
        QCOMPARE(refusal("a in (" + QString("1,").repeated(20'000) + "2)"), "");
        const Formula doubling = parseValue(QString("ln(").repeated(30) + 'a' + QString(30, ')'), *table);
        VERIFY_CONTAINS(errorOf([&] { formulaSql(doubling, SqlWords(SqlDialect::Ansi), &Column::name); }),
                        "characters of SQL");
    }

    void everyBlockGetsItsOwnRows() {
        const TablePtr table = mixedTable(70'001);
        const ColumnPtr doubled = computed("row + row", *table);
        const Rows rows = allRows(table->rowCount());
        QVERIFY(std::ranges::all_of(rows, [&](Row row) { return doubled->numbers[row] == 2.0 * row; }));
        QCOMPARE(rowsWhere(parseCondition("row >= 32767", *table), rows, unwatched()),
                 Rows(rows.begin() + 32'767, rows.end()));
    }

    void sparkHasItsOwnWords() {
        const SqlWords words(SqlDialect::Spark);
        QCOMPARE(
            formulaSql(parseValue("days_between(d, e) / year(d) > 1 or t = 'it''s'", *mixedTable(30)), words,
                       [&](const Column& of) { return words.identifier(of.name); }),
            "CASE WHEN (CAST(DATEDIFF(`e`, `d`) AS DOUBLE) / NULLIF(YEAR(`d`), 0) > 1D OR `t` = 'it\\'s') THEN 1 "
            "WHEN NOT (CAST(DATEDIFF(`e`, `d`) AS DOUBLE) / NULLIF(YEAR(`d`), 0) > 1D OR `t` = 'it\\'s') THEN 0 END");
    }

    void aRenameLeavesTextsAndFunctionsAlone() {
        QCOMPARE(withRenamed("YEAR + year(d) > 1 or t = 'year'", {"year", "d", "t"}, "year", "the \"end\""),
                 "\"the \"\"end\"\"\" + year(d) > 1 or t = 'year'");
    }
};

const Register<FormulaTest> formulaSuite(__FILE__);

} // namespace coppice::test

#include "formula_test.moc"
