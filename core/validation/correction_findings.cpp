#include "core/analysis/study/study_corrections.h"
#include "core/corrections/kinds.h"
#include "core/validation/finder.h"

namespace coppice {

void Finder::findDoubts() {
    for (const Correction& correction : experiment_.corrections)
        if (isQuestion(correction) && correction.isOn)
            add({Light::Amber, tr("an open question is always amber")}, Topic::Review, correction.text,
                correction.column);
        else if (kindOf(correction).effect == CorrectionKind::Effect::Leak && !correction.isOn)
            add({Light::Amber, tr("a leak that is kept is always amber")}, Topic::Review,
                tr("%1 The model learns from it, so every figure may be far better than on new rows.")
                    .arg(correction.text),
                correction.column);
}

} // namespace coppice
