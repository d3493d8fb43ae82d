#include "core/base/parallel.h"
#include "core/data/dates.h"
#include "core/formats/sql/formula_sql.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"

#include <cstdlib>

namespace {

using namespace coppice;

TablePtr smallTable() {
    Progress progress;
    const QByteArray text = "a,b c,t,o,d\n1,1e308,x,low,0001-01-01\n0,,y,high,9999-12-31 23:59:59\n,-2.5,,,\n";
    return prepared(openTable(Source::fromBytes("fuzz.csv", text), {}, progress),
                    {{Step::Kind::Order, "o", {}, {"low", "high"}}}, Fit::Exact, progress);
}

bool isSound(const Column& column) {
    return std::ranges::all_of(column.numbers,
                               [&](double value) {
                                   return std::isnan(value) ||
                                          (column.type == ColumnType::Date ? isDateValue(value) : std::isfinite(value));
                               }) &&
           std::ranges::all_of(column.codes,
                               [&](int code) { return code >= missingCode && code < column.categories.size(); });
}

} // namespace

/// Any text must be refused at a place inside it, or give a sound column and SQL.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto oneThread = limitThreads(1);
    static const TablePtr table = smallTable();
    const QString text = QString::fromUtf8(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    Progress progress;
    try {
        const Formula formula = parseValue(text, *table);
        if (!isSound(*computeColumn(formula, "result", progress)))
            std::abort();
        formulaSql(formula, SqlWords(size % 2 == 0 ? SqlDialect::Ansi : SqlDialect::Spark), &Column::name);
        rowsWhere(parseCondition(text, *table), allRows(table->rowCount()), progress);
    } catch (const FormulaError& error) {
        if (error.begin() < 0 || error.begin() > error.end() || error.end() > text.size())
            std::abort();
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
