#include "core/analysis/monitoring/stability.h"

#include "core/analysis/analysis.h"
#include "core/analysis/monitoring/column_bands.h"
#include "core/base/parallel.h"
#include "core/corrections/values/date_numbers.h"
#include "core/metrics/chance.h"
#include "core/tree/router.h"

#include <algorithm>
#include <bit>

namespace coppice {
namespace {

/// The sizes of two samples that are set against each other.
struct SampleSizes {
    SampleSizes(const Sample& baseline, const NewTable& table)
        : expected(static_cast<double>(baseline.rows.size())), actual(static_cast<double>(table.rows.size())),
          noise(1 / WeighedRows{baseline.rows, baseline.weights}.effectiveCount() +
                1 / WeighedRows{table.rows, table.weights}.effectiveCount()) {}

    double expected;
    double actual;
    /// Without a shift, the index is about this times a chi-square.
    double noise;
};

Shift shiftOf(const QString& column, std::vector<ShiftBand> bands, const SampleSizes& sizes) {
    Shift shift{column, std::move(bands), 0};
    for (ShiftBand& band : shift.bands) {
        band.psi = stabilityTerm({band.expected, sizes.expected}, {band.actual, sizes.actual});
        shift.psi += band.psi;
    }
    if (shift.bands.size() > 1)
        shift.byChance = sizes.noise * chiSquareAbove(0.001, static_cast<double>(shift.bands.size() - 1));
    return shift;
}

std::vector<ShiftBand> scoreBands(const ModelResult& result, const Ranking& expected, const Ranking& actual) {
    const std::vector<double> edges = stabilityEdges(expected);
    const std::vector<double> before = bandShares(expected, edges);
    const std::vector<double> now = bandShares(actual, edges);
    QStringList keys = rangeKeys(expected, edges, [&](double score, int digits) {
        return exactText(roundToDigits(result.shownScore(score) + 0.0, digits));
    });
    std::vector<ShiftBand> bands;
    for (qsizetype band = 0; band < keys.size(); ++band) {
        if (result.model->ranksAscending()) // the signs turn round with the values
            for (QChar& sign : keys[band])
                if (const qsizetype at = QStringView(u"<>≤≥").indexOf(sign); at >= 0)
                    sign = QStringView(u"><≥≤")[at];
        const bool isUnscored = band > 0 && edges[band - 1] == std::numeric_limits<double>::lowest();
        if (before[band] > 0 || now[band] > 0)
            bands.push_back(
                {isUnscored ? ShiftBand::Kind::Missing : ShiftBand::Kind::Values, keys[band], before[band], now[band]});
    }
    if (!result.model->ranksAscending())
        std::ranges::reverse(bands);
    return bands;
}

/// The weight in each node; only the leaves' counts.
std::vector<double> leafWeights(const TreeModel& model, const NewTable& table) {
    const Buffer<std::uint32_t> leaves = leavesOf(*model.tree(), model.featuresIn(*table.table), table.rows);
    std::vector<double> weights(model.tree()->nodes.size());
    for (std::size_t index = 0; index < leaves.size(); ++index)
        weights[leaves[index]] += table.weights.empty() ? 1 : table.weights[index];
    return weights;
}

/// Gives the tree's scores on the table, too.
std::vector<ShiftBand> leafBands(const Tree& tree, int positive, const std::vector<double>& weights, Ranking& scores) {
    std::vector<ShiftBand> bands;
    std::vector<ScoreGroup> groups;
    for (int id = 0; id < tree.size(); ++id) {
        if (!tree.nodes[id].isLeaf())
            continue;
        bands.push_back({ShiftBand::Kind::Values, QString::number(tree.number(id)), tree.share(id), weights[id], id});
        groups.push_back({tree.score(id, positive), weights[id], 0});
    }
    scores = Ranking::fromGroups(groups);
    for (ShiftBand& band : bands)
        band.actual /= scores.rows();
    std::ranges::stable_sort(bands, std::greater(),
                             [&](const ShiftBand& band) { return tree.score(band.node, positive); });
    return bands;
}

void measureFall(const Assessment& earlier, const Assessment& present, ModelShift& shift) {
    shift.figures = present.figures;
    shift.ratioChange = present.figures.accuracyRatio - earlier.figures.accuracyRatio;
    shift.aucFallP = normalTail((earlier.figures.auc - present.figures.auc) / present.figures.aucError);
}

} // namespace

const Keys<ShiftBand::Kind>& bandKinds() {
    using enum ShiftBand::Kind;
    static const Keys<ShiftBand::Kind> keys = {{Values, "values"},
                                               {Missing, "missing", QT_TR_NOOP("Missing")},
                                               {Unseen, "unseen", QT_TR_NOOP("Not seen in training")},
                                               {Rest, "rest", QT_TR_NOOP("Rarer values")}};
    return keys;
}

QString ShiftBand::title() const {
    return kind != Kind::Values ? bandKinds().title(kind) : node >= 0 ? tr("Leaf %1").arg(key) : key;
}

bool holdoutMayShift(const Experiment& experiment) {
    const HoldoutSettings& holdout = experiment.settings.holdout;
    return experiment.training && experiment.holdout &&
           (!holdout.condition.isEmpty() || !holdout.file.isEmpty() ||
            (!holdout.by.isEmpty() && holdsDates(*experiment.table->column(holdout.by))));
}

bool hasShifts(const Analysis& analysis) {
    return !analysis.newTables.empty() || holdoutMayShift(*analysis.experiment);
}

NewTable holdoutAsTable(const Experiment& experiment) {
    const SamplePtr& holdout = experiment.holdout;
    return {{}, holdout->table, holdout->rows, holdout->weights, holdout};
}

std::vector<std::vector<Shift>> featureShifts(const Analysis& analysis, std::span<const NewTable* const> tables,
                                              Progress& progress) {
    if (tables.empty())
        return {};
    const Experiment& experiment = *analysis.experiment;
    const Sample& baseline = experiment.training ? *experiment.training : *experiment.holdout;
    const Features columns = analysis.allFeatures();

    std::vector<Features> counterparts;
    std::vector<SampleSizes> sizes;
    for (const NewTable* table : tables) {
        counterparts.push_back(table->table->columnsLike(columns));
        sizes.emplace_back(baseline, *table);
    }
    std::vector<std::vector<Shift>> shifts(tables.size(), std::vector<Shift>(columns.size()));
    progress.begin(tr("Measuring stability"), std::ssize(columns));
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        const ColumnBands bands(columns[index], {baseline.rows, baseline.weights});
        for (std::size_t table = 0; table < tables.size(); ++table)
            if (const ColumnPtr& other = counterparts[table][index])
                shifts[table][index] = shiftOf(
                    other->name, bands.against(*other, {tables[table]->rows, tables[table]->weights}), sizes[table]);
        progress.advance();
    });
    for (std::vector<Shift>& list : shifts) {
        std::erase_if(list, [](const Shift& shift) { return shift.bands.empty(); });
        std::ranges::stable_sort(list, std::greater(), &Shift::psi);
    }
    return shifts;
}

