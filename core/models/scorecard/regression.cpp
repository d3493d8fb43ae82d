#include "core/models/scorecard/regression.h"

#include "core/base/parallel.h"

#include <Eigen/Cholesky>

namespace coppice {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Sums over rows, at some coefficients. The model's inputs come first, then its constant, and then any candidates.
struct Slopes {
    VectorXd gradient;
    /// Of everything with the model's inputs and constant, and of each with itself.
    MatrixXd curvature;
    VectorXd ownCurvature;
};

Slopes slopesAt(const VectorXd& coefficients, const EvidenceColumns& inputs, const EvidenceColumns& candidates,
                const Outcomes& outcomes, Progress& progress) {
    constexpr std::int64_t blockRows = 256;
    constexpr std::int64_t mostParts = 64;
    const Index fitted = coefficients.size();
    const Index size = fitted + std::ssize(candidates);
    const Slopes none{VectorXd::Zero(size), MatrixXd::Zero(size, fitted), VectorXd::Zero(size)};
    const std::int64_t rows = std::ssize(outcomes.rows);
    const std::int64_t partSize = std::max<std::int64_t>(4096, rows / mostParts + 1);
    std::vector<Slopes> parts((rows + partSize - 1) / partSize, none);
    parallelRanges(rows, partSize, [&](std::int64_t begin, std::int64_t end) {
        Slopes& own = parts[begin / partSize];
        MatrixXd block;
        VectorXd odds, errors, variances;
        for (std::int64_t first = begin; first < end; first += blockRows) {
            progress.check();
            const Index count = std::min(blockRows, end - first);
            block.resize(count, size);
            block.col(fitted - 1).setOnes();
            for (Index place = 0; place + 1 < size; ++place) {
                const bool isInput = place < std::ssize(inputs);
                const EvidenceColumn& column = *(isInput ? inputs[place] : candidates[place - std::ssize(inputs)]);
                for (Index row = 0; row < count; ++row)
                    block(row, isInput ? place : place + 1) = column.at(first + row);
            }
            odds = (block.leftCols(fitted) * coefficients).array().exp();
            errors.resize(count);
            variances.resize(count);
            for (Index row = 0; row < count; ++row) {
                const BinTally seen = outcomes.at(first + row);
                const double risk = 1 / (1 + odds[row]);
                errors[row] = outcomes.rowsPerWeight * (seen.weight * risk - seen.bad);
                variances[row] = outcomes.rowsPerWeight * seen.weight * risk * (1 - risk);
            }
            own.gradient.noalias() += block.transpose() * errors;
            own.curvature.noalias() += block.transpose() * (variances.asDiagonal() * block.leftCols(fitted));
            for (Index place = fitted; place < size; ++place)
                own.ownCurvature[place] += block.col(place).cwiseAbs2().dot(variances);
        }
    });
    Slopes all = none;
    for (const Slopes& part : parts) {
        all.gradient += part.gradient;
        all.curvature += part.curvature;
        all.ownCurvature += part.ownCurvature;
    }
    return all;
}

/// A ridge, which keeps a small table's coefficients modest. The constant stays finite even in rows of one class.
VectorXd penaltiesFor(Index size) {
    constexpr double ridge = 5;
    VectorXd penalties = VectorXd::Constant(size, ridge);
    penalties[size - 1] = 1e-3;
    return penalties;
}

/// By Newton's method, with steps that are cut short while they are long enough to overshoot.
void converge(VectorXd& coefficients, const EvidenceColumns& inputs, const Outcomes& outcomes, Progress& progress) {
    constexpr int mostSteps = 50;
    constexpr double longestStep = 1;
    // The error after a step is about the square of its length.
    constexpr double lastStep = 2e-3;
    const VectorXd penalties = penaltiesFor(coefficients.size());
    for (int count = 0; count < mostSteps; ++count) {
        Slopes slopes = slopesAt(coefficients, inputs, {}, outcomes, progress);
        slopes.curvature.diagonal() += penalties;
        const VectorXd step = slopes.curvature.llt().solve(slopes.gradient - penalties.cwiseProduct(coefficients));
        const double length = step.cwiseAbs().maxCoeff();
        coefficients += step * (longestStep / std::max(length, longestStep));
        if (length < lastStep)
            break;
    }
}

} // namespace

