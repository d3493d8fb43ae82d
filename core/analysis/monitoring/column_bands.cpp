#include "core/analysis/monitoring/column_bands.h"

#include "core/base/text.h"
#include "core/data/reshaping.h"
#include "core/metrics/spread.h"
#include "core/tree/column_facts.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// The rest are one band, or chance alone would move the index.
constexpr int mostCategoryBands = 60;

/// Just above a score that is a band by itself, an edge is no score.
bool isOpenEdge(const Ranking& ranking, double edge) {
    return ranking.corners()[ranking.segmentOfScore(edge)].score != edge;
}

QString rangeKey(const Ranking& expected, double lowest, double above, const std::function<QString(double)>& text) {
    const auto below = [](double edge) { return std::nextafter(edge, -HUGE_VAL); };
    const bool hasFloor = lowest > std::numeric_limits<double>::lowest();
    const bool openFloor = hasFloor && isOpenEdge(expected, lowest);
    QString floor = hasFloor ? text(openFloor ? below(lowest) : lowest) : QString();
    if (std::isinf(above))
        return !hasFloor ? QStringLiteral("any") : (openFloor ? "> " : "≥ ") + floor;
    if (below(above) == lowest)
        return floor;
    const QString ceiling = isOpenEdge(expected, above) ? "≤ " + text(below(above)) : "< " + text(above);
    return !hasFloor ? ceiling : (openFloor ? "> " : "") + floor + " to " + ceiling;
}

} // namespace

double WeighedRows::effectiveCount() const {
    if (weights.empty())
        return static_cast<double>(rows.size());
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    return sum * sum / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
}

QStringList rangeKeys(const Ranking& expected, std::span<const double> edges,
                      const std::function<QString(double, int)>& text) {
    // With the fewest digits that tell the edges apart.
    int digits = 4;
    const auto lookAlike = [&](double high, double low) {
        return std::isfinite(low) && std::nextafter(low, HUGE_VAL) != high && text(high, digits) == text(low, digits);
    };
    while (digits < 15 && std::ranges::adjacent_find(edges, lookAlike) != edges.end())
        ++digits;
    const auto word = [&](double value) { return text(value, digits); };
    const bool eachItsOwn = std::ssize(edges) == expected.segmentCount() && edges.size() <= 10;
    QStringList keys;
    for (std::size_t band = 0; band < edges.size(); ++band) {
        const double own = expected.corners()[std::min<int>(band + 1, expected.segmentCount())].score;
        const bool isInner = band > 0 && band + 1 < edges.size();
        // Whole numbers that follow each other have nothing between them.
        const bool isSingle =
            eachItsOwn && isInner && own == edges[band] && own == std::floor(own) && edges[band - 1] == own + 1;
        keys << (isSingle ? word(own) : rangeKey(expected, edges[band], band == 0 ? HUGE_VAL : edges[band - 1], word));
    }
    return keys;
}

ColumnBands::ColumnBands(ColumnPtr column, const WeighedRows& baseline) : column_(std::move(column)) {
    if (column_->hasLabels())
        bandCategories(baseline);
    else
        bandValues(baseline);
}

void ColumnBands::bandCategories(const WeighedRows& baseline) {
    std::vector<double> sizes(column_->categories.size());
    double missing = 0;
    for (std::size_t index = 0; index < baseline.rows.size(); ++index) {
        const int code = column_->codeAt(baseline.rows[index]);
        (code < 0 ? missing : sizes[code]) += baseline.weights.empty() ? 1 : baseline.weights[index];
    }
    const double total = std::accumulate(sizes.begin(), sizes.end(), missing);
    std::vector<int> codes;
    for (int code = 0; code < std::ssize(sizes); ++code)
        if (sizes[code] > 0)
            codes.push_back(code);
    std::ranges::stable_sort(codes, std::greater(), [&](int code) { return sizes[code]; });
    const int own = std::min<int>(codes.size(), mostCategoryBands);
    if (!column_->isCategory()) {
        std::sort(codes.begin(), codes.begin() + own);
    } else if (readsAsSteps(*column_)) {
        codes = naturalOrder(*column_);
        std::erase_if(codes, [&](int code) { return sizes[code] == 0; });
    }
    for (const int code : std::span(codes).first(own))
        bands_.push_back({ShiftBand::Kind::Values, column_->categories.text(code)});
    bands_.push_back({ShiftBand::Kind::Rest, {}});
    bands_.push_back({ShiftBand::Kind::Missing, {}, missing / total});
    bands_.push_back({ShiftBand::Kind::Unseen, {}});
    bandOfCode_.assign(sizes.size(), static_cast<int>(bands_.size()) - 1);
    for (int rank = 0; rank < std::ssize(codes); ++rank)
        bands_[bandOfCode_[codes[rank]] = std::min(rank, own)].expected += sizes[codes[rank]] / total;
}

void ColumnBands::bandValues(const WeighedRows& baseline) {
    Buffer<double> values(baseline.rows.size());
    double total = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = column_->numbers[baseline.rows[index]];
        total += baseline.weights.empty() ? 1 : baseline.weights[index];
    }
    const Ranking spread = spreadOf(values, baseline.weights);
    if (spread.segmentCount() == 0) {
        bands_.push_back({ShiftBand::Kind::Unseen, {}});
    } else {
        const std::vector<double> edges = stabilityEdges(spread);
        const std::vector<double> shares = bandShares(spread, edges);
        const QStringList keys = rangeKeys(spread, edges, [&](double value, int digits) {
            const bool isWhole = value == std::floor(value) && std::abs(value) < 1e15;
            return column_->type == ColumnType::Number && !isWhole ? exactText(roundToDigits(value, digits))
                                                                   : column_->valueText(value);
        });
        for (qsizetype band = keys.size() - 1; band >= 0; --band)
            bands_.push_back({ShiftBand::Kind::Values, keys[band], shares[band] * (spread.rows() / total)});
        edges_.assign(edges.rbegin() + 1, edges.rend());
    }
    bands_.push_back({ShiftBand::Kind::Missing, {}, (total - spread.rows()) / total});
    bands_.push_back({ShiftBand::Kind::Unseen, {}});
}

std::vector<double> ColumnBands::sharesOf(const Column& column, const WeighedRows& rows) const {
    std::vector<double> shares(bands_.size());
    const std::size_t missing = bands_.size() - 2;
    const auto tally = [&](const auto& bandOf) {
        for (std::size_t index = 0; index < rows.rows.size(); ++index)
            shares[bandOf(rows.rows[index])] += rows.weights.empty() ? 1 : rows.weights[index];
    };
    if (column.hasLabels()) {
        tally([&](Row row) -> std::size_t {
            const int code = column.codeAt(row);
            return code >= 0 ? bandOfCode_[code] : missing + static_cast<std::size_t>(code == unseenCode);
        });
    } else {
        tally([&](Row row) {
            const double value = column.numbers[row];
            std::size_t band = 0;
            for (const double edge : edges_) // quicker than a search, whose branches cannot be foreseen
                band += static_cast<std::size_t>(value >= edge);
            return std::isnan(value) ? missing : band;
        });
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share /= total;
    return shares;
}

std::vector<ShiftBand> ColumnBands::against(const Column& other, const WeighedRows& rows) const {
    std::vector<ShiftBand> bands = bands_;
    const std::vector<double> shares = sharesOf(other, rows);
    for (std::size_t band = 0; band < bands.size(); ++band)
        bands[band].actual = shares[band];
    std::erase_if(bands, [](const ShiftBand& band) { return band.expected == 0 && band.actual == 0; });
    return bands;
}

} // namespace coppice
