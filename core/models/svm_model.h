#pragma once

#include "core/models/model.h"
#include "core/models/svm_encoding.h"

namespace coppice {

/// A support vector machine with an RBF kernel, C = 1 and gamma = 1 / encoded columns.
class SvmModel : public Model {
public:
    static constexpr std::int64_t mostRows = 20'000;

    /// One decision function: the weighted kernels of some support vectors, less an offset.
    struct Machine {
        /// In a duel, the classes that a positive and a negative decision vote for.
        int first = 0;
        int second = 0;
        double offset = 0;
        std::vector<std::uint32_t> vectors;
        std::vector<double> weights;
    };
    struct Parts {
        int classCount = 0;
        /// The class that `scorer` sets against the rest.
        int positive = 0;
        SvmEncoding encoding;
        /// The rows that it learned from.
        Rows sample;
        /// Those of them that are support vectors.
        Rows vectors;
        Machine scorer;
        /// One for each pair of classes, if there are more than two.
        std::vector<Machine> duels;
        /// In regression the target is standardised too.
        double targetMean = 0;
        double targetDeviation = 1;
    };

    SvmModel(Features features, Parts parts);
    /// Scales are learned from `rows`, and the machines from `sample`, which is all or part of them.
    static std::shared_ptr<SvmModel> train(const Features& features, const Target& target, std::span<const Row> rows,
                                           Rows sample, int positive, Progress& progress);

    /// With more than two classes, `positive` must be the class that it was trained for.
    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    Predictions predictTraining(const Table& table, Rows rows, int positive, Progress& progress) const override;
    double scoringCost() const override {
        return static_cast<double>(parts_.vectors.size() * (10 + features().size() + std::max(parts_.classCount, 2)));
    }
    const Parts& parts() const { return parts_; }

private:
    /// The kernel between a row and each support vector.
    void measureKernels(const Features& columns, Row row, std::vector<double>& kernels) const;
    int electClass(const std::vector<double>& kernels) const;

    Parts parts_;
    /// The support vectors, encoded, feature by feature.
    std::vector<std::vector<double>> points_;
};

} // namespace coppice
