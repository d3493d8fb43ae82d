#include "core/analysis/feature_advice.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/tree/grow.h"
#include "core/tree/node_tallies.h"
#include "core/tree/router.h"

#include <QRegularExpression>

namespace coppice {
namespace {

bool isNamedLikeAnId(const QString& name) {
    static const QRegularExpression words(
        "(^|[^a-z])(id|uuid|guid|key)($|[^a-z])|^(index|row|row.?(no|num|number)|unnamed: 0)$|"
        "(account|customer|client|loan|order|case|record|serial|invoice|policy|member|user)"
        ".?(id|no\\.?|nr|num|number|#)$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression camelCase("[a-z](Id|ID)$");
    return words.match(name).hasMatch() || camelCase.match(name).hasMatch();
}

bool countsRows(const Column& column) {
    constexpr std::int64_t fewestRows = 10;
    const auto breaksStep = [](double before, double after) { return after != before + 1; };
    const double first = column.numbers.front();
    const bool startsLikeRows = first == 0 || first == 1 || column.size() >= 20 * fewestRows;
    return column.size() >= fewestRows && startsLikeRows &&
           std::ranges::adjacent_find(column.numbers, breaksStep) == column.numbers.end();
}

Exclusion exclusionOfNumbers(const Column& column) {
    const std::size_t few = distinctNumbers(column, 1).size();
    if (few == 0)
        return Exclusion::Empty;
    if (few == 1) // being missing or not can still tell something
        return summarise(column, 1).missing > 0 ? Exclusion::None : Exclusion::Constant;
    if (column.type == ColumnType::Date)
        return Exclusion::None;
    if (countsRows(column))
        return Exclusion::Identifier;
    // R and pandas write their row names as a first column without a name.
    const bool unnamedFirst = column.name == "Column 1" && column.size() >= smallTable;
    if (!unnamedFirst && !isNamedLikeAnId(column.name))
        return Exclusion::None;
    const ColumnSummary summary = summarise(column);
    if (unnamedFirst && summary.distinct < column.size())
        return Exclusion::None;
    const bool manyValues = 2 * summary.distinct > column.size() - summary.missing || summary.distinct > 1000;
    return summary.wholeNumbers && manyValues ? Exclusion::Identifier : Exclusion::None;
}

Exclusion exclusionOfCategories(const Column& column) {
    const std::int64_t distinct = column.categories.size();
    const std::int64_t present = column.size() - std::ranges::count(column.codes, missingCode);
    if (distinct == 0)
        return Exclusion::Empty;
    if (distinct == 1)
        return present < column.size() ? Exclusion::None : Exclusion::Constant;
    if (isNamedLikeAnId(column.name) && (2 * distinct > present || distinct > 1000))
        return Exclusion::Identifier;
    const bool allDifferent = distinct >= 10 && 20 * distinct >= 19 * present;
    if (!allDifferent && (distinct <= 50 || 2 * distinct <= present))
        return Exclusion::None;
    int withSpaces = 0;
    const int looked = static_cast<int>(std::min<std::int64_t>(distinct, 100));
    for (int index = 0; index < looked; ++index)
        withSpaces +=
            column.categories[static_cast<int>(index * distinct / looked)].find(' ') != std::string_view::npos ? 1 : 0;
    return allDifferent && 2 * withSpaces < looked ? Exclusion::Identifier : Exclusion::FreeText;
}

ColumnPtr gather(const Column& column, const Rows& rows) {
    auto part = std::make_shared<Column>();
    part->type = column.type;
    part->categories = column.categories;
    for (const Row row : rows)
        column.isCategory() ? part->codes.push_back(column.codes[row]) : part->numbers.push_back(column.numbers[row]);
    return part;
}

/// The share of the loss that a small tree on one feature removes, on rows that it did not learn from.
double explainedShare(const ColumnPtr& feature, const TargetPtr& target) {
    const Rows rows = allRows(feature->size());
    const std::span<const Row> learned = std::span(rows).first(rows.size() / 2);
    const std::span<const Row> held = std::span(rows).subspan(rows.size() / 2);
    Progress quiet;
    GrowOptions options;
    options.criterion = target->isRegression() ? Criterion::SquaredError : Criterion::Gini;
    options.maxDepth = 6;
    options.minLeaf = 2;
    const Tree tree = growTree(BinnedData({feature}, target, quiet), {learned}, options, quiet);
    const NodeTallies tallies = tallyNodes(tree, *target, 0, held, leavesOf(tree, tree.features, held));
    double loss = 0;
    for (int id = 0; id < tree.size(); ++id)
        loss += tree.nodes[id].isLeaf() ? tallies.losses[id] : 0;
    return tallies.losses[0] > 0 ? 1 - loss / tallies.losses[0] : 0;
}

} // namespace

Exclusion exclusionOf(const Column& column) {
    return column.isCategory() ? exclusionOfCategories(column) : exclusionOfNumbers(column);
}

QString exclusionText(Exclusion exclusion) {
    static const Keys<Exclusion> exclusions = {{Exclusion::None, "none"},
                                               {Exclusion::Identifier, "identifier", QT_TR_NOOP("identifier")},
                                               {Exclusion::FreeText, "free_text", QT_TR_NOOP("free text")},
                                               {Exclusion::Constant, "constant", QT_TR_NOOP("constant")},
                                               {Exclusion::Empty, "empty", QT_TR_NOOP("empty")}};
    return exclusions.title(exclusion);
}

Notes leakageWarnings(const Features& features, const Target& target, std::span<const Row> rows, Progress& progress) {
    constexpr std::size_t fewestRows = 20;
    constexpr std::size_t mostRows = 6000;
    if (rows.size() < fewestRows)
        return {};
    Rows sample(rows.begin(), rows.end());
    Random random(0);
    for (std::size_t index = 0; index < std::min(mostRows, sample.size()); ++index)
        std::swap(sample[index], sample[index + random.below(sample.size() - index)]);
    sample.resize(std::min(mostRows, sample.size()));
    auto sampled = std::make_shared<Target>(Target{gather(*target.column, sample), target.task, target.classes, {}});
    for (const Row row : target.isRegression() ? Rows() : sample)
        sampled->labels.push_back(target.labels[row]);

    std::vector<double> shares(features.size());
    parallelFor(std::ssize(features), [&](std::int64_t index) {
        progress.check();
        shares[index] = explainedShare(gather(*features[index], sample), sampled);
    });
    Notes notes;
    const double suspicious = target.isRegression() ? 0.97 : 0.9;
    for (std::size_t index = 0; index < features.size(); ++index)
        if (shares[index] >= suspicious)
            notes.push_back({tr("%1 alone predicts %2 almost perfectly. If it is only known afterwards, that is "
                                "leakage: leave it out.")
                                 .arg(quoted(features[index]->name), quoted(target.column->name)),
                             features[index]->name});
    return notes;
}

} // namespace coppice
