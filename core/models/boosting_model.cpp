#include "core/models/boosting_model.h"

#include "core/base/text.h"

#include <algorithm>

namespace coppice {

Predictions BoostingModel::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    const Features columns = featuresIn(table);
    Buffer<double> scores(rows.size());
    Buffer<Label> labels(ensemble_.classCount > 0 ? rows.size() : 0);
    progress.begin(tr("Scoring with boosting"), std::ssize(rows));
    constexpr std::size_t codedAtOnce = 1 << 17;
    for (std::size_t first = 0; first < rows.size(); first += codedAtOnce) {
        const coded::CodedRows block(columns, ensemble_.scales, used_,
                                     std::span(rows).subspan(first, std::min(codedAtOnce, rows.size() - first)),
                                     progress);
        ensemble_.predict(block, progress, [&](std::size_t place, std::span<const double> outputs) {
            scores[first + place] = outputs[labels.empty() ? 0 : positive];
            if (!labels.empty())
                labels[first + place] =
                    static_cast<Label>(std::ranges::max_element(outputs.first(ensemble_.classCount)) - outputs.begin());
        });
    }
    return {std::move(rows), std::move(scores), std::move(labels)};
}

Features BoostingModel::requiredFeatures() const {
    Features required;
    for (const int feature : used_)
        required.push_back(features()[feature]);
    return required;
}

double BoostingModel::scoringCost() const {
    return static_cast<double>(ensemble_.trees.size() * (4 + ensemble_.width()) + 20 * used_.size());
}

std::size_t BoostingModel::bytes() const {
    std::size_t total = 0;
    for (const boosting::SmallTree& tree : ensemble_.trees) {
        total += tree.values.size() * sizeof(float);
        for (const boosting::SmallTree::Fork& fork : tree.forks)
            total += sizeof fork + fork.cut.sides.size();
    }
    return total;
}

} // namespace coppice
