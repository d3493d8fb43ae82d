#include "core/strategy/appraisal.h"

#include "core/recipe/evaluation.h"
#include "core/recipe/preparation.h"
#include "core/strategy/value_schemes.h"

#include <map>

namespace coppice {
namespace {

constexpr int mostDecisions = 40;

ColumnPtr computedIn(const Table& table, const QString& formula, const QString& what, Progress& progress) {
    try {
        return computeColumn(parseValue(formula, table), what, progress);
    } catch (const Error& error) {
        throw Error(tr("%1 cannot be worked out in %2. %3").arg(what, table.fileName(), error.message()));
    }
}

void requireEveryRow(const Column& column, const Sample& sample, const QString& formula) {
    if (std::ranges::none_of(sample.rows, [&](Row row) { return column.isMissing(row); }))
        return;
    QStringList named;
    std::int64_t count = 0;
    for (Row row = 0; row < column.size(); ++row) {
        if (!column.isMissing(row) || !sample.target->isKnown(row))
            continue;
        if (++count <= 5)
            named << QString::number(sourceRow(*sample.table, row) + 1);
    }
    throw Error(tr("%1 is missing in %5 of %2, such as %3: %4. Filter those rows out, or say what they count as "
                   "with coalesce().")
                    .arg(column.name, sample.table->fileName(), named.join(", "), quoted(formula),
                         rowsText(static_cast<double>(count))));
}

class Appraiser {
public:
    Appraiser(Appraisal& appraisal, Progress& progress)
        : appraisal_(appraisal), analysis_(*appraisal.analysis), strategy_(appraisal.strategy()), progress_(progress) {
        for (const DecisionFormula& value : strategy_.values)
            appraisal_.decisions << value.decision;
        appraisal_.valuedCount = static_cast<int>(strategy_.values.size());
    }

    /// Works out each row's values and decisions.
    SampleAppraisal decide(const Placement::Part& placed, const ModelResult* champion) {
        SampleAppraisal made;
        made.placed = &placed;
        const Sample& sample = *placed.sample;
        for (const DecisionFormula& value : strategy_.values)
            made.values.push_back(numbers(sample, value.formula, tr("The value of %1").arg(quoted(value.decision))));
        if (!strategy_.loss.isEmpty())
            made.losses = numbers(sample, strategy_.loss, tr("The loss"));
        if (!strategy_.amount.isEmpty())
            made.amounts = numbers(sample, strategy_.amount, tr("The amount"));
        else if (const int index = matchName(sample.table->names(), analysis_.experiment->settings.amount); index >= 0)
            made.amounts = sample.table->columns[index];
        made.decisions = decisionsBy(analysis_.current(), placed);
        if (champion) {
            const std::vector<Placement::Part>& parts = appraisal_.championPlacement->parts;
            const auto own = std::ranges::find(parts, placed.sample, &Placement::Part::sample);
            if (own == parts.end())
                throw Error(tr("%1 cannot score %2.").arg(quoted(champion->title()), sample.table->fileName()));
            made.champions = decisionsBy(*champion, *own);
        } else if (appraisal_.hasChampion) {
            made.champions = decisionsByFormula(sample);
        }
        return made;
    }