EvidenceColumn::EvidenceColumn(const Binning& binning, const BinnedColumns& columns, std::span<const Row> rows)
    : bins(rows.size()), evidence(binning.evidence) {
    evidence.push_back(0); // of unknown values
    for (std::size_t index = 0; index < rows.size(); ++index)
        bins[index] = static_cast<std::uint8_t>(binning.binOf(columns, rows[index]));
}

LogisticFit fitWithRightSigns(const EvidenceColumns& inputs, const Outcomes& outcomes, Progress& progress) {
    EvidenceColumns kept = inputs;
    std::vector<double> values(inputs.size(), std::min(0.5, 4.0 / static_cast<double>(inputs.size() + 1)));
    values.push_back(std::log((outcomes.total.good() + 0.5) / (outcomes.total.bad + 0.5)));
    while (true) {
        VectorXd coefficients = Eigen::Map<VectorXd>(values.data(), std::ssize(values));
        converge(coefficients, kept, outcomes, progress);
        values.assign(coefficients.begin(), coefficients.end());
        const auto lowest = std::min_element(values.begin(), values.end() - 1);
        if (kept.empty() || *lowest >= 0)
            break;
        kept.erase(kept.begin() + (lowest - values.begin()));
        values.erase(lowest);
    }
    LogisticFit fit{values.back(), std::vector<double>(inputs.size())};
    for (std::size_t place = 0; place < kept.size(); ++place)
        fit.coefficients[std::ranges::find(inputs, kept[place]) - inputs.begin()] = values[place];
    return fit;
}

std::vector<double> scoreTests(const EvidenceColumns& candidates, const EvidenceColumns& inputs, const LogisticFit& fit,
                               const Outcomes& outcomes, Progress& progress) {
    const Index fitted = std::ssize(inputs) + 1;
    VectorXd coefficients(fitted);
    std::ranges::copy(fit.coefficients, coefficients.begin());
    coefficients[fitted - 1] = fit.constant;
    const Slopes slopes = slopesAt(coefficients, inputs, candidates, outcomes, progress);
    MatrixXd curvature = slopes.curvature.topRows(fitted);
    curvature.diagonal().array() += 1e-3;
    const Eigen::LLT<MatrixXd> solver(curvature);
    std::vector<double> statistics;
    for (Index place = fitted; place < slopes.gradient.size(); ++place) {
        // Only the part of a candidate that the inputs do not already give counts, so the ridge lends it nothing.
        const VectorXd shared = solver.solve(slopes.curvature.row(place).transpose());
        const double slope = slopes.gradient[place] - shared.dot(slopes.gradient.head(fitted));
        const double variance = slopes.ownCurvature[place] - shared.dot(slopes.curvature.row(place).transpose());
        statistics.push_back(variance > 1e-2 ? slope * std::abs(slope) / variance : 0);
    }
    return statistics;
}

double correlation(const EvidenceColumn& first, const EvidenceColumn& second) {
    std::array<double, 2> sums{}, squares{};
    double products = 0;
    for (std::size_t index = 0; index < first.bins.size(); ++index) {
        const std::array values = {first.at(index), second.at(index)};
        for (const int side : {0, 1}) {
            sums[side] += values[side];
            squares[side] += values[side] * values[side];
        }
        products += values[0] * values[1];
    }
    const auto rows = static_cast<double>(first.bins.size());
    const double spreads = (squares[0] - sums[0] * sums[0] / rows) * (squares[1] - sums[1] * sums[1] / rows);
    return spreads > 1e-12 ? (products - sums[0] * sums[1] / rows) / std::sqrt(spreads) : 0;
}

} // namespace coppice
