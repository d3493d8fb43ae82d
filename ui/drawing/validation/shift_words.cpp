#include "ui/drawing/validation/shift_words.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/validation/estimates.h"

namespace coppice {

bool hasNewTables(const Analysis& analysis) {
    return !analysis.newTables.empty();
}

QString noNewTablesText() {
    return tr("There is no new table to set against the training rows. Add one in the Validate tab.");
}

QString baselineName(const Analysis& analysis, bool isHoldout) {
    const SamplePtr training = analysis.sample(Role::Training);
    return sampleName(analysis, training && !isHoldout ? *training : analysis.judgedSample());
}

QString psiTip(const QString& name, const Shift& shift, const Ruling& ruling) {
    return name + '\n' + tr("PSI %1").arg(fixedText(shift.psi)) + lightLine(ruling);
}

QString psiLimitsText(const Limits& limits) {
    return tr("Amber is above %1 and red above %2, unless chance explains it.")
        .arg(numberText(limits.psi.amber), numberText(limits.psi.red));
}

} // namespace coppice
