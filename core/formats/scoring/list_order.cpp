#include "core/formats/scoring/list_order.h"

#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/tokens.h"

namespace coppice {
namespace {

/// Equal keys keep their order, and rows without one come last.
void sortFalling(Rows& rows, const std::function<double(Row)>& keyOf) {
    Buffer<Keyed> keyed;
    keyed.reserve(rows.size());
    Rows unknown;
    for (const Row row : rows) {
        if (const double key = keyOf(row); std::isnan(key))
            unknown.push_back(row);
        else
            keyed.push_back({0.0 - key, row});
    }
    sortByValue(keyed);
    std::ranges::copy(unknown, std::ranges::transform(keyed, rows.begin(), &Keyed::index).out);
}

/// The draws for ties and for the control group must be independent of each other, and of the holdout's.
enum class ListDraw : std::uint8_t { Ties = 101, Control };

void shuffleRows(Rows& rows, std::uint32_t seed, ListDraw purpose) {
    Random random(seed, static_cast<std::uint64_t>(purpose));
    for (std::size_t count = rows.size(); count > 1; --count)
        std::swap(rows[count - 1], rows[random.below(count)]);
}

Rows positiveRows(const ScoredRows& scored, const Rows& rows, Progress& progress) {
    const Target& target = *scored.experiment().target;
    const Table& table = *scored.prepared();
    const int place = matchName(table.names(), target.column->name);
    if (target.isRegression() || place < 0 || valueTypeOf(*table.columns[place]) != valueTypeOf(*target.column))
        return {};
    const Column& column = *table.columns[place];
    const QString test =
        formulaName(column.name) + " = " + formulaValue(column, target.classes[scored.experiment().positive]);
    return rowsWhere(parseCondition(test, table), rows, progress);
}

} // namespace

TieBreak parseTieBreak(const QString& word, const Analysis& analysis, const Table& table) {
    QStringList names = table.names();
    for (const ModelResult& result : analysis.models)
        names << result.name;
    names << tieBreakKinds().key(TieBreak::Kind::Draw);
    auto place = static_cast<int>(names.indexOf(word));
    place = place < 0 ? matchName(names, word) : place;
    if (place < 0)
        throw Error(tr("Ties cannot be broken by %1. Name a column of %2, one of the models (%3), or random.")
                        .arg(quoted(word), table.fileName(),
                             listText(names.sliced(table.columnCount(), std::ssize(analysis.models)))),
                    Error::Kind::Usage);
    if (place + 1 == names.size())
        return {TieBreak::Kind::Draw};
    return {place < table.columnCount() ? TieBreak::Kind::Column : TieBreak::Kind::Model, names[place]};
}

Eligible eligibleRows(const ScoredRows& scored, const ListOrder& order, Progress& progress) {
    const Rows all = allRows(scored.table().rowCount());
    const Rows positives = positiveRows(scored, all, progress);
    Eligible eligible{{}, std::ssize(positives)};
    std::ranges::set_difference(all, order.withoutPositives ? positives : Rows(), std::back_inserter(eligible.rows));
    if (order.condition.trimmed().isEmpty())
        return eligible;
    const Formula formula = parseCondition(order.condition, *scored.prepared());
    eligible.rows = rowsWhere(formula, eligible.rows, progress);
    eligible.warnings = formula.warnings;
    return eligible;
}

Rows rankedRows(const Analysis& analysis, const ScoredRows& scored, Rows rows, const TieBreak& tieBreak,
                Progress& progress, const ColumnMatches& more) {
    if (tieBreak.kind == TieBreak::Kind::Draw) {
        shuffleRows(rows, scored.experiment().settings.seed, ListDraw::Ties);
    } else if (tieBreak.kind == TieBreak::Kind::Model) {
        const ScoredRows other(analysis, analysis.model(tieBreak.name), scored.table(), progress, more);
        sortFalling(rows, [&](Row row) { return other.score(row); });
    } else if (tieBreak.kind == TieBreak::Kind::Column) {
        const Column& column = *scored.prepared()->column(tieBreak.name);
        if (column.isCategory())
            throw Error(tr("%1 holds categories without an order, so it cannot break ties. Choose a number or a date.")
                            .arg(quoted(column.name)),
                        Error::Kind::Usage);
        sortFalling(rows, [&](Row row) { return column.numbers[row]; });
    }
    sortFalling(rows, [&](Row row) { return scored.score(row); });
    return rows;
}

QString tieNote(const ListEdge& edge, const TieBreak& tieBreak) {
    if (!edge.splitsTie())
        return {};
    const QString count = countText(edge.taken - edge.begin);
    const QString taken =
        tieBreak.kind == TieBreak::Kind::TableOrder ? tr("the first %1 in the table's order").arg(count)
        : tieBreak.kind == TieBreak::Kind::Draw     ? tr("%1 of them, drawn at random").arg(count)
                                                : tr("the %1 that are highest by %2").arg(count, quoted(tieBreak.name));
    return tr("The list ends among %1 with equal scores. It has %2, and leaves out %3 that score as high.")
        .arg(rowsText(edge.end - edge.begin), taken, countText(edge.end - edge.taken));
}

std::int64_t controlSize(std::int64_t rows, double share) {
    return std::llround(static_cast<double>(rows) * share);
}

Rows controlGroup(Rows listed, double share, std::uint32_t seed) {
    shuffleRows(listed, seed, ListDraw::Control);
    listed.resize(controlSize(std::ssize(listed), share));
    std::ranges::sort(listed);
    return listed;
}

} // namespace coppice
