#include "core/sources/delimited/column_builder.h"

#include "core/data/dates.h"
#include "core/data/matching.h"
#include "core/data/percentages.h"
#include "core/data/reshaping.h"
#include "core/sources/delimited/column_notes.h"

#include <QDate>

namespace coppice {
namespace {

/// Turns a column's cells into numbers or dates, and keeps account of those that don't turn.
class ValueConverter {
public:
    ValueConverter(const ColumnCensus& census, const Convention& convention, BuiltColumn& built)
        : census_(census), convention_(convention), built_(built) {}

    double convert(std::string_view cell, std::int64_t rows) {
        if (isMissingMarker(cell)) {
            built_.markers << quoted(fromUtf8(cell));
            built_.markedCells += rows;
            return missingNumber;
        }
        const std::optional<double> value =
            isInfinity(cell) ? (cell.starts_with('-') ? -HUGE_VAL : HUGE_VAL) : valueOf(cell, rows);
        if (value && (std::isfinite(*value) || convention_.readsBounds))
            return *value;
        (value ? infinite_ : stray_).add(cell, rows);
        return missingNumber;
    }

    Percent percent() const {
        if (census_.type != ColumnType::Number)
            return Percent::None;
        return convention_.holdsFractions ? Percent::Fraction : percent_ ? Percent::Points : Percent::None;
    }

    void addNotes() const {
        const QString name = quoted(built_.column->name);
        const auto note = [&](const Examples& cells, const QString& text) {
            if (cells.rows > 0)
                built_.notes.add(text.arg(name, cellsText(cells.rows), listText(cells.texts)));
        };
        note(stray_,
             census_.type == ColumnType::Date   ? tr("%1 holds dates, so other text was read as missing in %2: %3.")
             : census_.type == ColumnType::Time ? tr("%1 holds times, so other text was read as missing in %2: %3.")
                                                : tr("%1 holds numbers, so other text was read as missing in %2: %3."));
        note(infinite_, tr("%1 has infinite values, which were read as missing in %2: %3."));
        note(otherMark_,
             tr("%1 mixes decimal points and commas. The rarer mark was read as a decimal mark too, in %2: %3."));
        if (percent_ && bare_ && !convention_.holdsFractions)
            built_.notes.add(tr("%1 has a per cent sign in some cells only. 12.5% was read as 12.5.").arg(name));
        if (centuryAssumed_)
            noteCentury(built_.column->name, futureDate_, built_.notes);
        if (convention_.guessed)
            census_.type == ColumnType::Date ? noteDateOrder(name) : noteDecimalMark(name);
    }

private:
    struct Examples {
        QStringList texts;
        std::int64_t rows = 0;
        void add(std::string_view cell, std::int64_t count) {
            constexpr int most = 5;
            if (texts.size() < most)
                texts << quoted(fromUtf8(cell));
            rows += count;
        }
    };

    void noteDateOrder(const QString& name) const {
        if (convention_.dateOrder == DateOrder::DayFirst)
            built_.notes.add(
                tr("%1 has dates like %2, which were read day first. If the month is first, set the date order.")
                    .arg(name, census_.dateOrder.example),
                tr("Read month first"), optionsWith(&Dialect::dateOrder, DateOrder::MonthFirst));
        else
            built_.notes.add(
                tr("%1 has dates like %2, which were read month first. If the day is first, set the date order.")
                    .arg(name, census_.dateOrder.example),
                tr("Read day first"), optionsWith(&Dialect::dateOrder, DateOrder::DayFirst));
    }

    void noteDecimalMark(const QString& name) const {
        const NumberReadings example = readNumber(census_.decimal.example.toStdString());
        const char other = convention_.decimal == '.' ? ',' : '.';
        built_.notes.add(
            tr("%1 has numbers like %2, which was read as %3. If that is wrong, set the decimal mark.")
                .arg(name, census_.decimal.example, exactText(example.with(convention_.decimal).value_or(0))),
            tr("Read it as %1").arg(exactText(example.with(other).value_or(0))), optionsWith(&Dialect::decimal, other));
    }

    std::optional<double> valueOf(std::string_view cell, std::int64_t rows) {
        if (census_.type == ColumnType::Time)
            return convention_.typeNamed ? readKnownTime(cell) : readTime(cell);
        return census_.type == ColumnType::Date ? dateOf(cell) : numberOf(cell, rows);
    }

