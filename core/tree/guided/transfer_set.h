#pragma once

#include "core/tree/coded/coding.h"
#include "core/tree/monotone.h"
#include "core/tree/target.h"

#include <array>

namespace coppice::guided {

/// With more classes than this, the rarer ones share answers.
constexpr int mostAnswers = 28;

/// Turns a score into an answer, in units in which the noise of one real row has a variance of about 1.
class AnswerScale {
public:
    AnswerScale() = default;
    /// `forRanking` stretches the scale where scores are crowded, by the root of their density. An error in the answer
    /// then costs about what it would cost the accuracy ratio.
    AnswerScale(std::span<const double> scores, double noiseVariance, bool forRanking);

    double operator()(double score) const;

private:
    static constexpr std::size_t knotCount = 32;

    /// Evenly spaced quantiles of the scores, and their answers, between which the scale is straight.
    std::array<double, knotCount> knots_{};
    std::array<double, knotCount> answers_{};
    std::array<double, knotCount> slopes_{};
};

/// What a guided tree learns from: real rows, then synthetic ones, each with the teacher's answers.
struct TransferSet {
    /// One for each feature.
    std::vector<coded::Scale> scales;
    /// Those that the teacher found most use for.
    std::vector<int> features;
    coded::CodedRows rows;
    struct RealRow {
        /// Whether it is of the scored class, or its target.
        double outcome = 0;
        /// Its sampling weight, and that weight on the scale on which it counts as evidence.
        double weight = 1;
        double evidence = 1;
    };
    /// Synthetic row i is a copy of real row i modulo their number.
    std::vector<RealRow> real;
    bool hasTwoClasses = false;
    /// Answers per row: 1, on `scale`, or with more than two classes their probabilities.
    int width = 1;
    std::vector<double> answers;
    AnswerScale scale;
    /// The share of the loss that the teacher leaves on rows that it did not learn from.
    double unexplained = 1;
};

/// The class whose score the search follows. Only monotone features make it matter which.
inline int scoredClass(const Monotone& monotone) {
    return monotone.any() ? monotone.positive : 0;
}

/// Trains the teacher on `rows`, and has it answer them and the synthetic rows that fill a small table up.
TransferSet makeTransferSet(const Features& features, const Target& target, std::span<const Row> rows,
                            const Monotone& monotone, std::uint64_t seed, Progress& progress);

} // namespace coppice::guided
