#include "core/strategy/best_decisions.h"

#include "core/analysis/revisions.h"
#include "core/strategy/allocation.h"
#include "core/strategy/leaf_division.h"
#include "core/tree/router.h"

namespace coppice {
namespace {

/// A unit with the position of its decision.
using Assignment = std::vector<std::pair<int, int>>;

AppraisalPtr valuedAppraisal(const AnalysisPtr& analysis, Progress& progress) {
    if (strategyOf(*analysis).values.size() < 2)
        throw Error(tr("At least two decisions need a value before one can be chosen."));
    return appraise(analysis, progress);
}

/// The position of the unit's decision if it is pinned, or else -1.
int pinnedDecision(const Appraisal& appraisal, int unit) {
    const TreePtr tree = appraisal.analysis->tree();
    if (!tree || !decisionsOf(appraisal.analysis->current()).pinned.contains(tree->number(unit)))
        return -1;
    return tree->nodes[unit].decision.isEmpty() ? -1 : matchName(appraisal.decisions, tree->nodes[unit].decision);
}

/// What rows with the limit's decision take of its budget.
double costOf(const DecisionLimit& limit, const DecisionTally& tally) {
    if (limit.kind == DecisionLimit::Kind::RateAtMost)
        return tally.positives - limit.share * tally.weight;
    return limit.kind == DecisionLimit::Kind::AtMost ? tally.weight : -tally.weight;
}

AnalysisPtr withAssignment(const Appraisal& appraisal, Assignment assignment, Progress& progress) {
    const Analysis& analysis = *appraisal.analysis;
    if (analysis.tree()) {
        std::vector<NodeLabel> labels;
        for (const auto& [unit, decision] : assignment)
            labels.push_back({.id = unit, .decision = appraisal.decisions[decision]});
        return withLabels(analysis, labels, progress);
    }
    std::ranges::sort(assignment);
    ModelDecisions made;
    for (std::size_t index = 0; index < assignment.size(); ++index) {
        if (index > 0 && assignment[index].second == assignment[index - 1].second)
            continue;
        if (index > 0)
            made.cuts.push_back(appraisal.placement->cuts[assignment[index - 1].first]);
        made.bands << appraisal.decisions[assignment[index].second];
    }
    return withDecisions(analysis, std::move(made));
}

std::vector<int> unitsToDecide(const Appraisal& appraisal) {
    std::vector<int> units = appraisal.rankedUnits(appraisal.samples.front());
    if (units.empty())
        throw Error(tr("The rules that come first decide every row, so nothing is left for the model."));
    return units;
}

struct RateToMatch {
    explicit RateToMatch(const Appraisal& appraisal) {
        const SampleAppraisal& on = appraisal.samples.front();
        wanted = on.byChampion[0].weight - on.overruled[0].weight;
        for (const int unit : unitsToDecide(appraisal)) {
            if (const int pinned = pinnedDecision(appraisal, unit); pinned < 0)
                free.push_back(unit);
            else if (pinned == 0)
                wanted -= on.units[unit].tally.weight;
        }
    }

