#include "core/base/random.h"
#include "core/metrics/band.h"
#include "core/metrics/cutoff.h"
#include "core/metrics/figures.h"
#include "core/metrics/verdict.h"
#include "tests/support/suites.h"

#include <numeric>

namespace coppice::test {

class MetricsTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    static Values randomLabels(Random& random, std::size_t rows) {
        Values labels = {0, 0, 1, 1};
        for (const double share = random.uniform(); labels.size() < rows;)
            labels.push_back(random.uniform() < share ? 1 : 0);
        return labels;
    }
    static Values noisyScores(Random& random, const Values& labels, double coarseness) {
        Values scores;
        for (const double label : labels)
            scores.push_back(std::round((label + random.normal()) / coarseness));
        return scores;
    }
    static Figures figuresOf(const Ranking& ranking) {
        Figures figures;
        measureCurve(ranking, perfectRanking(ranking.rows(), ranking.gain()), true, figures);
        return figures;
    }
    /// For each row, the share of its pairs with the other class that are in the right order.
    static Values pairShares(const Values& scores, const Values& labels) {
        Values shares;
        for (std::size_t row = 0; row < scores.size(); ++row) {
            double right = 0;
            double pairs = 0;
            for (std::size_t other = 0; other < scores.size(); ++other) {
                if (labels[other] == labels[row])
                    continue;
                pairs += 1;
                right += scores[row] == scores[other]
                             ? 0.5
                             : static_cast<double>((scores[row] > scores[other]) == (labels[row] > 0));
            }
            shares.push_back(right / pairs);
        }
        return shares;
    }
    /// The mean of the shares, and its variance by DeLong.
    static std::pair<double, double> deLong(const Values& shares, const Values& labels) {
        const double positives = std::accumulate(labels.begin(), labels.end(), 0.0);
        const double mean = std::inner_product(shares.begin(), shares.end(), labels.begin(), 0.0) / positives;
        double variance = 0;
        for (std::size_t row = 0; row < shares.size(); ++row) {
            const double size = labels[row] > 0 ? positives : static_cast<double>(labels.size()) - positives;
            variance += std::pow(shares[row] - mean, 2) / (size * (size - 1));
        }
        return {mean, variance};
    }

private Q_SLOTS:
    void figuresMatchPairCounting() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const Values labels = randomLabels(random, 30 + random.below(150));
            const Values first = noisyScores(random, labels, seed % 2 == 0 ? 1 : 1e-6);
            const Values second = noisyScores(random, labels, 0.3);
            const Ranking ranking = Ranking::fromRows(first, labels);
            const Figures figures = figuresOf(ranking);
            Values shares = pairShares(first, labels);
            const auto [auc, variance] = deLong(shares, labels);
            VERIFY_NEAR(figures.accuracyRatio, 2 * auc - 1, 1e-12);
            VERIFY_NEAR(figures.accuracyRatio, (ranking.area() - 0.5) / (0.5 - ranking.gain() / ranking.rows() / 2),
                        1e-12);
            VERIFY_NEAR(figures.aucError, std::sqrt(variance), 1e-12);
            QVERIFY(-1 <= figures.intervalLow && figures.intervalLow <= figures.accuracyRatio);
            QVERIFY(figures.accuracyRatio <= figures.intervalHigh && figures.intervalHigh <= 1);