    /// Once all decisions are known.
    void sum(SampleAppraisal& made) {
        const Placement::Part& placed = *made.placed;
        const std::size_t count = appraisal_.decisions.size();
        made.byDecision = made.overruled = made.byChampion = std::vector<DecisionTally>(count);
        made.swaps.assign(count, made.byDecision);
        made.units.assign(appraisal_.placement->unitCount, {{}, std::vector<double>(appraisal_.valuedCount)});
        const Buffer<int>& rules = rulesIn(*placed.sample->table);
        double squaredWeights = 0, weightedGains = 0, squaredGains = 0;
        for (std::size_t index = 0; index < made.decisions.size(); ++index) {
            const int decision = made.decisions[index];
            const Row row = placed.sample->rows[index];
            const DecisionTally own = made.tallyOf(index, decision);
            made.byDecision[decision] += own;
            if (placed.isUnknown[index] || (!rules.empty() && rules[row] >= 0)) {
                made.overruled[decision] += own;
            } else {
                SampleAppraisal::Unit& unit = made.units[placed.units[index]];
                unit.tally += own;
                for (int each = 0; each < appraisal_.valuedCount; ++each)
                    unit.values[each] += own.weight * made.values[each]->numbers[row];
            }
            if (made.champions.empty())
                continue;
            const int champion = made.champions[index];
            DecisionTally theirs = own;
            theirs.value = champion < appraisal_.valuedCount ? own.weight * made.values[champion]->numbers[row] : 0;
            made.byChampion[champion] += theirs;
            theirs.value = own.value - theirs.value;
            made.swaps[champion][decision] += theirs;
            squaredWeights += own.weight * own.weight;
            weightedGains += own.weight * theirs.value;
            squaredGains += theirs.value * theirs.value;
        }
        for (const DecisionTally& each : made.byDecision)
            made.all += each;
        if (made.champions.empty())
            return;
        made.championValue = 0;
        for (const DecisionTally& each : made.byChampion)
            made.championValue += each.value;
        const double mean = made.gain() / made.all.weight;
        const double spread = std::max(0.0, squaredGains - 2 * mean * weightedGains + mean * mean * squaredWeights);
        const double margin = 1.959963984540054 * std::sqrt(spread * made.all.rows / (made.all.rows - 1));
        made.gainLow = made.gain() - margin;
        made.gainHigh = made.gain() + margin;
    }

private:
    std::int16_t placeOf(const QString& decision) {
        int place = decision.isEmpty() ? static_cast<int>(appraisal_.decisions.indexOf(decision))
                                       : matchName(appraisal_.decisions, decision);
        if (place < 0) {
            place = static_cast<int>(appraisal_.decisions.size());
            appraisal_.decisions << decision;
        }
        if (place >= mostDecisions)
            throw Error(tr("There are more than %1 different decisions. Use fewer.").arg(mostDecisions));
        return static_cast<std::int16_t>(place);
    }

    const ColumnPtr& computed(const Sample& sample, const QString& formula, const QString& what) {
        ColumnPtr& column = columns_[{sample.table.get(), formula}];
        if (!column)
            column = computedIn(*sample.table, formula, what, progress_);
        requireEveryRow(*column, sample, formula);
        return column;
    }

    ColumnPtr numbers(const Sample& sample, const QString& formula, const QString& what) {
        ColumnPtr column = computed(sample, formula, what);
        if (column->type != ColumnType::Number)
            throw Error(tr("%1 must be a number, and %2 gives none.").arg(what, quoted(formula)));
        return column;
    }

    const Buffer<int>& rulesIn(const Table& table) {
        if (!rules_.contains(&table))
            rules_[&table] = firstRulesIn(strategy_, table, progress_);
        return rules_[&table];
    }

    Buffer<std::int16_t> decisionsBy(const ModelResult& result, const Placement::Part& placed) {
        const TreePtr tree = result.tree();
        const ModelDecisions& own = decisionsOf(result);
        std::vector<std::int16_t> ofUnit, ofRule;
        for (int id = 0; tree && id < tree->size(); ++id)
            ofUnit.push_back(tree->nodes[id].isLeaf() ? placeOf(tree->nodes[id].decision) : std::int16_t{0});
        for (int band = 0; !tree && band <= std::ssize(own.cuts); ++band)
            ofUnit.push_back(placeOf(own.bands.value(band)));
        for (const DecisionFormula& rule : strategy_.firstRules)
            ofRule.push_back(placeOf(rule.decision));
        const Buffer<int>& rules = rulesIn(*placed.sample->table);
        const std::int16_t fallback = placeOf(strategy_.fallback);
        Buffer<std::int16_t> decisions(placed.units.size());
        for (std::size_t index = 0; index < decisions.size(); ++index) {
            const int rule = rules.empty() ? -1 : rules[placed.sample->rows[index]];
            decisions[index] = rule >= 0 ? ofRule[rule]
                               : placed.isUnknown[index]
                                   ? fallback
                                   : ofUnit[tree ? placed.units[index] : own.bandOf(placed.scores[index])];
        }
        return decisions;
    }