    /// The units that are not pinned, those first that suit the first decision best.
    std::vector<int> free;
    /// The weight of them that must get the first decision.
    double wanted = 0;
};

/// Null unless the champion's rate falls well inside a leaf, and that can be divided there. Other leaves that added up
/// to the rate would give worse rows a better decision.
AnalysisPtr withBorderLeafDivided(const Appraisal& appraisal, Progress& progress) {
    const Analysis& analysis = *appraisal.analysis;
    if (!analysis.tree())
        return nullptr;
    const Experiment& experiment = *analysis.experiment;
    const SampleAppraisal& on = appraisal.samples.front();
    const double tolerance = 0.0025 * on.all.weight;
    RateToMatch rate(appraisal);
    for (const int leaf : rate.free) {
        const double weight = on.units[leaf].tally.weight;
        const double inLeaf = std::exchange(rate.wanted, rate.wanted - weight);
        if (inLeaf <= tolerance || inLeaf >= weight - tolerance)
            continue;
        const Rows rows = rowsOfNode(*analysis.tree(), leaf, experiment.features, experiment.training->rows);
        const std::optional<Split> split =
            splitForPart(experiment, rows, {inLeaf / weight, tolerance / weight, appraisal.firstTakesHighScores});
        const auto divide = [&](const TreeEditor& editor, Progress& own) { return editor.setSplit(leaf, *split, own); };
        return split ? withEdit(analysis, divide, progress) : nullptr;
    }
    return nullptr;
}

} // namespace

AnalysisPtr withBestDecisions(const AnalysisPtr& analysis, Progress& progress) {
    const AppraisalPtr appraisal = valuedAppraisal(analysis, progress);
    const SampleAppraisal& on = appraisal->samples.front();
    const std::vector<DecisionLimit>& limits = appraisal->strategy().limits;
    Allocation problem;
    std::vector<int> limited;
    QStringList words;
    for (const DecisionLimit& limit : limits) {
        const int decision = limited.emplace_back(matchName(appraisal->decisions, limit.decision));
        if (decision < 0)
            throw Error(tr("A limit is set for %1, but the decisions are %2.")
                            .arg(quoted(limit.decision), listText(appraisal->decisions.first(appraisal->valuedCount))));
        const double whole = limit.kind == DecisionLimit::Kind::RateAtMost ? 0 : limit.share * costOf(limit, on.all);
        problem.budgets.push_back(whole - costOf(limit, on.overruled[decision]));
        words << limitText(limit);
    }
    const auto optionFor = [&](const SampleAppraisal::Unit& unit, int decision) {
        Allocation::Option option{decision < appraisal->valuedCount ? unit.values[decision] : 0, {}};
        for (std::size_t index = 0; index < limits.size(); ++index)
            option.costs.push_back(limited[index] == decision ? costOf(limits[index], unit.tally) : 0);
        return option;
    };
    const std::vector<int> units = unitsToDecide(*appraisal);
    for (const int unit : units) {
        std::vector<Allocation::Option>& options = problem.options.emplace_back();
        const int pinned = pinnedDecision(*appraisal, unit);
        if (pinned >= 0)
            options.push_back(optionFor(on.units[unit], pinned));
        for (int decision = 0; pinned < 0 && decision < appraisal->valuedCount; ++decision)
            options.push_back(optionFor(on.units[unit], decision));
    }
    const auto choices = analysis->tree() ? bestAllocation(problem, progress) : bestRuns(problem, progress);
    if (!choices)
        throw Error(tr("No decisions were found that keep to the limits: %1. Loosen one, unpin a segment, or give the "
                       "model more leaves.")
                        .arg(words.join("; ")));
    Assignment assignment;
    for (std::size_t index = 0; index < units.size(); ++index)
        if (pinnedDecision(*appraisal, units[index]) < 0)
            assignment.emplace_back(units[index], (*choices)[index]);
    return withAssignment(*appraisal, std::move(assignment), progress);
}

AnalysisPtr withMatchedRate(const AnalysisPtr& analysis, Progress& progress) {
    AppraisalPtr appraisal = valuedAppraisal(analysis, progress);
    if (!appraisal->hasChampion)
        throw Error(tr("There is no champion whose rate could be matched."));
    if (const AnalysisPtr divided = withBorderLeafDivided(*appraisal, progress))
        appraisal = appraise(divided, progress);
    RateToMatch rate(*appraisal);
    Assignment assignment;
    bool isFull = false;
    for (const int unit : rate.free) {
        const double weight = appraisal->samples.front().units[unit].tally.weight;
        isFull |= weight > 2 * rate.wanted;
        rate.wanted -= weight;
        assignment.emplace_back(unit, isFull ? 1 : 0);
    }
    return assignment.empty() ? analysis : withAssignment(*appraisal, std::move(assignment), progress);
}

} // namespace coppice
