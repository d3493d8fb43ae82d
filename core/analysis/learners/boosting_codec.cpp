#include "core/analysis/learners/boosting_learner.h"

#include "core/models/boosting_model.h"

#include <algorithm>
#include <numeric>

namespace coppice::codec {
namespace {

using boosting::SmallTree;

bool isModestFloat(float value) {
    return std::abs(value) < 1e6F;
}

coded::Scale readScale(const Field& field, const Column& column) {
    coded::Scale scale;
    scale.isCategory = column.isCategory();
    if (scale.isCategory) {
        const Buffer<qint32> categories = field.array<qint32>();
        field.require(
            categories.size() <= coded::Scale::mostCategoryBins && std::ranges::is_sorted(categories) &&
            (categories.empty() || (categories.front() >= 0 && categories.back() < column.categories.size())));
        scale.categories.assign(categories.begin(), categories.end());
    } else {
        const Buffer<double> edges = field.array<double>();
        field.require(edges.size() < coded::Scale::mostNumberBins && std::ranges::is_sorted(edges) &&
                      std::ranges::all_of(edges, [](double edge) { return std::isfinite(edge); }));
        scale.edges.assign(edges.begin(), edges.end());
    }
    return scale;
}

std::vector<SmallTree> readSmallTrees(const Field& field, const boosting::Ensemble& ensemble) {
    const Buffer<quint8> sizes = field["fork_count"].array<quint8>();
    const std::size_t forks = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    const Buffer<quint8> leaves = field["leaf"].array<quint8>(forks);
    const Buffer<qint32> features = field["feature"].array<qint32>(forks);
    const Buffer<qint16> lasts = field["last"].array<qint16>(forks);
    const Buffer<quint8> missingRight = field["missing_right"].array<quint8>(forks);
    const Buffer<quint8> sides = field["sides"].array<quint8>();
    const Buffer<float> values = field["values"].array<float>((forks + sizes.size()) * ensemble.width());
    field["sides"].require(std::ranges::all_of(sides, [](quint8 side) { return side <= 1; }));
    field["values"].require(std::ranges::all_of(values, isModestFloat));

    std::vector<SmallTree> trees(sizes.size());
    std::span<const quint8> sidesLeft = sides;
    auto value = values.begin();
    for (std::size_t index = 0, fork = 0; index < trees.size(); ++index) {
        SmallTree& tree = trees[index];
        for (; tree.forks.size() < sizes[index]; ++fork) {
            field.require(leaves[fork] <= tree.forks.size() && features[fork] >= 0 &&
                          features[fork] < std::ssize(ensemble.scales));
            const coded::Scale& scale = ensemble.scales[features[fork]];
            const std::size_t ownSides = scale.isCategory ? scale.size() : 0;
            field["sides"].require(ownSides <= sidesLeft.size());
            tree.forks.push_back({leaves[fork],
                                  {features[fork],
                                   lasts[fork],
                                   missingRight[fork] != 0,
                                   {sidesLeft.begin(), sidesLeft.begin() + ownSides}}});
            sidesLeft = sidesLeft.subspan(ownSides);
        }
        const auto end = value + (sizes[index] + 1) * ensemble.width();
        tree.values.assign(std::exchange(value, end), end);
    }
    return trees;
}

} // namespace

QCborMap writeBoosting(const Model& stored, Encoder& /*encoder*/) {
    const auto& model = dynamic_cast<const BoostingModel&>(stored);
    const boosting::Ensemble& ensemble = model.ensemble();
    QCborArray scales;
    for (const coded::Scale& scale : ensemble.scales)
        scales.append(scale.isCategory ? pack<qint32>(scale.categories) : pack<double>(scale.edges));
    std::vector<const SmallTree::Fork*> forks;
    std::vector<std::uint8_t> sides;
    std::vector<float> values;
    for (const SmallTree& tree : ensemble.trees) {
        values.insert(values.end(), tree.values.begin(), tree.values.end());
        for (const SmallTree::Fork& fork : tree.forks) {
            forks.push_back(&fork);
            sides.insert(sides.end(), fork.cut.sides.begin(), fork.cut.sides.end());
        }
    }
    const auto ofCut = [](auto member) { return [member](const SmallTree::Fork* fork) { return fork->cut.*member; }; };
    return {{"learned_rows", qint64{model.learnedRows()}},
            {"scales", scales},
            {"start", pack<float>(ensemble.start)},
            {"mean", ensemble.mean},
            {"spread", ensemble.spread},
            {"importance", pack<double>(ensemble.importance)},
            {"fork_count", pack<quint8>(ensemble.trees, [](const SmallTree& tree) { return tree.forks.size(); })},
            {"leaf", pack<quint8>(forks, &SmallTree::Fork::leaf)},
            {"feature", pack<qint32>(forks, ofCut(&coded::Cut::feature))},
            {"last", pack<qint16>(forks, ofCut(&coded::Cut::last))},
            {"missing_right", pack<quint8>(forks, ofCut(&coded::Cut::missingGoesRight))},
            {"sides", pack<quint8>(sides)},
            {"values", pack<float>(values)}};
}

ModelPtr readBoosting(const Field& field, const Features& features, const Experiment& experiment,
                      Progress& /*progress*/) {
    boosting::Ensemble ensemble;
    ensemble.classCount = experiment.target->classCount();
    const std::vector<Field> scales = field["scales"].items();
    field["scales"].require(scales.size() == features.size());
    for (std::size_t feature = 0; feature < features.size(); ++feature)
        ensemble.scales.push_back(readScale(scales[feature], *features[feature]));
    const Buffer<float> start = field["start"].array<float>(ensemble.width());
    const Buffer<double> importance = field["importance"].array<double>(features.size());
    ensemble.start.assign(start.begin(), start.end());
    ensemble.importance.assign(importance.begin(), importance.end());
    ensemble.mean = field["mean"].finite();
    ensemble.spread = field["spread"].finite();
    field.require(std::ranges::all_of(start, isModestFloat) && isModest(ensemble.mean) && isModest(ensemble.spread) &&
                  std::ranges::all_of(importance, [](double share) { return share >= 0 && share <= 1; }));
    ensemble.trees = readSmallTrees(field, ensemble);
    return std::make_shared<BoostingModel>(features, std::move(ensemble),
                                           field["learned_rows"].integer(1, experiment.trainingRowCount()));
}

} // namespace coppice::codec
