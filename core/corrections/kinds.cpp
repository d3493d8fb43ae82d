#include "core/corrections/kinds.h"

#include "core/corrections/features/finders.h"
#include "core/corrections/values/finders.h"

namespace coppice {

const std::vector<CorrectionKind>& correctionKinds() {
    using enum CorrectionKind::Effect;
    static const std::vector<CorrectionKind> kinds = {
        {"part_of_target", QT_TR_NOOP("part of the target"), Leak, nullptr, findPartsOfTarget},
        {"after_outcome", QT_TR_NOOP("known afterwards"), Leak, nullptr, findValuesAfterOutcome},
        {"restates_outcome", QT_TR_NOOP("restates the target"), Leak, nullptr, findRestatements},
        {ownDateKind, QT_TR_NOOP("the row's date"), SetAside, nullptr, findOwnDates},
        {"copy", QT_TR_NOOP("a copy"), SetAside, nullptr, findCopiedColumns},
        {possibleLeakKind, QT_TR_NOOP("known in time?"), Question, nullptr, findPossibleLeaks},
        {manyCategoriesKind, QT_TR_NOOP("many categories"), SetAside, nullptr, findManyCategories},
        {dateOriginKind, QT_TR_NOOP("a date?"), Question},
        {repeatedIdentifierKind, QT_TR_NOOP("identifier"), Samples},
        {copiedRowsKind, QT_TR_NOOP("copied rows"), Samples},
        {noOutcomeKind, QT_TR_NOOP("no outcome"), Samples},
        {totalsKind, QT_TR_NOOP("totals"), Table},
        {"spellings", QT_TR_NOOP("spellings"), Table, findSpellings},
        {"number_codes", QT_TR_NOOP("codes"), Table, findNumberCodes},
        {missingCodesKind, QT_TR_NOOP("codes for missing"), Table, findMissingCodes},
        {boundsKind, QT_TR_NOOP("bounds"), Table},
        {thousandsKind, QT_TR_NOOP("thousands"), Table},
        {birthYearsKind, QT_TR_NOOP("two-digit years"), Table},
    };
    return kinds;
}

const CorrectionKind* findCorrectionKind(const QString& key) {
    const auto found =
        std::ranges::find_if(correctionKinds(), [&](const CorrectionKind& kind) { return key == kind.key; });
    return found == correctionKinds().end() ? nullptr : &*found;
}

QString parseCorrectionKey(const QString& word) {
    QStringList keys;
    for (const CorrectionKind& kind : correctionKinds())
        if (kind.effect != CorrectionKind::Effect::Question)
            keys << kind.key;
    const QString kind = word.section('=', 0, 0).toLower();
    if (!keys.contains(kind))
        throw unknownKey(kind, keys);
    return kind + word.mid(kind.size());
}

const CorrectionKind& kindOf(const Correction& correction) {
    const CorrectionKind* const kind = findCorrectionKind(correction.kind);
    if (!kind)
        throw std::logic_error("a correction has no kind");
    return *kind;
}

} // namespace coppice
