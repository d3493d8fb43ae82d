#include "core/analysis/profile/profile.h"

#include "core/analysis/assessment/segments.h"
#include "core/base/parallel.h"
#include "core/corrections/exclusions.h"
#include "core/data/numbers.h"
#include "core/data/reshaping.h"
#include "core/data/row_grouping.h"
#include "core/metrics/chance.h"
#include "core/metrics/cutoff.h"
#include "core/tree/router.h"

#include <numeric>

namespace coppice {
namespace {

constexpr int mostProfiledValues = 1000;

Moments allBut(std::span<const Moments> groups, int left) {
    Moments sum;
    for (int group = 0; group < std::ssize(groups); ++group)
        if (group != left)
            sum.absorb(groups[group]);
    return sum;
}

double twoProportionsP(double share, double rows, double otherShare, double otherRows) {
    const double pooled = (share * rows + otherShare * otherRows) / (rows + otherRows);
    const double error = std::sqrt(pooled * (1 - pooled) * (1 / rows + 1 / otherRows));
    return share == otherShare ? 1 : 2 * normalTail(std::abs(share - otherShare) / error);
}

double welchP(const Moments& one, const Moments& other) {
    const std::array freedoms = {one.effectiveRows() - 1, other.effectiveRows() - 1};
    if (!std::ranges::all_of(freedoms, [](double freedom) { return freedom > 1e-9; }))
        return undefined;
    const std::array variances = {one.squares / one.weight / freedoms[0], other.squares / other.weight / freedoms[1]};
    const double variance = variances[0] + variances[1];
    if (variance == 0)
        return one.mean == other.mean ? 1 : 0;
    const double freedom =
        1 / (std::pow(variances[0] / variance, 2) / freedoms[0] + std::pow(variances[1] / variance, 2) / freedoms[1]);
    return std::exp(logFTail(std::pow(one.mean - other.mean, 2) / variance, 1, freedom));
}

/// As a survey file's answers have, which are often a scale.
bool hasNumberedLabels(const Column& column) {
    return column.isCategory() && std::any_of(column.aliases.keyBegin(), column.aliases.keyEnd(),
                                              [](const QString& code) { return readNumber(code.toStdString()).any(); });
}

/// Makes a column's lines. The segments are the first groups of the grouping.
class ColumnProfiler {
public:
    ColumnProfiler(const RowGrouping& grouping, int segments)
        : grouping_(grouping), weight_(allBut(grouping.sizes(), -1).weight) {
        for (int segment = 0; segment < segments; ++segment)
            others_.push_back(allBut(grouping.sizes(), segment));
    }

    double share(int segment) const { return grouping_.sizes()[segment].weight / weight_; }

    std::vector<ProfileLine> linesOf(const ColumnPtr& column) const {
        const RowGrouping::Sums sums = grouping_.sum(*column);
        std::vector<ProfileLine> lines;
        if (!column->hasLabels())
            lines.push_back(meansOf(column, sums.numbers));
        const bool isCoded = hasNumberedLabels(*column);
        std::vector<int> codes(sums.weights.size() - 1);
        std::iota(codes.begin(), codes.end(), 0);
        if (isCoded)
            codes = naturalOrder(*column);
        codes.push_back(missingCode);
        for (const int code : codes)
            if (ProfileLine line = sharesOf(column, code, code < 0 ? sums.weights.back() : sums.weights[code]);
                line.overall > 0)
                lines.push_back(std::move(line));
        if (column->isCategory() && !isCoded)
            std::ranges::stable_sort(lines, std::greater(), &ProfileLine::prominence);
        return lines;
    }

private:
    ProfileLine sharesOf(const ColumnPtr& column, int code, std::span<const double> weights) const {
        const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
        ProfileLine line{column, code, all / weight_, {}};
        const auto angle = [](double of) { return 2 * std::asin(std::sqrt(std::min(of, 1.0))); };
        for (std::size_t segment = 0; segment < others_.size(); ++segment) {
            const Moments& size = grouping_.sizes()[segment];
            const Moments& others = others_[segment];
            const double own = weights[segment] / size.weight;
            line.figures.push_back({own,
                                    twoProportionsP(own, size.effectiveRows(), (all - weights[segment]) / others.weight,
                                                    others.effectiveRows()),
                                    angle(own) - angle(line.overall)});
        }
        return line;
    }

