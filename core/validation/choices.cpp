#include "core/validation/choices.h"

#include "core/base/text.h"

#include <cmath>

namespace coppice {

const Keys<Period>& periods() {
    static const Keys<Period> keys = {{Period::Month, "month", QT_TR_NOOP("Month")},
                                      {Period::Quarter, "quarter", QT_TR_NOOP("Quarter")},
                                      {Period::Year, "year", QT_TR_NOOP("Year")}};
    return keys;
}

const Keys<Light>& lights() {
    static const Keys<Light> keys = {{Light::Red, "red", QT_TR_NOOP("Red")},
                                     {Light::Amber, "amber", QT_TR_NOOP("Amber")},
                                     {Light::TooFew, "too_few", QT_TR_NOOP("Too few")},
                                     {Light::Unjudged, "note", QT_TR_NOOP("Note")},
                                     {Light::Green, "green", QT_TR_NOOP("Green")}};
    return keys;
}

Light LimitKind::judge(const Limits& limits, double value) const {
    if (std::isnan(value))
        return Light::Unjudged;
    const auto passes = [&](double limit) { return higherIsWorse ? value > limit : value < limit; };
    const AlertLimit& limit = limits.*member;
    return passes(limit.red) ? Light::Red : passes(limit.amber) ? Light::Amber : Light::Green;
}

bool LimitKind::accepts(const AlertLimit& limit) const {
    const auto inRange = [&](double value) { return value >= 0 && value <= most; };
    return inRange(limit.amber) && inRange(limit.red) &&
           (higherIsWorse ? limit.red >= limit.amber : limit.red <= limit.amber);
}

const std::vector<LimitKind>& limitKinds() {
    static const std::vector<LimitKind> kinds = {
        {"accuracy_ratio", QT_TR_NOOP("Accuracy ratio"),
         QT_TR_NOOP("How well the model ranks a sample or a group, from 0 for guessing to 1."), &Limits::ratio, false,
         1, QT_TR_NOOP("accuracy ratio")},
        {"ratio_fall", QT_TR_NOOP("Its fall in new data"),
         QT_TR_NOOP("How far new data lies below the holdout, or a group below its sample. It counts only if chance "
                    "does not explain it."),
         &Limits::ratioFall, true, 2, QT_TR_NOOP("fall")},
        {"gap", QT_TR_NOOP("Gap from prediction"),
         QT_TR_NOOP("How far a rate or mean lies from the predicted one, as a share of that. It counts only if chance "
                    "does not explain it. A rate below its prediction is on the safe side: at most amber, and only at "
                    "the red p-value."),
         &Limits::gap, true, 10, QT_TR_NOOP("relative gap")},
        {"p_value", QT_TR_NOOP("p-value"),
         QT_TR_NOOP("How often chance alone would give such a gap, multiplied by the number of grades or groups that "
                    "are tested."),
         &Limits::pValue, false, 1, QT_TR_NOOP("p")},
        {"psi", QT_TR_NOOP("Stability index (PSI)"),
         QT_TR_NOOP("How far a score or a feature has shifted in a new table."), &Limits::psi, true, 10,
         QT_TR_NOOP("PSI")},
        {"concentration", QT_TR_NOOP("Concentration"),
         QT_TR_NOOP("From 0, when all grades are of one size, to 1, when one grade holds every row."),
         &Limits::concentration, true, 1, QT_TR_NOOP("concentration")}};
    return kinds;
}

} // namespace coppice