            std::ranges::transform(shares, pairShares(second, labels), shares.begin(), std::minus());
            const auto [difference, spread] = deLong(shares, labels);
            const double pValue = pairedDeLong(placements(ranking, first, labels),
                                               placements(Ranking::fromRows(second, labels), second, labels), labels);
            VERIFY_NEAR(pValue, std::erfc(std::abs(difference) / std::sqrt(2 * spread)), 1e-9);
        }
    }

    void curvesAreMonotoneBelowPerfectAndIgnoreRowOrder() {
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Values labels = randomLabels(random, 5 + random.below(6000));
            Values scores = noisyScores(random, labels, seed % 2 == 0 ? 0.5 : 1e-6);
            const Ranking ranking = Ranking::fromRows(scores, labels);
            const std::vector<CurvePoint> curve = ranking.thinned(2000);
            QVERIFY(curve.size() <= 2000 && curve.front() == CurvePoint(0, 0) && curve.back() == CurvePoint(1, 1));
            QVERIFY(std::ranges::is_sorted(curve, {}, &CurvePoint::x) &&
                    std::ranges::is_sorted(curve, {}, &CurvePoint::y));
            const Ranking perfect = perfectRanking(ranking.rows(), ranking.gain());
            QVERIFY(std::ranges::all_of(
                curve, [&](CurvePoint point) { return point.y <= perfect.capturedAt(point.x) + 1e-12; }));
            std::ranges::reverse(scores);
            std::ranges::reverse(labels);
            QVERIFY(Ranking::fromRows(scores, labels).thinned(2000) == curve);
        }
    }

    void aConstantScoreIsTheDiagonal() {
        const Ranking ranking = Ranking::fromRows(Values(5, 3), Values{1, 1, 0, 0, 0});
        QCOMPARE(ranking.segmentCount(), 1);
        QCOMPARE(figuresOf(ranking).accuracyRatio, 0);
        QCOMPARE(figuresOf(ranking).ks, 0);
    }

    void verdictsChangeAtEachTenth() {
        QStringList verdicts;
        for (const double reading : {0.599, 0.6, 0.1 * 7, 0.8, 0.899, 0.9})
            verdicts << verdictKey(verdictOf({.rows = 100, .capturedAtHalf = reading, .perfectAtHalf = 1}));
        QCOMPARE(verdicts.join(','), "very poor,poor,good,very good,very good,excellent");
    }

    void theVerdictAllowsForWhatAPerfectModelReaches() {
        const Ranking majority = Ranking::fromGroups({{2, 500, 495}, {1, 500, 305}});
        QCOMPARE(figuresOf(majority).perfectAtHalf, 0.625);
        VERIFY_NEAR(scaledReading(figuresOf(majority)), 0.975, 1e-12);
        Figures few{.rows = 49, .capturedAtHalf = 1, .perfectAtHalf = 1};
        QCOMPARE(verdictOf(few), Verdict::Excellent);
        few.wereLearnedFrom = true;
        QCOMPARE(verdictText(few), "too few to judge");
    }

    void theIntervalCovers_data() {
        QTest::addColumn<int>("positives");
        QTest::addColumn<double>("lead");
        QTest::addColumn<double>("spreadOfWeights");
        QTest::newRow("few positives") << 12 << 1.5 << 0.0;
        QTest::newRow("a strong model") << 50 << 3.4 << 0.0;
        QTest::newRow("a weak model") << 100 << 0.5 << 0.0;
        QTest::newRow("weights") << 40 << 2.0 << 1.0;
    }
    void theIntervalCovers() {
        QFETCH(int, positives);
        QFETCH(double, lead);
        QFETCH(double, spreadOfWeights);
        Random random(positives);
        const double truth = std::erf(lead / 2);
        int covered = 0;
        for (int draw = 0; draw < 1000; ++draw) {
            Values scores;
            Values labels;
            Values weights;
            for (int row = 0; row < 200; ++row) {
                labels.push_back(row < positives ? 1 : 0);
                scores.push_back(lead * labels.back() + random.normal());
                weights.push_back(std::exp(spreadOfWeights * random.normal()));
            }
            const Figures figures = figuresOf(Ranking::fromRows(scores, labels, weights));
            covered += static_cast<int>(figures.intervalLow <= truth && truth <= figures.intervalHigh);
        }
        QVERIFY2(covered >= 930 && covered <= 990, qPrintable(QString::number(covered)));
    }

    void aPerfectSampleIsStillUncertain() {
        const Figures figures = figuresOf(perfectRanking(40, 10));
        VERIFY_NEAR(figures.intervalLow, std::pow(0.05, 0.1), 1e-12);
        QCOMPARE(figures.intervalHigh, 1);
    }

    void aPeakOfNoiseEarnsNothingOnFreshRows() {
        double peaks = 0;
        double fresh = 0;
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            Values scores;
            Values labels;
            for (int row = 0; row < 200; ++row) {
                scores.push_back(random.uniform());
                labels.push_back(random.below(2));
            }
            const Ranking ranking = Ranking::fromRows(scores, labels);
            const Stakes even{2, 1};
            const Cutoff peak = cutoffAt(ranking, mostProfitableShare(ranking, even));
            peaks += even.profit(peak.rows, peak.gain);
            fresh += profitOnFreshRows(ranking, even, true);
        }
        QVERIFY(peaks > 500 && std::abs(fresh) < 0.3 * peaks);
        VERIFY_NEAR(profitOnFreshRows(perfectRanking(1000, 100), {10, 1}, true), 900, 1e-9);
    }

    void anEmptyBandCountsAsHalfARow() {
        VERIFY_NEAR(stabilityTerm({0.02, 5000}, {0, 100}), 0.015 * std::log(4), 1e-15);
        QCOMPARE(stabilityTerm({0.0002, 5000}, {0, 100}), 0);
        QCOMPARE(stabilityTerm({0, 5000}, {0, 100}), 0);
    }

    void readsACutoffAndItsProfit() {
        const Ranking ranking = Ranking::fromGroups({{0.1, 60, 3}, {0.9, 10, 8}, {0.5, 30, 9}});
        const Cutoff edge = cutoffAt(ranking, 0.4);
        QCOMPARE(std::tuple(edge.gain, edge.falsePositives, edge.falseNegatives, edge.trueNegatives, edge.threshold,
                            edge.splitsTie),
                 std::tuple(17.0, 23.0, 3.0, 57.0, 0.5, false));
        QVERIFY(cutoffAt(ranking, 0.2).splitsTie);
        QCOMPARE(cutoffAt(ranking, 0.2).gain, 11);
        QCOMPARE(shortThreshold(Ranking::fromGroups({{2.0 / 3, 1, 1}, {0.1, 1, 0}}), 0.5), 0.6666);
        QCOMPARE(decilesOf(ranking)[0].lift, 4);
        QCOMPARE(mostProfitableShare(ranking, {10, 2}), 0.4);
        QCOMPARE(mostProfitableShare(ranking, {10, 9}), 0);
    }

    void stabilityIsZeroOnlyWithoutAShift() {
        const Ranking before = Ranking::fromGroups({{2, 50, 0}, {1, 50, 0}});
        QCOMPARE(stabilityIndex(before, before), 0);
        QCOMPARE(stabilityIndex(before, Ranking::fromGroups({{3, 20, 0}, {0, 80, 0}})),
                 -0.3 * std::log(0.4) + 0.3 * std::log(1.6));
    }

    void theBandIsAsWideAsResamplingRows() {
        Random random(3);
        const Values labels = randomLabels(random, 1500);
        const Values scores = noisyScores(random, labels, 1e-6);
        Values readings;
        for (int draw = 0; draw < 400; ++draw) {
            std::vector<ScoreGroup> groups;
            while (groups.size() < scores.size()) {
                const std::uint32_t row = random.below(scores.size());
                groups.push_back({scores[row], 1, labels[row]});
            }
            readings.push_back(Ranking::fromGroups(groups).capturedAt(0.3));
        }
        std::ranges::sort(readings);
        const double width = readings[389] - readings[10];
        const Band band = bootstrapBand(Ranking::fromRows(scores, labels), 0);
        VERIFY_NEAR(band.lower[60].y, readings[10], 0.15 * width);
        VERIFY_NEAR(band.upper[60].y, readings[389], 0.15 * width);
    }
};

const Register<MetricsTest> metricsTest(__FILE__);

} // namespace coppice::test

#include "metrics_test.moc"
