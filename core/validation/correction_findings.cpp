#include "core/analysis/study/study_corrections.h"
#include "core/corrections/kinds.h"
#include "core/validation/finder.h"

namespace coppice {

void Finder::findDoubts() {
    for (const Correction& correction : experiment_.corrections) {
        if (isQuestion(correction) && correction.isOn && !review_.table)
            add({Light::Amber, tr("an open question is always amber")}, Topic::Review, correction.text,
                correction.column);
        if (kindOf(correction).effect != CorrectionKind::Effect::Leak || correction.isOn)
            continue;
        // Whatever looks good may be the leak's doing.
        for (Finding& finding : found_)
            if (finding.light == Light::Green && (finding.topic == Topic::Ranking || finding.topic == Topic::Folds)) {
                finding.light = Light::Unjudged;
                finding.rule.clear();
            }
        if (!review_.table)
            add({Light::Red, tr("a feature that gives the outcome away is always red")}, Topic::Review,
                tr("%1 The model learns from it, so every figure may be far better than on new rows.")
                    .arg(correction.text),
                correction.column);
    }
}

} // namespace coppice
