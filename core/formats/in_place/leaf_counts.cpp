#include "core/formats/in_place/leaf_counts.h"

#include "core/formats/in_place/counting_sql.h"
#include "core/recipe/preparation.h"
#include "core/sources/database/database_table.h"

#include <QHash>

namespace coppice {
namespace {

Table countedInDatabase(const Analysis& analysis, const QString& address, const ImportOptions& options,
                        const QString& dateColumn, Progress& progress) {
    Database database(address, progress);
    const DatabaseAddress::Engine engine = database.address().engine;
    const ChosenRows chosen = chooseRows(database, options, sourceOf(analysis.experiment->table).get());
    const SqlDialect dialect = engine == DatabaseAddress::Engine::Mysql ? SqlDialect::MySql : SqlDialect::Ansi;
    const QString statement = "WITH coppice_rows AS " + chosen.asSubquery() + '\n' +
                              countingSql(analysis, "coppice_rows", dialect, dateColumn);
    progress.begin(tr("Counting in the database"), 1);
    std::vector<DeclaredColumn> columns = database.fetch(statement, std::numeric_limits<std::int64_t>::max());
    if (columns.front().size() == 0)
        throw Error(tr("%1 gave no rows to count. Check the query, and the recipe's filters.").arg(database.title()));
    const QString name = chosen.table.isEmpty() ? tr("Query of %1").arg(database.title()) : chosen.table;
    Table counts = tableOfDeclared(Source::fromBytes(name, {}), std::move(columns), {}, progress, {});
    counts.title = name;
    return counts;
}

/// Reads the rows that countingSql() gives.
class CountsReader {
public:
    CountsReader(const Table& counts, const Tree& tree) : counts_(counts) {
        for (int id = 0; id < tree.size(); ++id)
            if (tree.nodes[id].isLeaf())
                leaves_.insert(tree.number(id), id);
        for (const char* name : {"leaf", "leaf_rows", "outcomes", "positives"})
            if (!find(name) || find(name)->type != ColumnType::Number)
                throw Error(tr("%1 is no database, and not the result of the counting SQL, since it has no column of "
                               "numbers named %2.")
                                .arg(counts.fileName(), quoted(name)));
    }

    const Column* find(const char* name) const {
        const int index = matchName(counts_.names(), name);
        return index < 0 ? nullptr : counts_.columns[index].get();
    }
    double number(const char* name, Row row) const {
        const Column* const column = find(name);
        return column && !column->isCategory() ? column->numbers[row] : missingNumber;
    }

    int leafAt(Row row) const {
        const double leaf = number("leaf", row);
        if (!(std::abs(leaf) < 1e9) || !leaves_.contains(static_cast<int>(leaf)))
            throw Error(tr("%1 counts a leaf %2, which this tree does not have. Run the counting SQL of this tree.")
                            .arg(counts_.fileName(), quoted(find("leaf")->text(row))));
        return leaves_[static_cast<int>(leaf)];
    }

    RowCounts countsAt(Row row) const {
        const double amount = number("amount", row);
        const RowCounts counts{number("leaf_rows", row), number("outcomes", row), number("positives", row),
                               std::isnan(amount) ? 0 : amount};
        if (const bool addsUp =
                counts.rows >= counts.outcomes && counts.outcomes >= counts.positives && counts.positives >= 0;
            !addsUp)
            throw Error(tr("The counts in row %1 of %2 do not add up. Use the result of the counting SQL as it is.")
                            .arg(countText(row + 1), counts_.fileName()));
        return counts;
    }

    QString periodAt(Row row, Period period) const {
        const double digits = number("year_and_month", row);
        if (std::isnan(digits) || digits < 0 || digits >= 1e6)
            return {};
        const QString year = QStringLiteral("%1").arg(static_cast<int>(digits) / 100, 4, 10, QChar('0'));
        const int month = static_cast<int>(digits) % 100;
        return period == Period::Year      ? year
               : period == Period::Quarter ? QStringLiteral("%1 Q%2").arg(year).arg((month + 2) / 3)
                                           : QStringLiteral("%1-%2").arg(year).arg(month, 2, 10, QChar('0'));
    }

private:
    const Table& counts_;
    QHash<int, int> leaves_;
};

void measurePart(CountedPart& part, const Tree& tree, int positive) {
    std::vector<ScoreGroup> groups;
    double expected = 0;
    for (int id = 0; id < tree.size(); ++id) {
        const RowCounts& leaf = part.leaves[id];
        part.total += leaf;
        expected += tree.score(id, positive) * leaf.outcomes;
        groups.push_back({tree.score(id, positive), leaf.outcomes, leaf.positives});
    }
    part.stability = 0;
    for (int id = 0; id < tree.size(); ++id)
        part.stability += tree.nodes[id].isLeaf()
                              ? stabilityTerm({tree.share(id), static_cast<double>(tree.nodes[0].rows)},
                                              {part.leaves[id].rows / part.total.rows, part.total.rows})
                              : 0;
    part.ranking = Ranking::fromGroups(groups);
    part.expectedShare = expected / part.total.outcomes;
    part.figures.rows = part.total.outcomes;
    part.figures.positives = part.total.positives;
    part.figures.positiveShare = part.total.positives / part.total.outcomes;
    if (part.total.positives > 0 && part.total.positives < part.total.outcomes)
        measureCurve(part.ranking, perfectRanking(part.total.outcomes, part.total.positives), true, part.figures);
}

} // namespace

RowCounts& RowCounts::operator+=(const RowCounts& other) {
    rows += other.rows;
    outcomes += other.outcomes;
    positives += other.positives;
    amount += other.amount;
    return *this;
}

LeafCounts countLeaves(const AnalysisPtr& analysis, const QString& path, const ImportOptions& options,
                       const QString& dateColumn, Period period, Progress& progress) {
    requireCountable(*analysis);
    ImportOptions everyRow = options;
    everyRow.keepAllRows = true;
    const Table table = isDatabase(path) ? countedInDatabase(*analysis, path, options, dateColumn, progress)
                                         : *openAlone(path, everyRow, progress, {});
    const Tree& tree = *analysis->tree();
    const CountsReader reader(table, tree);
    LeafCounts counts{analysis, table.fileName(), {}, {}, {}, reader.find("amount") != nullptr};
    const Table& training = *analysis->experiment->table;
    counts.holdsTrainingRows = isDatabase(path) && training.path == DatabaseAddress::of(path).text() &&
                               training.options.query == options.query &&
                               (!options.query.isEmpty() || training.sheet == table.title);
    const auto add = [&](CountedPart& part, Row row) {
        part.leaves.resize(tree.nodes.size());
        part.leaves[reader.leafAt(row)] += reader.countsAt(row);
    };
    for (Row row = 0; row < table.rowCount(); ++row) {
        add(counts.whole, row);
        if (reader.find("year_and_month"))
            add(counts.periods[reader.periodAt(row, period)], row);
        if (const Column* const decisions = reader.find("decision"))
            counts.decisions[decisions->text(row)] += reader.countsAt(row);
    }
    measurePart(counts.whole, tree, analysis->experiment->positive);
    for (auto& [name, part] : counts.periods)
        measurePart(part, tree, analysis->experiment->positive);
    return counts;
}

} // namespace coppice
