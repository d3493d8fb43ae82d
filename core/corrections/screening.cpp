#include "core/corrections/screening.h"

#include "core/base/parallel.h"
#include "core/corrections/cell_keys.h"
#include "core/corrections/kinds.h"
#include "core/data/reshaping.h"
#include "core/tree/grow.h"
#include "core/tree/node_tallies.h"
#include "core/tree/router.h"

#include <QSet>

namespace coppice {
namespace {

std::vector<std::int64_t> rowsByClass(const Target& target, std::span<const Row> rows) {
    std::vector<std::int64_t> sizes(target.classCount());
    for (const Row row : target.isRegression() ? std::span<const Row>() : rows)
        ++sizes[target.labels[row]];
    return sizes;
}

/// A few thousand rows, or more until a rare class has some hundreds.
Rows rowsToScreen(const Target& target, std::span<const Row> training) {
    constexpr std::size_t usual = 4000;
    constexpr std::size_t most = 40'000;
    constexpr std::int64_t enoughOfAClass = 200;
    Rows rows = someRowsOf(training, most);
    if (!target.groups.empty()) {
        std::vector<bool> seen(target.groups.size());
        std::erase_if(rows, [&](Row row) {
            const bool known = seen[target.groups[row]];
            seen[target.groups[row]] = true;
            return known;
        });
    }
    const std::int64_t rarest =
        target.classCount() == 2 ? std::ranges::min(rowsByClass(target, rows)) : std::ssize(rows);
    rows.resize(std::min(rows.size(), std::max<std::size_t>(usual, rows.size() * enoughOfAClass / (rarest + 1))));
    return rows;
}

double explainedShare(const ColumnPtr& feature, const TargetPtr& target) {
    constexpr double worthASecondLook = 0.7;
    const Rows rows = allRows(feature->size());
    std::span<const Row> learned = std::span(rows).first(rows.size() / 2);
    std::span<const Row> held = std::span(rows).subspan(rows.size() / 2);
    Progress quiet;
    GrowOptions options;
    options.criterion = target->isRegression() ? Criterion::SquaredError : Criterion::Gini;
    options.maxDepth = target->classCount() == 2 ? 4 : 7;
    options.minLeaf = 2;
    const BinnedData data({feature}, target, quiet);
    double before = 0;
    double after = 0;
    for (int half = 0; half < 2 && after <= (1 - worthASecondLook) * before; ++half, std::swap(learned, held)) {
        const Tree tree = growTree(data, {learned}, options, quiet);
        const NodeTallies tallies = tallyNodes(tree, *target, 0, held, leavesOf(tree, tree.features, held));
        before += tallies.losses[0];
        for (int id = 0; id < tree.size(); ++id)
            after += tree.nodes[id].isLeaf() ? tallies.losses[id] : 0;
    }
    return before > 0 ? 1 - after / before : 0;
}

} // namespace

Screening::Screening(const Table& prepared, TargetPtr outcomes, Features candidates, std::span<const Row> training,
                     Progress& watcher)
    : table(prepared), target(std::move(outcomes)), columns(std::move(candidates)),
      rows(rowsToScreen(*target, training)), classRows(rowsByClass(*target, rows)), progress(watcher) {
    constexpr std::size_t fewestRows = 20;
    constexpr std::int64_t fewestOfAClass = 8;
    if (rows.size() < fewestRows || (hasTwoClasses() && std::ranges::min(classRows) < fewestOfAClass))
        return;
    auto sampled = std::make_shared<Target>(Target{withRows(*target->column, rows), target->task, target->classes, {}});
    for (const Row row : target->isRegression() ? Rows() : rows)
        sampled->labels.push_back(target->labels[row]);
    std::vector<double> shares(columns.size());
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        progress.check();
        shares[index] = explainedShare(withRows(*columns[index], rows), sampled);
    });
    for (std::size_t index = 0; index < columns.size(); ++index)
        explained_.insert(columns[index].get(), shares[index]);
}

Corrections Screening::inEach(const std::function<std::optional<Correction>(const Column&)>& find) const {
    std::vector<std::optional<Correction>> each(columns.size());
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        progress.check();
        each[index] = find(*columns[index]);
    });
    Corrections found;
    for (std::optional<Correction>& correction : each)
        if (correction)
            found.push_back(std::move(*correction));
    return found;
}

QString Screening::classText(int label) const {
    return quoted(target->column->name) + " = " + quoted(target->classes[label]);
}

Corrections screenFeatures(Screening screening) {
    Corrections all;
    for (const CorrectionKind& kind : correctionKinds()) {
        QSet<QString> spokenFor;
        for (Correction& found : kind.amongFeatures ? kind.amongFeatures(screening) : Corrections()) {
            found.kind = kind.key;
            spokenFor.insert(found.column);
            all.push_back(std::move(found));
        }
        std::erase_if(screening.columns, [&](const ColumnPtr& column) { return spokenFor.contains(column->name); });
    }
    return all;
}

} // namespace coppice
