#include "core/tree/boosting/objectives.h"

#include <numeric>

namespace coppice::boosting {
namespace {

using PlaceSpan = std::span<const std::uint32_t>;

class RegressionObjective : public Objective {
public:
    explicit RegressionObjective(const Outcomes& outcomes) : weights_(outcomes.weights), residuals_(outcomes.values) {}

    bool pull(PlaceSpan places, Random& /*random*/, std::span<coded::Moment> pulls) override {
        for (const std::uint32_t place : places)
            pulls[place] = coded::Moment{1, residuals_[place]} * weights_[place];
        return true;
    }
    void add(SmallTree& tree, PlaceSpan /*places*/, std::span<const coded::Code> leaves) override {
        for (std::size_t place = 0; place < leaves.size(); ++place)
            residuals_[place] -= tree.values[leaves[place]];
    }
    double loss(PlaceSpan places) const override {
        double sum = 0;
        for (const std::uint32_t place : places)
            sum += weights_[place] * residuals_[place] * residuals_[place];
        return sum;
    }

private:
    std::span<const double> weights_;
    std::vector<double> residuals_;
};

/// It keeps odds, not their logarithms, so a tree costs one exponential for each leaf and none for each row.
class LogisticObjective : public Objective {
public:
    LogisticObjective(const Outcomes& outcomes, double start, const Monotone& monotone)
        : outcomes_(outcomes.values), weights_(outcomes.weights), odds_(outcomes_.size(), std::exp(start)),
          sign_(monotone.any() && monotone.positive == 0 ? -1 : 1) {}

    bool pull(PlaceSpan places, Random& /*random*/, std::span<coded::Moment> pulls) override {
        for (const std::uint32_t place : places) {
            const double rest = 1 / (1 + odds_[place]);
            pulls[place] = coded::Moment{rest * (1 - rest), sign_ * (outcomes_[place] - 1 + rest)} * weights_[place];
        }
        return true;
    }
    void add(SmallTree& tree, PlaceSpan /*places*/, std::span<const coded::Code> leaves) override {
        std::vector<double> factors;
        factors.reserve(tree.values.size());
        for (float& value : tree.values) {
            value *= sign_;
            factors.push_back(std::exp(double{value}));
        }
        for (std::size_t place = 0; place < leaves.size(); ++place)
            odds_[place] *= factors[leaves[place]];
    }
    double loss(PlaceSpan places) const override {
        double sum = 0;
        for (const std::uint32_t place : places)
            sum += weights_[place] * std::log(1 + (outcomes_[place] > 0 ? 1 / odds_[place] : odds_[place]));
        return sum;
    }

private:
    std::span<const double> outcomes_;
    std::span<const double> weights_;
    std::vector<double> odds_;
    /// Trends concern the positive class, so trees are shaped for that one.
    float sign_;
};

/// Each tree is shaped to tell a random half of the classes from the rest, and its leaves then adjust every class.
/// Monotone features appear only in trees that are shaped for the positive class and adjust it alone.
class SoftmaxObjective : public Objective {
public:
    SoftmaxObjective(const Outcomes& outcomes, std::span<const float> start, const Monotone& monotone,
                     const SmallTreeOptions& options)
        : outcomes_(outcomes.values), weights_(outcomes.weights), width_(start.size()), monotone_(monotone),
          options_(options), chosen_(width_) {
        std::vector<float> first(width_);
        std::ranges::transform(start, first.begin(), [](float value) { return std::exp(value); });
        shares_.reserve(outcomes_.size() * width_);
        for (std::size_t place = 0; place < outcomes_.size(); ++place)
            shares_.insert(shares_.end(), first.begin(), first.end());
    }

    bool pull(PlaceSpan places, Random& random, std::span<coded::Moment> pulls) override {
        positiveOnly_ = monotone_.any() && !positiveOnly_;
        for (std::size_t label = 0, wanted = width_ / 2; label < width_; ++label) {
            const bool chosen =
                positiveOnly_ ? std::cmp_equal(label, monotone_.positive) : random.below(width_ - label) < wanted;
            chosen_[label] = chosen ? 1 : 0;
            wanted -= chosen ? 1 : 0;
        }
        for (const std::uint32_t place : places) {
            const double share = std::min(1.0F, dot(sharesOf(place), chosen_.data()));
            pulls[place] = coded::Moment{share * (1 - share), chosen_[labelOf(place)] - share} * weights_[place];
        }
        return positiveOnly_;
    }

