#pragma once

#include "core/corrections/screening.h"
#include "core/data/table.h"

namespace coppice {

/// All that the program knows about one kind of correction.
struct CorrectionKind {
    enum class Effect : std::uint8_t {
        Table,    ///< changes values or leaves rows out, whatever the target
        Samples,  ///< changes which rows train and which judge
        SetAside, ///< keeps a column out of the features
        Leak,     ///< the same, for a column that gives the outcome away
        Question, ///< changes nothing until it is answered
    };

    const char* key;
    /// Two or three words, as beside a feature. Not yet translated.
    const char* title;
    Effect effect;
    /// At most one of these finds it. Without any, the reader does, or the step that it changes.
    std::optional<Correction> (*inColumn)(const Column&) = nullptr;
    Corrections (*amongFeatures)(const Screening&) = nullptr;

    bool setsAside() const { return effect == Effect::SetAside || effect == Effect::Leak; }
};

/// Of kinds that set a column aside or ask about it, the first that applies speaks for it.
const std::vector<CorrectionKind>& correctionKinds();
/// Null for an unknown key.
const CorrectionKind* findCorrectionKind(const QString& key);
const CorrectionKind& kindOf(const Correction& correction);
/// KIND or KIND=COLUMN, as it was typed. Throws a usage error that lists the kinds.
QString parseCorrectionKey(const QString& word);

inline bool isQuestion(const Correction& correction) {
    return kindOf(correction).effect == CorrectionKind::Effect::Question;
}

constexpr auto totalsKind = "totals";
constexpr auto noOutcomeKind = "no_outcome";
constexpr auto repeatedIdentifierKind = "repeated_identifier";
constexpr auto copiedRowsKind = "copied_rows";
constexpr auto ownDateKind = "own_date";
constexpr auto manyCategoriesKind = "many_categories";
constexpr auto possibleLeakKind = "possible_leak";
constexpr auto dateOriginKind = "date_origin";

} // namespace coppice
