#include "core/recipe/missing_codes.h"

#include "core/base/parallel.h"
#include "core/data/matching.h"
#include "core/data/reshaping.h"

namespace coppice {
namespace {

ColumnPtr kindsOfMissing(const Column& column, const Correction& correction) {
    auto kinds = std::make_shared<Column>();
    kinds->name = correction.codeColumn;
    kinds->type = ColumnType::Category;
    std::vector<double> codes;
    for (const QString& code : correction.values) {
        codes.push_back(valueOfText(code.toStdString(), column.type, {}));
        kinds->categories.append(code.toStdString());
    }
    kinds->categories.append(noCode);
    kinds->categories.append(blankCode);
    const std::vector<int> sorted = kinds->categories.sortAndMerge();
    kinds->codes.resize(column.numbers.size());
    std::ranges::transform(column.numbers, kinds->codes.begin(), [&](double value) {
        return std::isnan(value) ? sorted.back() : sorted[std::ranges::find(codes, value) - codes.begin()];
    });
    dropUnusedCategories(*kinds);
    return kinds;
}

} // namespace

const Correction* missingCodesOf(const Table& source, const QString& column) {
    const auto found = std::ranges::find_if(source.corrections, [&](const Correction& each) {
        return each.isOn && each.kind == missingCodesKind && (each.column == column || each.codeColumn == column);
    });
    // Taking back another correction may have turned the column into categories.
    const bool holds = found != source.corrections.end() &&
                       !(source.source ? *source.source : source).column(found->column)->hasLabels();
    return holds ? &*found : nullptr;
}

void applyMissingCodes(Table& table, const Table& source) {
    std::vector<const Correction*> coded;
    QStringList names;
    for (const Correction& correction : source.corrections)
        if (correction.isOn && correction.kind == missingCodesKind) {
            coded.push_back(&correction);
            names << correction.column;
        }
    const std::vector<int> places = matchNames(table.names(), names);
    std::vector<ColumnPtr> added(coded.size());
    parallelFor(std::ssize(coded), [&](std::int64_t index) {
        if (places[index] < 0 || table.columns[places[index]]->hasLabels())
            return;
        ColumnPtr& column = table.columns[places[index]];
        if (!coded[index]->codeColumn.isEmpty())
            added[index] = kindsOfMissing(*column, *coded[index]);
        column = std::make_shared<Column>(withMissing(*column, coded[index]->values));
    });
    for (const ColumnPtr& column : added)
        if (const int taken = column ? matchName(table.names(), column->name) : -1; column)
            (taken < 0 ? table.columns.emplace_back() : table.columns[taken]) = column;
}

} // namespace coppice
