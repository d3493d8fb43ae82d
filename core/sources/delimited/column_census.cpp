#include "core/sources/delimited/column_census.h"

#include "core/data/dates.h"

#include <algorithm>

namespace coppice {
namespace {

void vote(Votes& votes, std::optional<double> first, std::optional<double> second, std::string_view cell,
          std::int64_t rows) {
    if (!second) {
        votes.first += rows;
    } else if (!first) {
        votes.second += rows;
    } else if (*first != *second) {
        if (votes.open == 0)
            votes.example = fromUtf8(cell);
        votes.open += rows;
    }
}

/// The cells of a text column by kind.
struct Kinds {
    std::int64_t numbers = 0, dates = 0, words = 0, dashes = 0;
    int distinctValues = 0, distinctWords = 0;
    bool fractions = false;
    QString zeroPadded, tooLong, word;
};

/// A few stray words, or one or two words for "unknown" among many different values, leave the type alone.
bool toleratesWords(std::int64_t values, std::int64_t words, const Kinds& kinds) {
    if (words == 0)
        return true;
    if (words <= 2)
        return values >= 4 * words && (kinds.distinctValues > 2 || values >= 20 * words);
    if (kinds.distinctValues <= 10)
        return values >= 200 * words;
    return values >= 20 * words || (kinds.distinctWords <= 2 && kinds.distinctValues > 20 && values >= 2 * words);
}

void settleType(const Kinds& kinds, ColumnCensus& census) {
    census.type = ColumnType::Category;
    const auto explain = [&](const QString& pattern, const QString& example) {
        census.categoryNote = [=](const QString& name) { return pattern.arg(quoted(name), quoted(example)); };
    };
    const std::int64_t words = kinds.words + (census.currency ? 0 : kinds.dashes);
    const bool dates = kinds.dates > kinds.numbers;
    const std::int64_t values = std::max(kinds.dates, kinds.numbers);
    const std::int64_t others = words + std::min(kinds.dates, kinds.numbers);
    if (!toleratesWords(values, others, kinds)) {
        if (values > 2 * others && kinds.distinctValues > 10 && !kinds.word.isEmpty())
            explain(tr("%1 was read as categories, because it has too many cells like %2."), kinds.word);
    } else if (dates && census.dateOrder.first > 0 && census.dateOrder.second > 0) {
        census.categoryNote = [](const QString& name) {
            return tr("%1 was read as categories, because some dates have the day first and some the month.")
                .arg(quoted(name));
        };
    } else if (dates) {
        census.type = ColumnType::Date;
    } else if (!kinds.zeroPadded.isEmpty() && !kinds.fractions) {
        explain(tr("%1 was read as categories, because %2 has a leading zero."), kinds.zeroPadded);
    } else if (!kinds.tooLong.isEmpty() && !kinds.fractions) {
        explain(tr("%1 was read as categories, because %2 has too many digits for a number."), kinds.tooLong);
    } else {
        census.type = ColumnType::Number;
    }
}

void countCell(std::string_view cell, std::int64_t rows, Kinds& kinds, ColumnCensus& census) {
    if (isMissingMarker(cell) || isInfinity(cell))
        return;
    const NumberReadings number = readNumber(cell);
    census.currency |= number.currency;
    if (number.any()) {
        kinds.numbers += rows;
        ++kinds.distinctValues;
        vote(census.decimal, number.withPoint, number.withComma, cell, rows);
        kinds.fractions |= cell.find_first_of(".,") != std::string_view::npos;
        if (number.zeroPadded && kinds.zeroPadded.isEmpty())
            kinds.zeroPadded = fromUtf8(cell);
        if (number.tooLong && kinds.tooLong.isEmpty())
            kinds.tooLong = fromUtf8(cell);
    } else if (number.dash) {
        kinds.dashes += rows;
    } else if (const DateReadings date = readDate(cell); date.any()) {
        kinds.dates += rows;
        ++kinds.distinctValues;
        vote(census.dateOrder, date.dayFirst, date.monthFirst, cell, rows);
        census.monthlyIfDayFirst &= date.firstPart == 1;
        census.monthlyIfMonthFirst &= date.secondPart == 1;
    } else {
        kinds.words += rows;
        if (kinds.distinctWords++ == 0)
            kinds.word = fromUtf8(cell);
    }
}

ColumnCensus plainCensus(const RawColumn& column) {
    ColumnCensus census;
    if (column.evidence.certain) {
        (column.decimal == '.' ? census.decimal.first : census.decimal.second) = 1;
    } else if (column.evidence.seen) {
        census.decimal.open = 1;
        const auto fraction =
            std::ranges::find_if(column.numbers, [](double value) { return value > std::floor(value); });
        const double example = fraction == column.numbers.end() ? 1.0 : *fraction;
        census.decimal.example = QString::number(example, 'f', 3).replace('.', column.decimal);
    }
    return census;
}

} // namespace

std::vector<std::int64_t> countTexts(const RawColumn& column) {
    std::vector<std::int64_t> counts(column.texts.size());
    for (const std::int32_t code : column.codes)
        if (code >= 0)
            ++counts[code];
    return counts;
}

ColumnCensus takeCensus(const RawColumn& column, std::optional<ColumnType> forced) {
    if (column.form == RawColumn::Form::Plain)
        return plainCensus(column);
    ColumnCensus census;
    Kinds kinds;
    const std::vector<std::int64_t> counts =
        forced == ColumnType::Category ? std::vector<std::int64_t>() : countTexts(column);
    for (int index = 0; index < std::ssize(counts); ++index) {
        countCell(column.texts[index], counts[index], kinds, census);
        if (!forced && 3 * kinds.words > std::ssize(column.codes) + 2)
            break; // it is text, whatever the rest holds
    }
    if (forced)
        census.type = *forced;
    else
        settleType(kinds, census);
    if (census.type != ColumnType::Number)
        census.decimal = {};
    if (census.type != ColumnType::Date)
        census.dateOrder = {};
    return census;
}

} // namespace coppice
