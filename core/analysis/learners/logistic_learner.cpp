#include "core/analysis/learners/logistic_learner.h"

#include "core/analysis/analysis.h"
#include "core/base/text.h"
#include "core/models/scorecard.h"

namespace coppice {
namespace {

using codec::pack;

ModelPtr trainScorecard(const Experiment& experiment, Progress& progress) {
    return Scorecard::train(experiment.features, *experiment.target, experiment.training->rows, experiment.positive,
                            progress);
}

QString describeScorecard(const Experiment& /*experiment*/, const ModelResult& result) {
    const std::size_t count = dynamic_cast<const Scorecard&>(*result.model).parts().characteristics.size();
    return QStringList{
        plural("%n features binned by weight of evidence", "%n feature binned by weight of evidence", count),
        tr("%1 points are odds of %2 to 1 against a positive, doubling every %3")
            .arg(Scorecard::anchorPoints)
            .arg(Scorecard::anchorOdds)
            .arg(Scorecard::pointsToDouble)}
        .join(", ");
}

QCborMap writeScorecard(const Model& model, codec::Encoder& /*encoder*/) {
    const Scorecard::Parts& parts = dynamic_cast<const Scorecard&>(model).parts();
    QCborArray characteristics;
    for (const auto& [feature, binning, points] : parts.characteristics)
        characteristics.append(QCborMap{{"feature", feature},
                                        {"points", pack<qint32>(points)},
                                        {"rows", pack<quint32>(binning.bins, &Binning::Bin::rows)},
                                        {"weight", pack<double>(binning.bins, &Binning::Bin::weight)},
                                        {"positives", pack<double>(binning.bins, &Binning::Bin::positives)},
                                        {"edges", pack<double>(binning.edges)},
                                        {"route_code", pack<qint32>(binning.categories, &CategoryRoute::code)},
                                        {"route_bin", pack<qint32>(binning.categories, &CategoryRoute::branch)},
                                        {"other_bin", binning.otherBin}});
    return {{"positive", parts.positive}, {"base_points", parts.basePoints}, {"characteristics", characteristics}};
}

Binning readBinning(const codec::Field& field, const Column& column, std::int64_t trainingRows) {
    Binning binning;
    const Buffer<quint32> rows = field["rows"].array<quint32>();
    const Buffer<double> weights = field["weight"].array<double>(rows.size());
    const Buffer<double> positives = field["positives"].array<double>(rows.size());
    for (std::size_t bin = 0; bin < rows.size(); ++bin) {
        field["positives"].require(positives[bin] >= 0 && positives[bin] <= weights[bin] &&
                                   codec::isModest(weights[bin]) && (weights[bin] > 0) == (rows[bin] > 0));
        binning.bins.push_back({rows[bin], weights[bin], positives[bin]});
        trainingRows -= rows[bin];
    }
    field["rows"].require(rows.size() >= 2 && trainingRows == 0);
    const Buffer<double> edges = field["edges"].array<double>(column.isCategory() ? 0 : rows.size() - 2);
    field["edges"].require(std::ranges::is_sorted(edges) &&
                           std::ranges::all_of(edges, [](double edge) { return std::isfinite(edge); }));
    binning.edges.assign(edges.begin(), edges.end());
    binning.otherBin = static_cast<int>(field["other_bin"].integer(0, binning.missingValuesBin() - 1));
    const Buffer<qint32> codes = field["route_code"].array<qint32>();
    const Buffer<qint32> bins = field["route_bin"].array<qint32>(codes.size());
    for (std::size_t route = 0; route < codes.size(); ++route) {
        field["route_code"].require(column.isCategory() && codes[route] > (route == 0 ? -1 : codes[route - 1]) &&
                                    codes[route] < column.categories.size() && bins[route] >= 0 &&
                                    bins[route] < binning.missingValuesBin());
        binning.categories.push_back({codes[route], bins[route]});
    }
    return binning;
}

ModelPtr readScorecard(const codec::Field& field, const Features& features, const Experiment& experiment,
                       Progress& /*progress*/) {
    constexpr int mostPoints = 1'000'000;
    field["positive"].require(experiment.target->classCount() == 2);
    Scorecard::Parts parts{static_cast<int>(field["positive"].integer(experiment.positive, experiment.positive)),
                           static_cast<int>(field["base_points"].integer(-mostPoints, mostPoints)),
                           {}};
    std::vector<bool> isTaken(features.size());
    for (const codec::Field& item : field["characteristics"].items()) {
        const auto feature = static_cast<int>(item["feature"].integer(0, std::ssize(features) - 1));
        item["feature"].require(!isTaken[feature]);
        isTaken[feature] = true;
        Binning binning = readBinning(item, *features[feature], experiment.trainingRowCount());
        const Buffer<qint32> points = item["points"].array<qint32>(binning.bins.size());
        item["points"].require(
            std::ranges::all_of(points, [](int each) { return each >= -mostPoints && each <= mostPoints; }));
        parts.characteristics.push_back({feature, std::move(binning), {points.begin(), points.end()}});
    }
    return std::make_shared<Scorecard>(features, std::move(parts));
}

} // namespace

const Learner& logisticLearner() {
    static const Learner learner{
        .key = "logistic",
        .title = QT_TR_NOOP("Logistic scorecard"),
        .nameInSentence = QT_TR_NOOP("the scorecard"),
        .listTitle = QT_TR_NOOP("Scorecard"),
        .tip = QT_TR_NOOP(
            "A logistic scorecard: points for each feature's bins, which add up to a score. It needs two classes."),
        .takesWeights = true,
        .givesProbabilities = true,
        .scoresTrainingAlike = true,
        .train = trainScorecard,
        .servesAnyPositive = [](const Experiment&) { return false; },
        .describe = describeScorecard,
        .write = writeScorecard,
        .read = readScorecard};
    return learner;
}

} // namespace coppice