ModelShift modelShift(const Analysis& analysis, const ModelResult& result, const NewTable& table, Progress& progress) {
    ModelShift shift;
    shift.model = result.name;
    shift.fingerprint = fingerprintOf(result);
    const AssessmentPtr judged = table.sample ? result.on(*table.sample) : nullptr;
    if (const AssessmentPtr earlier = result.on(analysis.judgedSample()); earlier && judged && earlier != judged)
        measureFall(*earlier, *judged, shift);
    const AssessmentPtr baseline = result.baseline();
    if (!baseline || !baseline->scores || baseline == judged ||
        std::ranges::count(table.table->columnsLike(result.model->requiredFeatures()), nullptr) > 0)
        return shift;
    shift.isAgainstHoldout = baseline->sample->role == Role::Holdout;
    const int positive = analysis.experiment->positive;
    const SampleSizes sizes(*baseline->sample, table);
    const bool isScored = judged && table.rows.size() == table.sample->rows.size();
    Ranking scores;
    if (const TreeModel* tree = result.asTree()) {
        const std::vector<double> weights = isScored ? judged->nodes.rows : leafWeights(*tree, table);
        shift.leaves = shiftOf({}, leafBands(*tree->tree(), positive, weights, scores), sizes);
    } else if (!isScored) {
        const Buffer<double> values = result.model->predict(*table.table, table.rows, positive, progress).scores;
        scores = Ranking::fromRows(values, Buffer<double>(values.size(), 0), table.weights);
    }
    shift.score = shiftOf({}, scoreBands(result, *baseline->scores, isScored ? *judged->scores : scores), sizes);
    return shift;
}

TableSummary summariseTable(const Analysis& analysis, const NewTable& table, Progress& progress) {
    TableSummary summary{std::ssize(table.rows), featureShifts(analysis, std::vector{&table}, progress).front(), {}};
    for (const ModelResult& result : analysis.models)
        summary.models.push_back(modelShift(analysis, result, table, progress));
    return summary;
}

std::uint32_t fingerprintOf(const ModelResult& result) {
    std::uint64_t hash = 0;
    const AssessmentPtr baseline = result.baseline();
    const std::span<const ScoreGroup> corners =
        baseline && baseline->scores ? baseline->scores->corners() : std::span<const ScoreGroup>();
    // As floats, so that a last digit that differs between machines seldom matters.
    for (std::size_t index = corners.size(); index > 0; index -= std::min(index, corners.size() / 1000 + 1))
        for (const double value : {corners[index - 1].score, corners[index - 1].rows, corners[index - 1].gain})
            hash = (hash + std::bit_cast<std::uint32_t>(static_cast<float>(std::clamp(value, -1e38, 1e38)))) *
                   0x9E3779B97F4A7C15;
    return static_cast<std::uint32_t>(hash >> 32);
}

} // namespace coppice
