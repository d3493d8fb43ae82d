#include "core/analysis/monitoring/training_overlap.h"

#include "core/base/parallel.h"
#include "core/data/matching.h"
#include "core/recipe/preparation.h"

#include <QSet>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <unordered_set>

namespace coppice {
namespace {

using RowHashes = Buffer<std::uint64_t>;

/// A column whose cells are turned into numbers that do not depend on how the file wrote them.
class HashedColumn {
public:
    HashedColumn(const Column& column, const QStringList& missingMarkers) : column_(column) {
        for (int code = 0; code < column.categories.size(); ++code) {
            const std::string_view text = withoutGuard(column.categories[code]);
            const bool isMarker = !missingMarkers.isEmpty() && missingMarkers.contains(fromUtf8(text));
            ofCategory_.push_back(isMarker ? ofMissing : std::hash<std::string_view>()(text));
        }
    }

    std::uint64_t at(Row row) const {
        if (column_.isMissing(row))
            return ofMissing;
        if (column_.hasLabels())
            return ofCategory_[column_.codeAt(row)];
        // About ten digits are kept, since a spreadsheet that saves the file again drops the last ones.
        constexpr int droppedBits = 19;
        return (std::bit_cast<std::uint64_t>(column_.numbers[row] + 0.0) + (1U << (droppedBits - 1))) >> droppedBits;
    }

private:
    static constexpr std::uint64_t ofMissing = 1;

    const Column& column_;
    std::vector<std::uint64_t> ofCategory_;
};

/// Of every `step`th row.
RowHashes hashRows(const std::vector<HashedColumn>& columns, std::int64_t rows, std::int64_t step = 1) {
    RowHashes hashes(rows / step);
    parallelRanges(std::ssize(hashes), 4096, [&](std::int64_t begin, std::int64_t end) {
        std::fill(hashes.begin() + begin, hashes.begin() + end, 0);
        for (const HashedColumn& column : columns) {
            for (std::int64_t index = begin; index < end; ++index) {
                const std::uint64_t mixed = (hashes[index] ^ column.at(index * step)) * 0x9e3779b97f4a7c15;
                hashes[index] = mixed ^ (mixed >> 29);
            }
        }
    });
    return hashes;
}

/// The columns of both tables, but for text that no model reads: saving again often mangles identifiers.
std::array<std::vector<HashedColumn>, 2> comparedColumns(const Experiment& experiment, const Table& read) {
    const Table& own = *sourceOf(experiment.table);
    const QStringList names = experiment.table->names();
    QSet<QString> unread(names.begin(), names.end());
    unread.remove(experiment.target->column->name);
    for (const ColumnPtr& feature : experiment.features)
        unread.remove(feature->name);
    const std::vector<int> places = matchNames(read.names(), own.names());
    std::array<std::vector<HashedColumn>, 2> both;
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Column& column = *own.columns[index];
        if (places[index] < 0 || read.columns[places[index]]->type != column.type ||
            (column.isCategory() && unread.contains(column.name)))
            continue;
        both[0].emplace_back(column, own.options.missing);
        both[1].emplace_back(*read.columns[places[index]], own.options.missing);
    }
    return both;
}

/// Whether so many rows of a sample are among `own` that all are worth comparing.
bool sharesManyRows(const RowHashes& own, const RowHashes& sampled) {
    constexpr std::size_t slots = 1 << 18;
    std::vector<bool> mayHold(slots);
    for (const std::uint64_t hash : sampled)
        mayHold[hash % slots] = true;
    std::unordered_set<std::uint64_t> unmet(sampled.begin(), sampled.end());
    const std::size_t distinct = unmet.size();
    for (const std::uint64_t hash : own)
        if (mayHold[hash % slots])
            unmet.erase(hash);
    return 20 * (distinct - unmet.size()) >= distinct;
}

/// The share of the rows that have a twin, which is also how often a new row equals one of them by chance.
double shareOfTwins(RowHashes hashes) {
    std::ranges::sort(hashes);
    std::size_t twins = 0;
    for (std::size_t index = 0; index < hashes.size(); ++index)
        twins += static_cast<std::size_t>((index > 0 && hashes[index] == hashes[index - 1]) ||
                                          (index + 1 < hashes.size() && hashes[index] == hashes[index + 1]));
    return static_cast<double>(twins) / static_cast<double>(hashes.size());
}

std::int64_t countLearned(const Experiment& experiment, const RowHashes& own, RowHashes other) {
    RowHashes training;
    for (const Row row : experiment.training->rows)
        training.push_back(own[sourceRow(*experiment.table, row)]);
    std::ranges::sort(training);
    std::ranges::sort(other);
    std::int64_t learned = 0;
    auto next = training.begin();
    for (const std::uint64_t hash : other) {
        next = std::find_if(next, training.end(), [&](std::uint64_t each) { return each >= hash; });
        learned += static_cast<std::int64_t>(next != training.end() && *next == hash);
    }
    return learned;
}

} // namespace

QString TrainingOverlap::note(const QString& fileName) const {
    if (isWhole)
        return tr("%1 holds the same rows as the table that the models were made from, so it is not new data. Only "
                  "the holdout, or other rows, can show how well they do.")
            .arg(fileName);
    if (learned == 0)
        return {};
    return (holdsTrainingRows()
                ? tr("%1 is not new data: the models learned from %2 of its %3, and will seem better on those than "
                     "they are.")
                : tr("%1 is only partly new: the models learned from %2 of its %3, and will seem better on those than "
                     "they are."))
        .arg(fileName, countText(learned), rowsText(rows));
}

TrainingOverlap trainingOverlap(const Experiment& experiment, const Table& read) {
    if (!experiment.holdsRows())
        return {};
    constexpr std::int64_t sampledRows = 1000;
    constexpr std::int64_t fewestRows = 20;
    TrainingOverlap overlap{read.rowCount()};
    const auto [ownColumns, otherColumns] = comparedColumns(experiment, read);
    if (ownColumns.empty() || overlap.rows == 0)
        return overlap;
    const RowHashes own = hashRows(ownColumns, sourceOf(experiment.table)->rowCount());
    const std::int64_t step = std::max<std::int64_t>(1, overlap.rows / sampledRows);
    if (!sharesManyRows(own, hashRows(otherColumns, overlap.rows, step)))
        return overlap;
    RowHashes other = hashRows(otherColumns, overlap.rows);
    overlap.isWhole =
        own.size() == other.size() && std::reduce(own.begin(), own.end()) == std::reduce(other.begin(), other.end());
    if (!experiment.training)
        return overlap;
    if (overlap.isWhole) {
        overlap.learned = std::min(overlap.rows, std::ssize(experiment.training->rows));
        return overlap;
    }
    const std::int64_t learned = countLearned(experiment, own, std::move(other));
    const double share = static_cast<double>(learned) / static_cast<double>(overlap.rows);
    if (learned >= fewestRows && share >= 0.05 && share > 3 * shareOfTwins(own))
        overlap.learned = learned;
    return overlap;
}

} // namespace coppice
