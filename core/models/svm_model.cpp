#include "core/models/svm_model.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace coppice {
namespace {

double decide(const SvmModel::Machine& machine, const std::vector<double>& kernels) {
    double sum = 0;
    for (std::size_t index = 0; index < machine.vectors.size(); ++index)
        sum += machine.weights[index] * kernels[machine.vectors[index]];
    return sum - machine.offset;
}

} // namespace

SvmModel::SvmModel(Features features, Parts parts)
    : Model(std::move(features)), parts_(std::move(parts)), points_(this->features().size()) {
    for (int feature = 0; feature < std::ssize(points_); ++feature)
        for (const Row row : parts_.vectors)
            points_[feature].push_back(parts_.encoding.encode(feature, *this->features()[feature], row));
}

// Scoring is done here, on dense columns, because libsvm's sparse rows take several times as long.
void SvmModel::measureKernels(const Features& columns, Row row, std::vector<double>& kernels) const {
    const std::size_t count = parts_.vectors.size();
    kernels.assign(count, 0);
    for (int feature = 0; feature < std::ssize(columns); ++feature) {
        const double own = parts_.encoding.encode(feature, *columns[feature], row);
        const double* const others = points_[feature].data();
        if (columns[feature]->isCategory()) {
            const double apart = own == SvmEncoding::noLevel ? 1 : 2;
            for (std::size_t index = 0; index < count; ++index)
                kernels[index] += others[index] == own ? 0 : apart;
        } else {
            for (std::size_t index = 0; index < count; ++index)
                kernels[index] += (others[index] - own) * (others[index] - own);
        }
    }
    const double gamma = 1.0 / parts_.encoding.width();
    for (double& kernel : kernels)
        kernel = std::exp(-gamma * kernel);
}

int SvmModel::electClass(const std::vector<double>& kernels) const {
    std::vector<int> votes(parts_.classCount);
    for (const Machine& duel : parts_.duels)
        ++votes[decide(duel, kernels) > 0 ? duel.first : duel.second];
    return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
}

Predictions SvmModel::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    const Features columns = featuresIn(table);
    Buffer<double> scores(rows.size());
    Buffer<Label> labels(parts_.classCount > 0 ? rows.size() : 0);
    progress.begin(tr("Scoring with the SVM"), std::ssize(rows));
    parallelRanges(std::ssize(rows), 64, [&](std::int64_t begin, std::int64_t end) {
        std::vector<double> kernels;
        for (std::int64_t index = begin; index < end; ++index) {
            measureKernels(columns, rows[index], kernels);
            const double decision = decide(parts_.scorer, kernels);
            if (labels.empty()) {
                scores[index] = parts_.targetMean + parts_.targetDeviation * decision;
                continue;
            }
            scores[index] = positive == parts_.positive ? decision : -decision;
            const int ofTwo = decision > 0 ? parts_.positive : 1 - parts_.positive;
            labels[index] = static_cast<Label>(parts_.classCount > 2 ? electClass(kernels) : ofTwo);
        }
        progress.advance(end - begin);
    });
    return {std::move(rows), std::move(scores), std::move(labels)};
}

Predictions SvmModel::predictTraining(const Table& table, Rows /*rows*/, int positive, Progress& progress) const {
    return predict(table, parts_.sample, positive, progress);
}

} // namespace coppice