    void add(SmallTree& tree, PlaceSpan places, std::span<const coded::Code> leaves) override {
        std::vector<float> values(tree.values.size() * width_);
        if (positiveOnly_) {
            for (std::size_t leaf = 0; leaf < tree.values.size(); ++leaf)
                values[leaf * width_ + monotone_.positive] = tree.values[leaf];
        } else {
            setNewtonSteps(values, places, leaves);
        }
        tree.values = values;
        for (float& value : values)
            value = std::exp(value);
        constexpr float leastShare = 1e-12F;
        for (std::size_t place = 0; place < leaves.size(); ++place) {
            float* const shares = &shares_[place * width_];
            const float* const factors = &values[leaves[place] * width_];
            const float scale = 1 / dot(shares, factors);
            for (std::size_t label = 0; label < width_; ++label)
                shares[label] = shares[label] * factors[label] * scale + leastShare;
        }
    }

    double loss(PlaceSpan places) const override {
        double sum = 0;
        for (const std::uint32_t place : places)
            sum -= weights_[place] * std::log(double{sharesOf(place)[labelOf(place)]});
        return sum;
    }

private:
    const float* sharesOf(std::size_t place) const { return &shares_[place * width_]; }
    std::size_t labelOf(std::size_t place) const { return static_cast<std::size_t>(outcomes_[place]); }

    /// In lanes, which fix the order of the sum and still let it use vector instructions.
    float dot(const float* first, const float* second) const {
        std::array<float, 8> lanes{};
        std::size_t label = 0;
        for (; label + lanes.size() <= width_; label += lanes.size())
            for (std::size_t lane = 0; lane < lanes.size(); ++lane)
                lanes[lane] += first[label + lane] * second[label + lane];
        float sum = std::accumulate(lanes.begin(), lanes.end(), 0.0F);
        for (; label < width_; ++label)
            sum += first[label] * second[label];
        return sum;
    }

    void setNewtonSteps(std::vector<float>& values, PlaceSpan places, std::span<const coded::Code> leaves) const {
        std::vector<double> gradients(values.size());
        std::vector<double> curvatures(values.size());
        for (const std::uint32_t place : places) {
            const std::size_t first = leaves[place] * width_;
            const float* const shares = sharesOf(place);
            const double weight = weights_[place];
            for (std::size_t label = 0; label < width_; ++label) {
                gradients[first + label] -= weight * shares[label];
                curvatures[first + label] += weight * shares[label] * (1 - shares[label]);
            }
            gradients[first + labelOf(place)] += weight;
        }
        // A rare class has next to no curvature, and its full step would overshoot.
        constexpr double longestStep = 1;
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = static_cast<float>(std::clamp(
                options_.rate * gradients[index] / (curvatures[index] + options_.ridge), -longestStep, longestStep));
    }

    std::span<const double> outcomes_;
    std::span<const double> weights_;
    std::size_t width_;
    const Monotone& monotone_;
    SmallTreeOptions options_;
    /// Each row's probability of each class.
    std::vector<float> shares_;
    /// 1 for the classes that the present tree tells from the rest.
    std::vector<float> chosen_;
    bool positiveOnly_ = false;
};

} // namespace

std::unique_ptr<Objective> makeObjective(const Ensemble& ensemble, const Outcomes& outcomes, const Monotone& monotone,
                                         const SmallTreeOptions& options) {
    if (ensemble.classCount == 0)
        return std::make_unique<RegressionObjective>(outcomes);
    if (ensemble.classCount <= 2)
        return std::make_unique<LogisticObjective>(outcomes, ensemble.start[0], monotone);
    return std::make_unique<SoftmaxObjective>(outcomes, ensemble.start, monotone, options);
}

} // namespace coppice::boosting
