#include "core/sources/delimited/better_readings.h"

#include "core/base/language.h"
#include "core/data/column_names.h"
#include "core/data/dates.h"
#include "core/data/shown_values.h"
#include "core/data/summary.h"

#include <QDate>

namespace coppice {
namespace {

/// How else to build a column, and the correction that it would be.
struct BetterReading {
    ColumnCensus census;
    Convention convention;
    Correction correction;
};

/// A column of categories holds numbers and bounds if it holds nothing else, and they are no grades such as 1+ and 1.
bool holdsOnlyNumbersAndBounds(const RawColumn& raw, int bounds) {
    constexpr int fewBounds = 3;
    constexpr int manyNumbers = 10;
    int numbers = 0;
    for (int index = 0; index < raw.texts.size(); ++index) {
        const std::string_view cell = raw.texts[index];
        const NumberReadings number = readNumber(withoutBound(cell));
        if ((!number.any() && !isMissingMarker(cell) && !isInfinity(cell)) || number.zeroPadded || number.tooLong)
            return false;
        numbers += number.any() && withoutBound(cell) == cell ? 1 : 0;
    }
    return numbers > manyNumbers || (numbers > bounds && bounds < fewBounds);
}

std::optional<BetterReading> withBounds(const QString& name, const RawColumn& raw, const ColumnCensus& census,
                                        const Convention& convention) {
    constexpr int mostShown = 5;
    std::vector<int> bounds;
    for (int index = 0; index < raw.texts.size(); ++index)
        if (withoutBound(raw.texts[index]) != raw.texts[index] || isInfinity(raw.texts[index]))
            bounds.push_back(index);
    const bool converts = census.type == ColumnType::Category && !convention.typeIsFixed;
    if (bounds.empty() || (converts ? !holdsOnlyNumbersAndBounds(raw, static_cast<int>(bounds.size()))
                                    : census.type != ColumnType::Number))
        return std::nullopt;
    BetterReading better{census, convention, {boundsKind, name, {}}};
    if (converts) {
        better.census = takeCensus(name, raw, ColumnType::Number);
        if (const Votes& votes = better.census.decimal; !convention.decimalNamed && votes.first != votes.second)
            better.convention.decimal = votes.first > votes.second ? '.' : ',';
    }
    better.convention.readsBounds = true;
    const std::vector<std::int64_t> counts = countTexts(raw);
    QStringList shown;
    std::int64_t rows = 0;
    for (const int index : bounds) {
        rows += counts[index];
        if (shown.size() == mostShown)
            continue;
        shown << quoted(raw.texts.text(index));
        better.correction.evidence << tr("%1 stands in %2.").arg(shown.back(), rowsText(counts[index]));
    }
    const bool allInfinite = std::ranges::all_of(bounds, [&](int index) { return isInfinity(raw.texts[index]); });
    better.correction.text = (allInfinite ? tr("In %1, %2 ranks beyond all other values (%3).")
                                          : tr("In %1, a bound such as %2 counts as its number (%3)."))
                                 .arg(quoted(name), shown.front(), rowsText(rows));
    return better;
}

std::optional<BetterReading> withThousands(const QString& name, const ColumnCensus& census,
                                           const Convention& convention) {
    if (!convention.pointsAreThousands)
        return std::nullopt;
    const QString& example = census.decimal.example;
    BetterReading better{census,
                         convention,
                         {thousandsKind,
                          name,
                          tr("In %1, the point parts thousands, so %2 is read as %3.")
                              .arg(quoted(name), example, QString(example).remove('.')),
                          {tr("The file has semicolons, and each point stands before exactly three digits.")}}};
    better.convention.decimal = ',';
    better.convention.guessed = false;
    better.convention.readsBounds = true;
    return better;
}

std::optional<BetterReading> withPastYears(const QString& name, const RawColumn& raw, const ColumnCensus& census,
                                           const Convention& convention, bool wasReadSo) {
    if (census.type != ColumnType::Date || convention.firstYear)
        return std::nullopt;
    constexpr double century = 36'525 * secondsPerDay;
    double latest = -HUGE_VAL;
    double earliest = HUGE_VAL;
    double latestPast = -HUGE_VAL;
    double earliestFuture = HUGE_VAL;
    QString example;
    for (int index = 0; index < raw.texts.size(); ++index) {
        const DateReadings date = readDate(raw.texts[index]);
        const std::optional<double> value = date.twoDigitYear ? date.with(convention.dateOrder) : std::nullopt;
        if (!value)
            continue;
        earliest = std::min(earliest, *value);
        latest = std::max(latest, *value);
        if (!isInTheFuture(*value))
            latestPast = std::max(latestPast, *value);
        else if (*value < std::exchange(earliestFuture, std::min(earliestFuture, *value)))
            example = raw.texts.text(index);
    }
    // Dates that lie on both sides of the turn from 2068 to 1969 close up when those in the future move back.
    const bool closeUp = latestPast > -HUGE_VAL && latestPast - (earliestFuture - century) < 0.9 * (latest - earliest);
    if (example.isEmpty() || !(wasReadSo || closeUp || isNamedLikeABirthDate(name)))
        return std::nullopt;
    BetterReading better{census,
                         convention,
                         {birthYearsKind,
                          name,
                          tr("In %1, a two-digit year never lies in the future, so %2 is in the last century.")
                              .arg(quoted(name), example),
                          {tr("As usually read, its dates would run until %1.").arg(localDate(dateText(latest)))}}};
    better.convention.endsToday = true;
    return better;
}

/// 1, 2 or 5 times a power of ten.
double roundNumberAbove(double value) {
    if (value < 0)
        return 0;
    const double power = value > 0 ? std::pow(10.0, std::floor(std::log10(value))) : 1;
    for (const double factor : {1, 2, 5, 10})
        if (factor * power > value && std::isfinite(factor * power))
            return roundToDigits(factor * power, 1);
    return std::numeric_limits<double>::max();
}

/// Models need finite numbers, so infinity becomes one beyond all others, or the known column's furthest.
void replaceInfinities(Column& column, const Column* known, Correction& correction) {
    for (const double sign : {1.0, -1.0}) {
        if (std::ranges::find(column.numbers, sign * HUGE_VAL) == column.numbers.end())
            continue;
        double furthest = -std::numeric_limits<double>::max();
        for (const double value : (known ? *known : column).numbers)
            furthest = std::isfinite(value) ? std::max(furthest, sign * value) : furthest;
        const double standIn = sign * (known ? furthest : roundNumberAbove(furthest)) + 0.0;
        std::ranges::replace(column.numbers, sign * HUGE_VAL, standIn);
        correction.evidence << tr("Infinity is shown as %1.").arg(shownValue(column, standIn));
    }
}

const Correction* correctionOf(KnownColumn known, const char* kind) {
    if (!known.column)
        return nullptr;
    const Corrections& all = known.table->corrections;
    const auto found = std::ranges::find_if(
        all, [&](const Correction& each) { return each.kind == kind && each.column == known.column->name; });
    return found == all.end() ? nullptr : &*found;
}

/// A table that was taken as it is may have read bounds as missing, and must then go on doing so.
bool isReadLike(KnownColumn known, const Correction& correction) {
    if (!known.column)
        return false;
    if (const Correction* const own = correctionOf(known, correction.kind.toLatin1().constData()))
        return own->isOn;
    return known.table->isCorrected || (correction.kind == boundsKind && summarise(*known.column, 1).missing == 0);
}

} // namespace

bool showsThousands(const RawColumn& column) {
    constexpr std::size_t threeDigits = 3;
    bool hasBareNumber = false;
    for (int index = 0; index < column.texts.size(); ++index) {
        const std::string_view cell = column.texts[index];
        const auto digits = static_cast<std::size_t>(std::ranges::count_if(cell, isDigit));
        if (cell.find('.') != std::string_view::npos || !readNumber(cell).any())
            continue;
        if (digits > threeDigits)
            return false;
        hasBareNumber |= digits > 1;
    }
    return hasBareNumber;
}

BuiltColumn buildCorrectableColumn(const QString& name, RawColumn raw, const ColumnCensus& census,
                                   const Convention& convention, const MissingCells& missing, KnownColumn known) {
    const Correction* const years = correctionOf(known, birthYearsKind);
    std::optional<BetterReading> better = withThousands(name, census, convention);
    if (!better)
        better = census.type == ColumnType::Date ? withPastYears(name, raw, census, convention, years && years->isOn)
                                                 : withBounds(name, raw, census, convention);
    if (!better)
        return buildColumn(name, std::move(raw), census, convention, missing);
    BuiltColumn plain = buildColumn(name, raw, census, convention, missing);
    BuiltColumn improved = buildColumn(name, std::move(raw), better->census, better->convention, missing);
    Correction& correction = better->correction;
    replaceInfinities(*improved.column, known.column, correction);
    for (const QString& note : plain.notes.texts)
        if (!improved.notes.texts.contains(note))
            correction.notesIfOff << note;
    for (const QString& note : improved.notes.texts)
        if (!plain.notes.texts.contains(note))
            correction.evidence << note;
    correction.isOn = isReadLike(known, correction);
    correction.otherColumn = (correction.isOn ? plain : improved).column;
    BuiltColumn& chosen = correction.isOn ? improved : plain;
    chosen.correction = std::move(correction);
    return std::move(chosen);
}

} // namespace coppice
