#include "core/corrections/corrected_table.h"

#include "core/base/parallel.h"
#include "core/corrections/kinds.h"
#include "core/corrections/rows/totals.h"
#include "core/data/reshaping.h"
#include "core/recipe/tokens.h"

#include <QRegularExpression>

namespace coppice {
namespace {

void switchCorrection(Table& table, Correction& correction, bool isOn) {
    if (std::exchange(correction.isOn, isOn) == isOn)
        return;
    if (correction.otherColumn)
        std::swap(*std::ranges::find(table.columns, correction.column, &Column::name), correction.otherColumn);
    for (const QString& note : correction.notesIfOff)
        if (isOn)
            table.notes.removeOne(note);
        else
            table.notes << note;
}

QString nameInRecipe(const Recipe& recipe, const QString& name) {
    for (const Step& step : recipe)
        if (step.kind == Step::Kind::Rename && step.column.compare(name, Qt::CaseInsensitive) == 0)
            return step.text;
    return name;
}

bool formulaHolds(const QString& formula, const QString& value) {
    return formula.contains(QRegularExpression("(?<![\\w.])" + QRegularExpression::escape(value) + "(?!\\w)"));
}

/// A step that names a value which the correction would change, or relies on the column's type, was meant as it stands.
bool yieldsToHand(const Correction& correction, const Table& table, const OwnChoices& choices) {
    const QString name = nameInRecipe(choices.recipe, correction.column);
    const bool changesType =
        correction.otherColumn && correction.otherColumn->type != table.column(correction.column)->type;
    if (changesType && correction.otherColumn->isCategory()) {
        for (const QString& list : table.options.types.keys())
            if (matchName(splitNames(list, table.names()), correction.column) >= 0)
                return true;
        if (matchName(choices.quantities, name) >= 0 || correction.column == table.weight)
            return true;
    }
    return std::ranges::any_of(choices.recipe, [&](const Step& step) {
        const bool uses = step.hasFormula() ? matchName(namesIn(step.text), name) >= 0
                                            : step.kind != Step::Kind::Rename && matchName({step.column}, name) >= 0;
        const bool setsType = step.kind == Step::Kind::Type || step.kind == Step::Kind::Order;
        const auto isNamed = [&](const QString& value) {
            return step.hasFormula() ? formulaHolds(step.text, value) : step.values.contains(value);
        };
        if (correction.kind == missingCodesKind && step.kind == Step::Kind::Missing)
            return uses && std::ranges::all_of(correction.values, isNamed);
        return uses && (changesType || (setsType && correction.kind == missingCodesKind) ||
                        std::ranges::any_of(correction.values, isNamed));
    });
}

void adopt(Table& table, Correction correction, const OwnChoices& choices) {
    if (!correction.isOn && !correction.column.isEmpty() && yieldsToHand(correction, table, choices))
        return;
    if (matchName(table.names(), correction.codeColumn) >= 0)
        correction.codeColumn += " 2";
    switchCorrection(table, correction, !isTakenBack(correction, choices.takenBack));
    table.corrections.push_back(std::move(correction));
}

} // namespace

bool isTakenBack(const Correction& correction, const QStringList& takenBack) {
    return takenBack.contains(correction.key(), Qt::CaseInsensitive) || takenBack.contains(correction.kind);
}

TablePtr corrected(const Table& read, const OwnChoices& choices, Progress& progress) {
    progress.begin(tr("Looking for corrections"), std::ssize(correctionKinds()));
    auto table = std::make_shared<Table>(read);
    table->isCorrected = true;
    for (Correction& proposed : std::exchange(table->corrections, {}))
        if (proposed.otherColumn) // the others are found again below
            adopt(*table, std::move(proposed), choices);
    if (std::optional<Correction> totals = read.options.keepAllRows ? std::nullopt : findTotals(*table))
        adopt(*table, *totals, choices);
    for (const CorrectionKind& kind : correctionKinds()) {
        progress.advance();
        if (!kind.inColumn)
            continue;
        std::vector<std::optional<Correction>> found(table->columns.size());
        parallelFor(table->columnCount(),
                    [&](std::int64_t index) { found[index] = kind.inColumn(*table->columns[index]); });
        for (std::optional<Correction>& correction : found) {
            // Switching a correction swaps its column, so two cannot replace the same one.
            const auto replacesIt = [&](const Correction& other) {
                return other.otherColumn && other.column == correction->column;
            };
            if (!correction || (correction->otherColumn && std::ranges::any_of(table->corrections, replacesIt)))
                continue;
            correction->kind = kind.key;
            correction->isOn = false;
            adopt(*table, std::move(*correction), choices);
        }
    }
    return table;
}

TablePtr withTakenBack(const Table& source, const QStringList& takenBack) {
    auto table = std::make_shared<Table>(source);
    table->isCorrected = true;
    for (Correction& correction : table->corrections)
        switchCorrection(*table, correction, !isTakenBack(correction, takenBack));
    return table;
}

TablePtr correctedLike(const TablePtr& read, const Table& training) {
    const bool keepsAll =
        !training.isCorrected || read->options.keepAllRows || takenBackIn(training).contains(totalsKind);
    std::optional<Correction> totals = keepsAll ? std::nullopt : findTotals(*read);
    if (!totals)
        return read;
    auto table = std::make_shared<Table>(*read);
    totals->isOn = true;
    table->notes << totals->text;
    table->corrections.push_back(std::move(*totals));
    return table;
}

TablePtr uncorrected(const Table& source) {
    auto table = std::make_shared<Table>(source);
    table->isCorrected = false;
    for (Correction& correction : table->corrections)
        switchCorrection(*table, correction, false);
    return table;
}

QStringList takenBackIn(const Table& source) {
    QStringList keys;
    for (const Correction& correction : source.corrections)
        if (!correction.isOn && source.isCorrected)
            keys << correction.key();
    return keys;
}

} // namespace coppice
