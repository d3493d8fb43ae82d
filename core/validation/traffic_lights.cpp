#include "core/validation/traffic_lights.h"

#include "core/metrics/chance.h"

#include <algorithm>

namespace coppice {
namespace {

/// With as many decimals as tell the figure from its limit.
QString textBeside(double value, double limit) {
    constexpr int mostDecimals = 8;
    int decimals = 3;
    while (value != limit && decimals < mostDecimals && fixedText(value, decimals) == fixedText(limit, decimals))
        ++decimals;
    return fixedText(value, decimals);
}

/// A gap is only as bad as it is both large and beyond chance. An unknown p-value leaves its size to decide.
Ruling unlessByChance(const Ruling& size, double pValue, double tests, const Limits& limits) {
    if (!isAlert(size.light) || std::isnan(pValue))
        return size;
    Ruling chance = rulingOn(limits, &Limits::pValue, std::min(1.0, pValue * tests));
    if (chance.light == Light::Green)
        return chance;
    return {std::ranges::max(size.light, chance.light, {}, mildness), tr("%1 and %2").arg(size.rule, chance.rule)};
}

Ruling tooFewRows(double rows, const Limits& limits) {
    return {Light::TooFew, tr("%1 < %2").arg(rowsText(rows), countText(limits.leastRows))};
}

} // namespace

int mildness(Light light) {
    return lights().indexOf(light);
}

bool isAlert(Light light) {
    return light == Light::Red || light == Light::Amber;
}

Ruling worseOf(const Ruling& first, const Ruling& second) {
    return mildness(second.light) < mildness(first.light) ? second : first;
}

Ruling rulingOn(const Limits& limits, AlertLimit Limits::* member, double value) {
    const LimitKind& kind = *std::ranges::find(limitKinds(), member, &LimitKind::member);
    const Light light = kind.judge(limits, value);
    if (light == Light::Unjudged)
        return {};
    const double limit = light == Light::Red ? (limits.*member).red : (limits.*member).amber;
    constexpr double smallestChance = 0.001;
    if (member == &Limits::pValue && value < std::min(smallestChance, limit))
        return {light, tr("%1 < %2").arg(tr(kind.shortTitle), numberText(std::min(smallestChance, limit)))};
    const QChar sign = light == Light::Green ? (kind.higherIsWorse ? u'≤' : u'≥') : kind.higherIsWorse ? u'>' : u'<';
    return {light, tr(kind.shortTitle) + ' ' + textBeside(value, limit) + ' ' + sign + ' ' + numberText(limit, 8)};
}

std::optional<Ruling> tooFewIn(const Figures& figures, const Limits& limits) {
    if (figures.rows < limits.leastRows)
        return tooFewRows(figures.rows, limits);
    if (const double rarer = std::min(figures.positives, figures.rows - figures.positives);
        rarer < limits.leastPositives)
        return Ruling{Light::TooFew, tr("%1 of one class < %2").arg(rowsText(rarer), countText(limits.leastPositives))};
    return std::nullopt;
}

Ruling rulingOnFall(const Figures& earlier, const Figures& present, const Limits& limits) {
    const double fall = earlier.accuracyRatio - present.accuracyRatio;
    const double chance = normalTail(fall / 2 / std::hypot(earlier.aucError, present.aucError));
    return tooFewIn(present, limits)
        .value_or(unlessByChance(rulingOn(limits, &Limits::ratioFall, std::max(fall, 0.0)), chance, 1, limits));
}

Ruling rulingOnFall(const Review& review, const RankedGroup& group, const Limits& limits) {
    const Figures& figures = group.figures;
    if (const std::optional<Ruling> few = tooFewIn(figures, limits))
        return *few;
    const double fall = review.figures.accuracyRatio - figures.accuracyRatio;
    // Without a standard error, as in regression, chance cannot be ruled out.
    if (std::isnan(fall) || std::isnan(figures.aucError))
        return {};
    return unlessByChance(rulingOn(limits, &Limits::ratioFall, std::max(fall, 0.0)),
                          normalTail(fall / 2 / figures.aucError), static_cast<double>(review.groups->groups.size()),
                          limits);
}

Ruling rulingOn(const Calibration& calibration, const Grade& grade, const Limits& limits) {
    if (std::isnan(grade.predicted))
        return {};
    if (grade.rows < limits.leastRows)
        return tooFewRows(grade.rows, limits);
    const double gap = grade.observed - grade.predicted;
    const auto tests = static_cast<double>(calibration.grades.size() + 1);
    const Ruling size = rulingOn(limits, &Limits::gap, gap == 0 ? 0 : std::abs(gap / grade.predicted));
    if (!calibration.isTested)
        return unlessByChance(size, 2 * normalTail(std::abs(gap) / grade.error), tests, limits);
    if (gap >= 0)
        return unlessByChance(size, grade.jeffreysP, tests, limits);
    // A prediction that is too high errs on the safe side, so it takes stronger evidence, and is never red.
    Limits lenient = limits;
    lenient.gap.red = HUGE_VAL;
    lenient.pValue = {limits.pValue.red, 0};
    Ruling ruling =
        unlessByChance(rulingOn(lenient, &Limits::gap, -gap / grade.predicted), grade.tooHighP, tests, lenient);
    if (isAlert(size.light))
        ruling.rule = tr("%1 (safe side)").arg(ruling.rule);
    return ruling;
}

Ruling rulingOn(const Review& review, const RankedGroup& group, const Limits& limits) {
    Ruling fall = rulingOnFall(review, group, limits);
    if (fall.light == Light::TooFew)
        return fall;
    return worseOf(fall, rulingOn(limits, &Limits::ratio, group.figures.accuracyRatio));
}

Ruling rulingOn(const Review& review, const Shift& shift, const Limits& limits) {
    if (review.rows < limits.leastRows)
        return tooFewRows(static_cast<double>(review.rows), limits);
    Ruling ruling = rulingOn(limits, &Limits::psi, shift.psi);
    if (isAlert(ruling.light) && shift.psi <= shift.byChance)
        return {Light::TooFew, tr("%1, but chance could give %2").arg(ruling.rule, fixedText(shift.byChance))};
    return ruling;
}

} // namespace coppice