    ProfileLine meansOf(const ColumnPtr& column, std::span<const Moments> groups) const {
        const Moments all = allBut(groups, -1);
        const double spread = std::sqrt(all.squares / all.weight);
        ProfileLine line{column, ProfileLine::ofMeans, all.weight > 0 ? all.mean : undefined,
                         std::vector<ProfileLine::Figure>(others_.size())};
        for (int segment = 0; segment < std::ssize(others_); ++segment)
            if (const Moments& own = groups[segment]; own.weight > 0)
                line.figures[segment] = {own.mean, welchP(own, allBut(groups, segment)),
                                         spread > 0 ? (own.mean - all.mean) / spread : 0};
        return line;
    }

    const RowGrouping& grouping_;
    double weight_;
    std::vector<Moments> others_;
};

bool isListable(const ColumnPtr& column, const Experiment& experiment) {
    if (column->categories.size() > mostProfiledValues)
        return false;
    if (column == experiment.target->column ||
        std::ranges::find(experiment.features, column) != experiment.features.end())
        return true;
    const Exclusion exclusion = exclusionOf(*column);
    return exclusion != Exclusion::Identifier && exclusion != Exclusion::FreeText;
}

/// `keysOf` gives a key for each row of a sample, and `groupOfKey` its segment, or the number of segments for none.
ProfilePtr profileBy(const Analysis& analysis, const ModelResult& result, const std::vector<SegmentChoice>& choices,
                     const std::function<Buffer<std::uint32_t>(const Sample&)>& keysOf, std::span<const int> groupOfKey,
                     Progress& progress) {
    const Experiment& experiment = *analysis.experiment;
    const Table& table = *experiment.table;
    const auto count = static_cast<int>(choices.size());
    RowGrouping grouping(table.rowCount(), count + 1);
    for (const SamplePtr& sample : {experiment.training, experiment.holdout})
        if (sample && sample->table == experiment.table)
            grouping.add(sample->rows, sample->weights, keysOf(*sample), groupOfKey);
    if (grouping.rows().front() == 0)
        throw Error(tr("No row is in that segment, so it has no profile."));
    const ColumnProfiler profiler(grouping, count);
    auto profile = std::make_shared<Profile>(Profile{analysis.experiment, result.tree(), {}, {}, {}});
    for (int segment = 0; segment < count; ++segment)
        profile->segments.push_back({choices[segment], grouping.rows()[segment], profiler.share(segment)});

    const ColumnPtr weights = experiment.weightColumn();
    std::vector<std::vector<ProfileLine>> lines(table.columns.size());
    progress.begin(tr("Profiling"), table.columnCount());
    parallelFor(table.columnCount(), [&](std::int64_t index) {
        if (const ColumnPtr& column = table.columns[index]; column != weights && isListable(column, experiment))
            lines[index] = profiler.linesOf(column);
        progress.advance();
    });
    std::vector<std::pair<double, int>> ranked;
    for (int index = 0; index < table.columnCount(); ++index) {
        if (!lines[index].empty())
            ranked.emplace_back(-std::ranges::max_element(lines[index], {}, &ProfileLine::prominence)->prominence(),
                                index);
        else if (table.columns[index] != weights)
            profile->leftOut << table.columns[index]->name;
    }
    std::ranges::sort(ranked);
    for (const auto& [prominence, index] : ranked)
        profile->columns.push_back(std::move(lines[index]));
    return profile;
}

ProfilePtr profileByLeaf(const Analysis& analysis, const ModelResult& result, const std::vector<SegmentChoice>& choices,
                         std::span<const int> groupOfLeaf, Progress& progress) {
    const Tree& tree = *result.tree();
    const auto leaves = [&](const Sample& sample) { return leavesOf(tree, tree.features, sample.rows); };
    return profileBy(analysis, result, choices, leaves, groupOfLeaf, progress);
}

ProfilePtr profileAboveCutoff(const Analysis& analysis, const ModelResult& result, const SegmentChoice& choice,
                              Progress& progress) {
    const AssessmentPtr judged = result.on(analysis.judgedRole());
    if (!judged || !judged->ranking)
        throw Error(tr("%1 has no CAP, and so no cut-off.").arg(quoted(result.title())));
    const double least = result.tree() ? cutoffAt(*judged->ranking, choice.cutoff).threshold
                                       : shortThreshold(*judged->ranking, choice.cutoff);
    const auto fallsShort = [&](const Sample& sample) {
        const Buffer<double> scores = rowScoresOf(*result.model, *result.on(sample), progress);
        Buffer<std::uint32_t> keys(scores.size());
        std::ranges::transform(scores, keys.begin(), [&](double score) {
            return choice.cutoff > 0 && (std::isinf(least) || score >= least) ? 0 : 1;
        });
        return keys;
    };
    return profileBy(analysis, result, {choice}, fallsShort, std::array{0, 1}, progress);
}

const Tree& requireLeaves(const ModelResult& result) {
    if (!result.tree())
        throw Error(
            tr("%1 is not a tree, so it has no nodes or decisions to profile. Profile the rows above a cut-off.")
                .arg(quoted(result.title())));
    return *result.tree();
}

} // namespace

double ProfileLine::index(int segment) const {
    return overall == 0 || (isMean() && column->isDateOrTime()) ? undefined : 100 * figures[segment].value / overall;
}

double ProfileLine::prominence() const {
    double most = -HUGE_VAL;
    for (const Figure& figure : figures)
        most = std::max(most, figure.isBeyondChance() ? std::abs(figure.effect) : -1 / (1 + std::abs(figure.effect)));
    return most;
}

ProfilePtr profileOf(const Analysis& analysis, const ModelResult& result, const SegmentChoice& choice,
                     Progress& progress) {
    if (choice.kind == SegmentChoice::Kind::AboveCutoff)
        return profileAboveCutoff(analysis, result, choice, progress);
    const Tree& tree = requireLeaves(result);
    const bool isNode = choice.kind == SegmentChoice::Kind::Node;
    const int top = tree.idOf(choice.node);
    if (isNode && top < 0)
        throw Error(tr("The tree has no node %1. The rules and the cards give their numbers.").arg(choice.node));
    if (!isNode && !tree.decisions().contains(choice.decision))
        throw Error(tr("No leaf of the tree has the decision %1.").arg(quoted(choice.decision)));
    std::vector<int> groups(tree.size());
    for (int id = 0; id < tree.size(); ++id)
        groups[id] = (isNode ? tree.contains(top, id) : tree.nodes[id].decision == choice.decision) ? 0 : 1;
    return profileByLeaf(analysis, result, {choice}, groups, progress);
}

ProfilePtr profileOfLeaves(const Analysis& analysis, const ModelResult& result, Progress& progress) {
    constexpr int mostLeaves = 250;
    static_assert(mostLeaves < RowGrouping::mostGroups);
    const Tree& tree = requireLeaves(result);
    if (tree.leafCount() > mostLeaves)
        throw Error(tr("The tree has %1, and a table of profiles has room for %2. Make the tree smaller first.")
                        .arg(leavesText(tree.leafCount()), countText(mostLeaves)));
    std::vector<SegmentChoice> choices;
    std::vector<int> groups(tree.size());
    for (const int leaf : leavesByScore(tree, analysis.experiment->positive)) {
        groups[leaf] = static_cast<int>(choices.size());
        choices.push_back({.node = tree.number(leaf)});
    }
    return profileByLeaf(analysis, result, choices, groups, progress);
}

} // namespace coppice
