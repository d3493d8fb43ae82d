#include "core/metrics/verdict.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace coppice {

double scaledReading(const Figures& figures) {
    return 0.5 + 0.5 * (figures.capturedAtHalf - 0.5) / (figures.perfectAtHalf - 0.5);
}

Verdict verdictOf(const Figures& figures) {
    // A model can learn so few rows by heart.
    constexpr double fewestLearnedRows = 50;
    const double reading = scaledReading(figures) + 1e-12; // so that exactly 70% is not read as just under
    if (!std::isfinite(reading) || figures.rows < (figures.wereLearnedFrom ? fewestLearnedRows : fewestJudgedRows) ||
        figures.positives < fewestJudgedOfClass || figures.rows - figures.positives < fewestJudgedOfClass)
        return Verdict::None;
    const auto passed = std::ranges::count_if(std::array{0.6, 0.7, 0.8, 0.9}, [=](double at) { return reading >= at; });
    return static_cast<Verdict>(1 + passed);
}

const char* verdictKey(Verdict verdict) {
    static constexpr std::array<const char*, 6> keys = {nullptr,
                                                        QT_TR_NOOP("very poor"),
                                                        QT_TR_NOOP("poor"),
                                                        QT_TR_NOOP("good"),
                                                        QT_TR_NOOP("very good"),
                                                        QT_TR_NOOP("excellent")};
    return keys[static_cast<std::size_t>(verdict)];
}

QString verdictText(const Figures& figures) {
    if (std::isnan(figures.capturedAtHalf))
        return fixedText(undefined);
    const char* key = verdictKey(verdictOf(figures));
    return key ? tr(key) : tr("too few to judge");
}

QString verdictCaution(const Figures& figures) {
    if (figures.wereLearnedFrom)
        return tr("Expect less on other rows.");
    return verdictOf(figures) == Verdict::Excellent ? tr("A feature may be giving it away.") : QString();
}

QString verdictRule() {
    return tr("A rule of thumb for the curve's height at half the rows: under 60% is very poor, under 70% poor, under "
              "80% good, under 90% very good, and the rest excellent. Where a perfect model reaches less than 100%, "
              "these limits are lowered to match.");
}

} // namespace coppice
