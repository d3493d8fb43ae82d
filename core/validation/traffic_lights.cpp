#include "core/validation/traffic_lights.h"

#include "core/metrics/chance.h"
#include "core/validation/findings.h"

#include <algorithm>

namespace coppice {
namespace {

/// A gap is only as bad as it is both large and beyond chance.
Light milderOf(Light first, Light second) {
    return std::ranges::max(first, second, {}, mildness);
}

/// A p-value that is unknown leaves the size of the gap to decide.
Light lightOfChance(double pValue, double tests, const Limits& limits) {
    return std::isnan(pValue) ? Light::Red : lightFor(limits, &Limits::pValue, std::min(1.0, pValue * tests));
}

} // namespace

int mildness(Light light) {
    return lights().indexOf(light);
}

bool isAlert(Light light) {
    return light == Light::Red || light == Light::Amber;
}

bool hasTooFew(const Figures& figures, const Limits& limits) {
    return figures.rows < limits.leastRows || figures.positives < limits.leastPositives ||
           figures.rows - figures.positives < limits.leastPositives;
}

Light lightOfFall(const Figures& earlier, const Figures& present, const Limits& limits) {
    if (hasTooFew(present, limits))
        return Light::TooFew;
    const double fall = earlier.accuracyRatio - present.accuracyRatio;
    if (std::isnan(fall))
        return Light::Unjudged;
    const double chance = normalTail(fall / 2 / std::hypot(earlier.aucError, present.aucError));
    return milderOf(lightFor(limits, &Limits::ratioFall, fall), lightOfChance(chance, 1, limits));
}

Light lightOf(const Calibration& calibration, const Grade& grade, const Limits& limits) {
    if (std::isnan(grade.predicted))
        return Light::Unjudged;
    if (grade.rows < limits.leastRows)
        return Light::TooFew;
    const double gap = grade.observed - grade.predicted;
    if (gap == 0)
        return Light::Green;
    const auto tests = static_cast<double>(calibration.grades.size() + 1);
    const Light size = lightFor(limits, &Limits::gap, std::abs(gap / grade.predicted));
    if (!calibration.isTested)
        return milderOf(size, lightOfChance(2 * normalTail(std::abs(gap) / grade.error), tests, limits));
    if (gap > 0)
        return milderOf(size, lightOfChance(grade.jeffreysP, tests, limits));
    // A prediction that is too high errs on the safe side, so it takes stronger evidence, and is never red.
    return lightOfChance(grade.tooHighP, tests, limits) == Light::Red ? milderOf(size, Light::Amber) : Light::Green;
}

Light lightOf(const Review& review, const RankedGroup& group, const Limits& limits) {
    const Figures& figures = group.figures;
    if (hasTooFew(figures, limits))
        return Light::TooFew;
    const double fall = review.figures.accuracyRatio - figures.accuracyRatio;
    // Without a standard error, as in regression, chance cannot be ruled out.
    if (std::isnan(fall) || std::isnan(figures.aucError))
        return Light::Unjudged;
    const auto tests = static_cast<double>(review.groups->groups.size());
    return milderOf(lightFor(limits, &Limits::ratioFall, fall),
                    lightOfChance(normalTail(fall / 2 / figures.aucError), tests, limits));
}

Light lightOf(const Review& review, const Shift& shift, const Limits& limits) {
    if (review.rows < limits.leastRows)
        return Light::TooFew;
    const Light light = lightFor(limits, &Limits::psi, shift.psi);
    return isAlert(light) && shift.psi <= shift.byChance ? Light::TooFew : light;
}

} // namespace coppice