    std::optional<double> dateOf(std::string_view cell) {
        const int firstYear = convention_.firstYear.value_or(usualFirstYear);
        const DateReadings date = convention_.typeNamed ? readKnownDate(cell, firstYear) : readDate(cell, firstYear);
        const std::optional<double> value = date.with(convention_.dateOrder);
        built_.countsDays |= value && convention_.typeNamed && readNumber(cell).withPoint.value_or(HUGE_VAL) < 1e5;
        built_.column->hadZones |= date.hasZone;
        if (value && date.twoDigitYear && convention_.endsToday)
            return isInTheFuture(*value) ? readDate(cell, firstYear - 100).with(convention_.dateOrder) : value;
        if (value && date.twoDigitYear && !convention_.firstYear) {
            centuryAssumed_ = true;
            if (*value >= latest_) {
                latest_ = *value;
                futureDate_ = fromUtf8(cell);
            }
        }
        return value;
    }

    std::optional<double> numberOf(std::string_view cell, std::int64_t rows) {
        if (convention_.readsBounds)
            cell = withoutBound(cell);
        if (const std::string_view bare = convention_.typeNamed ? withoutUnit(cell) : cell; bare.size() < cell.size()) {
            constexpr int mostUnits = 20;
            if (const QString unit = quoted(cleanText(cell.substr(bare.size())));
                built_.droppedUnits.size() < mostUnits && !built_.droppedUnits.contains(unit))
                built_.droppedUnits << unit;
            cell = bare;
        }
        if (const std::optional<bool> truth = convention_.holdsFlags ? truthOf(cell) : std::nullopt)
            return *truth ? 1.0 : 0.0;
        const NumberReadings number = readNumber(cell);
        if (const std::optional<double> points = number.with(convention_.decimal);
            points && number.percent && convention_.holdsFractions)
            return withPointMoved(*points, -2);
        if (number.dash && census_.currency)
            return 0.0;
        if (number.any())
            (number.percent ? percent_ : bare_) = true;
        if (number.with(convention_.decimal) || !number.any() || convention_.decimalNamed)
            return number.with(convention_.decimal);
        otherMark_.add(cell, rows);
        return number.withPoint ? number.withPoint : number.withComma;
    }

    const ColumnCensus& census_;
    const Convention& convention_;
    BuiltColumn& built_;
    Examples stray_, infinite_, otherMark_;
    bool percent_ = false;
    bool bare_ = false;
    bool centuryAssumed_ = false;
    QString futureDate_;
    /// The latest date with a two-digit year, if that is after this year.
    double latest_ =
        static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(QDate::currentDate().year() + 1, 1, 1))) * secondsPerDay;
};

} // namespace

BuiltColumn buildColumn(const QString& name, RawColumn raw, const ColumnCensus& census, const Convention& convention,
                        const MissingCells& missing) {
    BuiltColumn built;
    built.column = std::make_shared<Column>();
    Column& column = *built.column;
    column.name = name;
    column.type = census.type;
    built.notes = census.notes;
    built.flagged = census.flagged;
    if (column.isCategory()) {
        column.codes = std::move(raw.codes);
        column.categories = std::move(raw.texts);
        column.aliases = std::move(raw.aliases);
        noteCategories(built);
        return built;
    }

    ValueConverter converter(census, convention, built);
    if (raw.form == RawColumn::Form::Plain) {
        built.wasPlain = raw.decimal == '.';
        column.numbers = std::move(raw.numbers);
        for (const auto& [marker, rows] : raw.markers)
            converter.convert(marker, rows);
    } else {
        const std::vector<std::int64_t> counts = countTexts(raw);
        std::vector<double> values(counts.size());
        for (int index = 0; index < raw.texts.size(); ++index)
            values[index] = converter.convert(raw.texts[index], counts[index]);
        column.numbers.resize(raw.codes.size());
        std::ranges::transform(raw.codes, column.numbers.begin(),
                               [&](int code) { return code < 0 ? missingNumber : values[code]; });
        column.unread = unreadCells(raw.codes, raw.texts, values);
    }
    column.percent = converter.percent();
    if (column.type == ColumnType::Number && missing.hasNumbers())
        std::ranges::replace_if(
            column.numbers, [&](double value) { return missing.containsNumber(value); }, missingNumber);
    converter.addNotes();
    return built;
}

} // namespace coppice