    Buffer<std::int16_t> decisionsByFormula(const Sample& sample) {
        const Column& column = *computed(sample, strategy_.champion, tr("The decision in force"));
        if (!column.isCategory())
            throw Error(
                tr("%1 is no model's name, and as a formula it gives no decision. Write it like CASE WHEN … THEN "
                   "'Decline' ELSE 'Approve' END.")
                    .arg(quoted(strategy_.champion)));
        std::vector<std::int16_t> places(column.categories.size());
        for (int code = 0; code < column.categories.size(); ++code)
            places[code] = placeOf(column.categories.text(code));
        if (appraisal_.valuedCount > 0 && std::ranges::min(places) >= appraisal_.valuedCount)
            throw Error(tr("%1 gives decisions such as %2, but the values are for %3. Make the names match.")
                            .arg(quoted(strategy_.champion), quoted(column.categories.text(0)),
                                 listText(appraisal_.decisions.first(appraisal_.valuedCount))));
        Buffer<std::int16_t> decisions(sample.rows.size());
        std::ranges::transform(sample.rows, decisions.begin(), [&](Row row) { return places[column.codes[row]]; });
        return decisions;
    }

    Appraisal& appraisal_;
    const Analysis& analysis_;
    const Strategy& strategy_;
    Progress& progress_;
    /// Training and the holdout mostly share a table.
    std::map<std::pair<const Table*, QString>, ColumnPtr> columns_;
    std::map<const Table*, Buffer<int>> rules_;
};

/// Null if the champion is a formula.
const ModelResult* championModel(const Analysis& analysis) {
    const QString& name = strategyOf(analysis).champion;
    const auto found = std::ranges::find_if(
        analysis.models, [&](const ModelResult& each) { return matchName({each.name, each.fileTitle()}, name) >= 0; });
    if (found != analysis.models.end() && !makesDecisions(*found) && &*found != &analysis.current()) {
        // An existing score goes by its column's name.
        if (matchName(analysis.experiment->table->names(), name) >= 0)
            return nullptr;
        throw Error(tr("%1 makes no decisions yet, so it cannot be the champion. Give it some first.")
                        .arg(quoted(found->title())));
    }
    return found == analysis.models.end() ? nullptr : &*found;
}

bool firstSuitsHighScores(const SampleAppraisal& on) {
    const auto scoreOf = [](const DecisionTally& tally) { return tally.predicted / tally.weight; };
    DecisionTally all;
    for (const SampleAppraisal::Unit& unit : on.units)
        all += unit.tally;
    double covariance = 0;
    for (const SampleAppraisal::Unit& unit : on.units)
        if (unit.tally.weight > 0)
            covariance += (scoreOf(unit.tally) - scoreOf(all)) * (unit.values[0] - unit.values[1]);
    return covariance > 0;
}

void noteUnvaluedRows(Appraisal& appraisal) {
    const SampleAppraisal& judged = appraisal.judged();
    for (int index = appraisal.valuedCount; appraisal.valuedCount > 0 && index < appraisal.decisions.size(); ++index) {
        const QString& name = appraisal.decisions[index];
        const double rows = std::max(judged.byDecision[index].rows, judged.byChampion[index].rows);
        if (rows > 0)
            appraisal.notes
                << (name.isEmpty()
                        ? tr("No decision is made for %1, which add nothing to the value.").arg(rowsText(rows))
                        : tr("%1 has no value, so its %2 add nothing.").arg(quoted(name), rowsText(rows)));
    }
}

/// Without its rivals. The placements are earlier ones, or null.
std::shared_ptr<Appraisal> appraiseAlone(const AnalysisPtr& analysis, const PlacementPtr& own,
                                         const PlacementPtr& ofChampion, Progress& progress) {
    auto appraisal = std::make_shared<Appraisal>();
    appraisal->analysis = analysis;
    appraisal->placement = placementOf(analysis->current(), own, progress);
    const ModelResult* champion = championModel(*analysis);
    appraisal->hasChampion = !strategyOf(*analysis).champion.isEmpty() && champion != &analysis->current();
    if (!appraisal->hasChampion)
        champion = nullptr;
    if (champion)
        appraisal->championPlacement = placementOf(*champion, ofChampion, progress);
    Appraiser appraiser(*appraisal, progress);
    for (const Placement::Part& part : appraisal->placement->parts) {
        if (part.sample->role == analysis->judgedRole())
            appraisal->judgedIndex = static_cast<int>(appraisal->samples.size());
        try {
            appraisal->samples.push_back(appraiser.decide(part, champion));
        } catch (const Error& error) {
            if (part.sample->role != Role::NewData)
                throw;
            appraisal->notes << tr("%1 is left out. %2").arg(part.sample->name, error.message());
        }
    }
    for (SampleAppraisal& each : appraisal->samples) {
        progress.check();
        appraiser.sum(each);
    }
    appraisal->firstTakesHighScores = appraisal->valuedCount > 1 && firstSuitsHighScores(appraisal->samples.front());
    noteUnvaluedRows(*appraisal);
    return appraisal;
}

} // namespace

DecisionTally& DecisionTally::operator+=(const DecisionTally& other) {
    rows += other.rows;
    weight += other.weight;
    positives += other.positives;
    predicted += other.predicted;
    amount += other.amount;
    expectedLoss += other.expectedLoss;
    value += other.value;
    return *this;
}

DecisionTally SampleAppraisal::tallyOf(std::size_t index, int decision) const {
    const Sample& own = sample();
    const Row row = own.rows[index];
    const double weight = own.weightAt(index) * own.target->weightUnit;
    const auto weighted = [weight](double number) { return std::isnan(number) ? 0 : weight * number; };
    return {1,
            weight,
            weight * own.gains[index],
            weighted(placed->scores[index]),
            amounts ? weighted(amounts->numbers[row]) : 0,
            losses ? weighted(placed->scores[index] * losses->numbers[row]) : 0,
            decision < std::ssize(values) ? weight * values[decision]->numbers[row] : 0};
}

std::vector<int> Appraisal::rankedUnits(const SampleAppraisal& on) const {
    std::vector<int> units;
    for (int unit = 0; unit < std::ssize(on.units); ++unit)
        if (on.units[unit].tally.weight > 0)
            units.push_back(unit);
    const TreePtr tree = analysis->tree();
    std::ranges::stable_sort(units, {}, [&](int unit) {
        const double score = tree ? tree->score(unit, on.sample().positive) : unit;
        return firstTakesHighScores ? -score : score;
    });
    return units;
}

AppraisalPtr appraise(const AnalysisPtr& analysis, Progress& progress, const Appraisal* earlier) {
    if (!followsItsTerms(strategyOf(*analysis), *analysis->experiment))
        throw Error(
            tr("The values were given for another target or positive class. Check their terms, and enter one again."));
    const auto appraisal = appraiseAlone(analysis, earlier ? earlier->placement : nullptr,
                                         earlier ? earlier->championPlacement : nullptr, progress);
    for (int model = 0; appraisal->valuedCount > 0 && model < std::ssize(analysis->models); ++model) {
        const ModelResult& other = analysis->models[model];
        if (model == analysis->currentIndex || !makesDecisions(other) || &other == championModel(*analysis) ||
            !other.on(analysis->judgedSample()))
            continue;
        PlacementPtr known;
        for (std::size_t index = 0; earlier && index < earlier->rivals.size(); ++index)
            if (earlier->rivals[index].title == other.title())
                known = earlier->rivals[index].placement;
        const AppraisalPtr own =
            appraiseAlone(focusedOn(analysis, model), known, appraisal->championPlacement, progress);
        const SampleAppraisal& on = own->judged();
        appraisal->rivals.push_back(
            {other.title(), on.byDecision[0].weight / on.all.weight, on.all.value, own->placement});
    }
    return appraisal;
}

std::vector<ValuePoint> valueCurve(const Appraisal& appraisal, const SampleAppraisal& on) {
    ValuePoint point{on.overruled[0].weight / on.all.weight, 0};
    for (const DecisionTally& each : on.overruled)
        point.value += each.value;
    for (const SampleAppraisal::Unit& unit : on.units)
        point.value += unit.values[1];
    std::vector<ValuePoint> curve = {point};
    for (const int index : appraisal.rankedUnits(on)) {
        const SampleAppraisal::Unit& unit = on.units[index];
        point.share += unit.tally.weight / on.all.weight;
        point.value += unit.values[0] - unit.values[1];
        curve.push_back(point);
    }
    return curve;
}

} // namespace coppice
