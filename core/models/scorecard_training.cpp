#include "core/models/scorecard.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tree/coded/screening.h"
#include "core/tree/weights.h"

#include <Eigen/Cholesky>
#include <numbers>

namespace coppice {
namespace {

using Characteristic = Scorecard::Characteristic;

std::vector<Characteristic> informativeFeatures(const Features& features, const Target& target,
                                                std::span<const Row> rows, int positive, Progress& progress) {
    progress.begin(tr("Binning the features"), std::ssize(features));
    std::vector<Binning> binnings(features.size());
    std::vector<double> values(features.size());
    parallelFor(std::ssize(features), [&](std::int64_t feature) {
        binnings[feature] = Binning(*features[feature], target, positive, rows);
        values[feature] = binnings[feature].informationValue();
        progress.advance();
    });
    std::vector<int> best = coded::bestPositions(values, Scorecard::mostFeatures);
    std::ranges::stable_sort(best, std::greater(), [&](int feature) { return values[feature]; });
    std::vector<Characteristic> chosen;
    for (const int feature : best)
        if (values[feature] > 0)
            chosen.push_back({feature, std::move(binnings[feature]), {}});
    return chosen;
}

/// Fits the log odds against a positive: a coefficient for each characteristic's weight of evidence, then a constant.
class Regression {
public:
    Regression(const Features& features, std::span<const Characteristic> characteristics, const Target& target,
               std::span<const Row> rows, int positive)
        : features_(features), characteristics_(characteristics), target_(target), rows_(rows), positive_(positive),
          size_(std::ssize(characteristics) + 1), evidence_(evidenceWeights(target, rows)) {
        for (const Characteristic& each : characteristics)
            weights_.push_back(each.binning.weightsOfEvidence());
    }

    /// By Newton's method, with steps that are cut short while they are long enough to overshoot.
    Eigen::VectorXd fit(Progress& progress) const {
        constexpr int mostSteps = 50;
        constexpr double ridge = 5;
        constexpr double longestStep = 2;
        Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(size_);
        Eigen::VectorXd penalties = Eigen::VectorXd::Constant(size_, ridge);
        penalties[size_ - 1] = 1e-3; // the constant stays finite even if the rows are all of one class
        constexpr int usualSteps = 8;
        progress.begin(tr("Fitting the scorecard"), usualSteps);
        for (int count = 0; count < mostSteps; ++count) {
            Slopes slopes = slopesAt(coefficients, progress);
            slopes.curvature.diagonal() += penalties;
            const Eigen::VectorXd step =
                slopes.curvature.llt().solve(slopes.gradient - penalties.cwiseProduct(coefficients));
            const double length = step.cwiseAbs().maxCoeff();
            coefficients += step * (longestStep / std::max(length, longestStep));
            progress.advance();
            if (length < 1e-4)
                break;
        }
        return coefficients;
    }

private:
    struct Slopes {
        Eigen::VectorXd gradient;
        /// Only its lower half is set.
        Eigen::MatrixXd curvature;
    };

    Slopes slopesAt(const Eigen::VectorXd& coefficients, Progress& progress) const {
        const Slopes none{Eigen::VectorXd::Zero(size_), Eigen::MatrixXd::Zero(size_, size_)};
        constexpr std::int64_t mostParts = 64;
        const std::int64_t partSize = std::max<std::int64_t>(4096, std::ssize(rows_) / mostParts + 1);
        std::vector<Slopes> parts((rows_.size() + partSize - 1) / partSize, none);
        parallelRanges(std::ssize(rows_), partSize, [&](std::int64_t begin, std::int64_t end) {
            Slopes& own = parts[begin / partSize];
            Eigen::VectorXd inputs = Eigen::VectorXd::Ones(size_);
            for (std::int64_t index = begin; index < end; ++index) {
                const Row row = rows_[index];
                progress.check();
                for (std::size_t place = 0; place < characteristics_.size(); ++place) {
                    const Characteristic& each = characteristics_[place];
                    inputs[static_cast<Eigen::Index>(place)] =
                        weights_[place][each.binning.binOf(*features_[each.feature], row)];
                }
                const double probability = 1 / (1 + std::exp(inputs.dot(coefficients)));
                own.gradient += inputs * (evidence_[index] * (probability - target_.gain(row, positive_)));
                own.curvature.selfadjointView<Eigen::Lower>().rankUpdate(inputs, evidence_[index] * probability *
                                                                                     (1 - probability));
            }
        });
        Slopes all = none;
        for (const Slopes& part : parts) {
            all.gradient += part.gradient;
            all.curvature += part.curvature;
        }
        return all;
    }

    const Features& features_;
    std::span<const Characteristic> characteristics_;
    const Target& target_;
    std::span<const Row> rows_;
    int positive_;
    Eigen::Index size_;
    std::vector<double> evidence_;
    std::vector<std::vector<double>> weights_;
};

} // namespace

std::shared_ptr<Scorecard> Scorecard::train(const Features& features, const Target& target, std::span<const Row> rows,
                                            int positive, Progress& progress) {
    if (target.classCount() != 2)
        throw Error(
            tr("The logistic scorecard needs a target with two classes, which %1 is not. Choose another model, or "
               "another target.")
                .arg(quoted(target.column->name)));
    Parts parts{positive, 0, informativeFeatures(features, target, rows, positive, progress)};
    const Eigen::VectorXd coefficients =
        Regression(features, parts.characteristics, target, rows, positive).fit(progress);
    const auto inPoints = [](double logOdds) {
        return static_cast<int>(std::lround(logOdds * pointsToDouble / std::numbers::ln2));
    };
    Eigen::Index place = 0;
    for (Characteristic& each : parts.characteristics) {
        for (const double weight : each.binning.weightsOfEvidence())
            each.points.push_back(inPoints(coefficients[place] * weight));
        ++place;
    }
    parts.basePoints = anchorPoints + inPoints(coefficients[place] - std::log(anchorOdds));
    std::erase_if(parts.characteristics, [](const Characteristic& each) {
        return std::ranges::all_of(each.points, [](int points) { return points == 0; });
    });
    return std::make_shared<Scorecard>(features, std::move(parts));
}

} // namespace coppice
