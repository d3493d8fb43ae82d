#include "core/formats/scoring/scored_sheet.h"

#include "core/data/dates.h"
#include "core/data/numbers.h"
#include "core/data/percentages.h"
#include "core/formats/scoring/fragile_text.h"

namespace coppice {
namespace {

/// The format that shows a cell such as 1.10 with the zeros at its end; empty if it has none.
std::string formatOfDecimals(std::string_view cell) {
    const std::size_t point = cell.find('.');
    if (point == std::string_view::npos || !cell.ends_with('0') || cell.find_first_not_of("-.0123456789") < cell.size())
        return {};
    return "0." + std::string(cell.size() - point - 1, '0');
}

/// It says more than its number does, like 25+, >90, 36 months or the code 1E5.
bool isMoreThanNumber(std::string_view cell) {
    const bool hasPower = cell.find("e-") < cell.size() || cell.find("e+") < cell.size();
    return cell.ends_with('+') || cell.find_first_of("<>") < cell.size() || cell.starts_with("≥") ||
           cell.starts_with("≤") || (!hasPower && std::ranges::any_of(cell, isLetter));
}

void writeInputCell(SheetWriter& sheet, std::string_view cell, const Column& column, Row row, bool isRead) {
    if (column.hasLabels() || column.isMissing(row) ||
        (!isRead && column.type == ColumnType::Number && isMoreThanNumber(cell)))
        sheet.text(isRead && !column.hasLabels() && isMissingMarker(cell) ? std::string_view() : cell);
    else if (column.type == ColumnType::Date)
        sheet.date(column.numbers[row]);
    else if (column.type == ColumnType::Time)
        sheet.number(column.numbers[row] / secondsPerDay, "hh:mm:ss");
    else if (column.percent != Percent::None)
        sheet.number(withPointMoved(column.numbers[row], column.percent == Percent::Points ? -2 : 0), "0.0#%");
    else if (!isCodeOfDigits(cell))
        sheet.number(column.numbers[row], formatOfDecimals(cell));
    else if (constexpr std::size_t mostKept = 15;
             cell.starts_with('0') || cell.starts_with('+') || cell.size() > mostKept)
        sheet.text(cell);
    else
        sheet.number(column.numbers[row], "0");
}

void writePrediction(SheetWriter& sheet, const Target& target, int label, double score) {
    if (label == missingLabel) {
        sheet.number(target.isRegression() ? score : missingNumber);
        return;
    }
    // Like the target's own cells, so that a formula can compare the two.
    const std::string name = target.classes[label].toStdString();
    if (const auto number = target.column->type == ColumnType::Number ? readNumber(name).withPoint : std::nullopt)
        sheet.number(*number);
    else
        sheet.text(name);
}

void writeScoredRow(SheetWriter& sheet, const ScoredColumns& columns, Row row,
                    std::span<const std::string_view> cells) {
    const ScoredRows& scored = columns.scored();
    for (int column = 0; column < columns.leadingNumbers(); ++column)
        sheet.number(static_cast<double>(columns.leadingCell(row, column)));
    if (columns.hasGroups())
        sheet.text(columns.group(row));
    for (const int column : columns.inputs())
        writeInputCell(sheet, cells[column], *scored.cells().columns[column], row, scored.readColumns()[column]);
    const double score = scored.result().shownScore(scored.score(row));
    const Target& target = *scored.experiment().target;
    if (columns.hasPrediction())
        writePrediction(sheet, target, scored.label(row), score);
    sheet.number(score, !columns.hasPrediction() && scored.tree() && !target.isRegression() ? "0.0%" : "");
    if (scored.tree()) {
        const ScoredColumns::Leaf& leaf = *columns.leaves()[scored.leaf(row)];
        sheet.number(leaf.number);
        for (const std::string& text : columns.textsOf(row))
            sheet.text(text);
    }
    if (columns.points()) {
        const ScoredPoints::Cells own = columns.points()->cellsOf(row);
        sheet.number(own.points);
        for (const std::string_view cell : own.texts)
            sheet.text(cell);
    }
    if (columns.hasReasons())
        sheet.text(columns.reason(row));
    if (columns.hasBandDecisions())
        sheet.text(scored.decision(row).toStdString());
    if (columns.hasChecks())
        sheet.text(scored.check(row).toStdString());
    sheet.endRow();
}

} // namespace

Sheet scoredSheet(const ScoredColumns& columns, const WrittenCells& cells, std::int64_t rows) {
    return {QStringLiteral("Scores"), columns.allNames(), rows, [&](SheetWriter& sheet) {
                for (int block = 0; block < cells.blockCount(); ++block)
                    cells.visit(block, [&](Row row, std::span<const std::string_view> own) {
                        writeScoredRow(sheet, columns, row, own);
                    });
            }};
}

} // namespace coppice
