#include "core/formats/sql/sql_words.h"

#include "core/data/dates.h"
#include "core/formats/sql/sql_dates.h"

namespace coppice {
namespace {

constexpr double microsecond = 1e-6;

bool isMoment(ValueType type) {
    return type == ValueType::Date || type == ValueType::Time;
}

QString shortMomentText(ValueType type, double seconds) {
    return type == ValueType::Date ? dateText(seconds) : timeText(seconds);
}

/// Down to the seconds.
QString fullMomentText(ValueType type, double seconds) {
    const QString text = shortMomentText(type, seconds);
    return text + (text.count(':') == 0 ? " 00:00:00" : text.count(':') == 1 ? ":00" : "");
}

} // namespace

QString SqlWords::tableName(const QString& name) const {
    QStringList parts = name.split('.');
    for (QString& part : parts)
        part = identifier(part);
    return parts.join('.');
}

bool SqlWords::mayBeText(ValueType type) const {
    return isMoment(type) && !grammar_->castsConstants && (type != ValueType::Date || !inSeconds_);
}

QString SqlWords::limit(ValueType type, double value) const {
    if (!isMoment(type))
        return number(value);
    if (mayBeText(type))
        return string(fullMomentText(type, value));
    if (type == ValueType::Date && inSeconds_)
        return number(value) + " /* " + fullMomentText(type, value) + " */";
    // These dialects' times end before 24:00.
    return parsed(
        string(fullMomentText(type, type == ValueType::Time ? std::min(value, secondsPerDay - microsecond) : value)),
        type);
}

QString SqlWords::constant(ValueType type, double value) const {
    const QString text = limit(type, value);
    return mayBeText(type) ? parsed(text, type) : text.startsWith('-') ? '(' + text + ')' : text;
}

QString SqlWords::isIn(const QString& value, ValueType type, const std::vector<Constant>& constants,
                       bool negated) const {
    QStringList items;
    for (const Constant& each : constants) {
        if (mayBeText(type))
            items << string(shortMomentText(type, each.number));
        items << (type == ValueType::Text ? string(each.text) : limit(type, each.number));
    }
    items.removeDuplicates();
    if (items.isEmpty())
        return value + (negated ? " = " : " <> ") + value;
    return (type == ValueType::Text ? exactText(value) : value) + (negated ? " NOT IN (" : " IN (") + items.join(", ") +
           ')';
}

QString SqlWords::isBefore(const QString& value, ValueType type, double constant, bool negated) const {
    if (!mayBeText(type))
        return value + (negated ? " >= " : " < ") + limit(type, constant);
    // Beside a column of days, engines drop the constant's time, which only > and <= can bear.
    if (type == ValueType::Date && std::fmod(constant, secondsPerDay) != 0)
        return value + (negated ? " > " : " <= ") + limit(type, constant - microsecond);
    return value + (negated ? " >= " : " < ") + string(shortMomentText(type, constant));
}

QString SqlWords::read(const QString& column, const Column& like) const {
    if (like.type != ColumnType::Date)
        return like.hasLabels() ? QString(grammar_->textColumn).arg(column) : column;
    if (!like.hadZones)
        return inSeconds_ ? parsed(asText(column), ValueType::Date) : QString(grammar_->dateColumn).arg(column);
    if (grammar_->inUtc)
        return grammar_->inUtc(column);
    return '(' + sql_dates::seconds(asText(column)) + " - " + sql_dates::zoneSeconds(asText(column)) + ')';
}

QString SqlWords::exactText(const QString& text) const {
    return QString(grammar_->exactText).arg(text);
}

QString SqlWords::asDouble(const QString& value) const {
    return QString(grammar_->asDouble).arg(value);
}

QString SqlWords::asText(const QString& value) const {
    return QString(grammar_->asText).arg(value);
}

QString SqlWords::parsed(const QString& text, ValueType type) const {
    if (type == ValueType::Date)
        return inSeconds_ ? sql_dates::seconds(text) : QString(grammar_->asDate).arg(text);
    return type == ValueType::Time ? QString(grammar_->asTime).arg(text) : asDouble(text);
}

bool SqlWords::parses(const QString& text, ValueType type, double value) const {
    if (!isMoment(type)) {
        bool isNumber = false;
        return text.toDouble(&isNumber) == value && isNumber;
    }
    const QString full = fullMomentText(type, value);
    if (mayBeText(type))
        return full.startsWith(text) && text.size() >= std::min<qsizetype>(shortMomentText(type, value).size(), 7);
    return text == full || (type == ValueType::Date && text == dateText(value));
}

QString SqlWords::ln(const QString& value) const {
    return QString(grammar_->ln).arg(value);
}

QString SqlWords::year(const QString& date) const {
    if (grammar_->year)
        return QString(grammar_->year).arg(date);
    return inSeconds_ ? sql_dates::yearOfSeconds(date) : sql_dates::digits(asText(date), 1, 4);
}

QString SqlWords::month(const QString& date) const {
    if (grammar_->month)
        return QString(grammar_->month).arg(date);
    return inSeconds_ ? sql_dates::monthOfSeconds(date) : sql_dates::digits(asText(date), 6, 2);
}

QString SqlWords::hour(const QString& value, ValueType type) const {
    if (type == ValueType::Time && mayBeText(type))
        return sql_dates::digits(asText(value), 1, 2);
    if (grammar_->hour)
        return QString(grammar_->hour).arg(value);
    return inSeconds_ ? sql_dates::hourOfSeconds(value) : sql_dates::digits(asText(value) + " || ' 00'", 12, 2);
}

QString SqlWords::daysBetween(const QString& from, const QString& to) const {
    if (grammar_->daysBetween)
        return QString(grammar_->daysBetween).arg(from, to);
    const auto days = [this](const QString& date) {
        return inSeconds_ ? sql_dates::daysOfSeconds(date) : sql_dates::days(asText(date));
    };
    return '(' + days(to) + " - " + days(from) + ')';
}

} // namespace coppice
