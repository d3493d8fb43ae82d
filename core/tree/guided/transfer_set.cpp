#include "core/tree/guided/transfer_set.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/base/text.h"
#include "core/tree/boosting/boost.h"
#include "core/tree/coded/screening.h"
#include "core/tree/weights.h"

#include <numeric>

namespace coppice::guided {
namespace {

/// Adds copies of the rows in which each cell is, one time in four, taken from another row.
void fillUp(coded::CodedRows& rows, std::size_t wanted, std::uint64_t seed) {
    const std::size_t real = rows.count;
    if (real >= wanted)
        return;
    parallelFor(std::ssize(rows.columns), [&](std::int64_t feature) {
        Buffer<coded::Code>& codes = rows.columns[feature];
        if (codes.empty())
            return;
        Random random(~seed, feature);
        codes.resize(wanted);
        for (std::size_t place = real; place < wanted; ++place)
            codes[place] = codes[random.below(4) == 0 ? random.below(real) : place % real];
    });
    rows.count = wanted;
}

/// The answer that each class adds to. The commonest have one each, and the rest are dealt among them.
std::vector<int> answerSlots(const Target& target, std::span<const Row> rows) {
    std::vector<int> counts(target.classCount());
    for (const Row row : rows)
        ++counts[target.labels[row]];
    std::vector<int> order(counts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int label) { return counts[label]; });
    std::vector<int> slots(counts.size());
    for (int rank = 0; rank < std::ssize(order); ++rank)
        slots[order[rank]] = rank % mostAnswers;
    return slots;
}

template <class Projection>
std::pair<double, double> meanAndVariance(std::span<const double> values, Projection projection) {
    const auto count = static_cast<double>(values.size());
    double mean = 0;
    for (const double value : values)
        mean += projection(value) / count;
    double variance = 0;
    for (const double value : values)
        variance += (projection(value) - mean) * (projection(value) - mean) / count;
    return {mean, variance};
}

double noiseOf(const boosting::Boosted& teacher, const TransferSet& transfer) {
    if (teacher.ensemble.classCount == 0)
        return teacher.ensemble.spread * teacher.ensemble.spread * std::max(teacher.unexplained, 1e-3);
    coded::Moment total;
    for (std::size_t place = 0; place < transfer.real.size(); ++place)
        total +=
            coded::Moment{1, transfer.answers[place] * (1 - transfer.answers[place])} * transfer.real[place].weight;
    return std::max(total.sum / total.weight, 1e-9);
}

/// Where there is little noise, the outcomes place a threshold more exactly than the teacher does. A real row's
/// correction counts for its synthetic copies too.
void blendInOutcomes(TransferSet& transfer) {
    const double copies = static_cast<double>(transfer.rows.count) / static_cast<double>(transfer.real.size());
    const double trust = std::pow(1 - transfer.unexplained, 4);
    for (std::size_t place = 0; place < transfer.real.size(); ++place)
        transfer.answers[place] +=
            trust * copies * (transfer.scale(transfer.real[place].outcome) - transfer.answers[place]);
}

/// Those that the teacher found most use for. On a large table its finding is firm, so those of no use are left out.
std::vector<int> searchedFeatures(const std::vector<double>& importance, const coded::CodedRows& rows) {
    constexpr std::size_t most = 24, fewest = 8, manyRows = 50'000;
    constexpr double leastShare = 0.002;
    std::vector<double> merits = importance;
    for (std::size_t feature = 0; feature < merits.size(); ++feature)
        merits[feature] += rows.columns[feature].empty() ? 0 : 1;
    const std::size_t useful = std::ranges::count_if(importance, [](double share) { return share >= leastShare; });
    return coded::bestPositions(merits, rows.count < manyRows ? most : std::clamp(useful, fewest, most));
}

} // namespace

AnswerScale::AnswerScale(std::span<const double> scores, double noiseVariance, bool forRanking) {
    std::vector<Keyed> sorted;
    sorted.reserve(scores.size());
    for (const double score : scores)
        sorted.push_back({score, 0});
    sortByValue(sorted);
    for (std::size_t knot = 0; knot < knotCount; ++knot)
        knots_[knot] = sorted[knot * (sorted.size() - 1) / (knotCount - 1)].value;
    for (std::size_t knot = 1; knot < knotCount; ++knot) {
        const double gap = knots_[knot] - knots_[knot - 1];
        const double rise = forRanking ? std::sqrt(gap) : gap;
        answers_[knot] = answers_[knot - 1] + rise;
        slopes_[knot - 1] = gap > 0 ? rise / gap : 0;
    }
    // The answers are centred, and vary as much as the scores do.
    const auto [mean, variance] = meanAndVariance(scores, std::cref(*this));
    const double factor =
        variance > 0 ? std::sqrt(meanAndVariance(scores, std::identity()).second / variance / noiseVariance) : 0;
    for (std::size_t knot = 0; knot < knotCount; ++knot) {
        answers_[knot] = (answers_[knot] - mean) * factor;
        slopes_[knot] *= factor;
    }
}

double AnswerScale::operator()(double score) const {
    std::size_t knot = 0;
    for (std::size_t step = knotCount / 2; step > 0; step /= 2)
        knot += step * static_cast<std::size_t>(knots_[knot + step] < score);
    return answers_[knot] + slopes_[knot] * std::max(0.0, score - knots_[knot]);
}

TransferSet makeTransferSet(const Features& features, const Target& target, std::span<const Row> rows,
                            const Monotone& monotone, std::uint64_t seed, Progress& progress) {
    constexpr std::size_t filledRows = 15'000;
    constexpr std::size_t mostCopies = 200;
    boosting::Boosted teacher =
        boosting::boost(features, target, rows, monotone, boosting::Purpose::Teacher, seed, progress);
    TransferSet transfer;
    transfer.scales = teacher.ensemble.scales;
    transfer.rows = std::move(teacher.coded);
    transfer.unexplained = teacher.unexplained;
    transfer.features = searchedFeatures(teacher.ensemble.importance, transfer.rows);
    const int positive = scoredClass(monotone);
    const std::vector<double> evidence = evidenceWeights(target, teacher.rows);
    for (const Row row : teacher.rows)
        transfer.real.push_back({target.gain(row, positive), target.weight(row), evidence[transfer.real.size()]});
    transfer.hasTwoClasses = target.classCount() == 2;

    fillUp(transfer.rows, std::min(filledRows, mostCopies * transfer.rows.count), seed);
    const std::vector<int> slots = target.classCount() > 2 ? answerSlots(target, teacher.rows) : std::vector<int>();
    transfer.width = std::clamp(static_cast<int>(slots.size()), 1, mostAnswers);
    transfer.answers.resize(transfer.rows.count * transfer.width);
    progress.begin(tr("Scoring the rows to learn from"), static_cast<std::int64_t>(transfer.rows.count));
    teacher.ensemble.predict(transfer.rows, progress, [&](std::size_t place, std::span<const double> outputs) {
        if (slots.empty())
            transfer.answers[place] = outputs[target.isRegression() ? 0 : positive];
        for (std::size_t label = 0; label < slots.size(); ++label)
            transfer.answers[place * transfer.width + slots[label]] += outputs[label];
    });
    if (slots.empty()) {
        transfer.scale = AnswerScale(transfer.answers, noiseOf(teacher, transfer), transfer.hasTwoClasses);
        std::ranges::transform(transfer.answers, transfer.answers.begin(), std::cref(transfer.scale));
        blendInOutcomes(transfer);
    }
    return transfer;
}

} // namespace coppice::guided
