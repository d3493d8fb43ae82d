#include "core/data/reshaping.h"

#include "core/data/dates.h"
#include "core/data/numbers.h"
#include "core/data/summary.h"

#include <QHash>
#include <QRegularExpression>

#include <numeric>

namespace coppice {
namespace {

/// Numbers from a value per category.
Column withValues(const Column& column, ColumnType type, const std::vector<double>& values) {
    Column result{column.name, type, Buffer<double>(column.codes.size()), {}, {}};
    std::ranges::transform(column.codes, result.numbers.begin(),
                           [&](int code) { return code < 0 ? missingNumber : values[code]; });
    result.unread = unreadOfBoth(column.unread, unreadCells(column.codes, column.categories, values));
    return result;
}

/// Sorts as the text does, but with each run of digits by its value.
QString naturalKey(const QString& text) {
    static const QRegularExpression parts("0*([0-9]+)|[^0-9]+");
    QString key;
    for (const QRegularExpressionMatch& part : parts.globalMatch(text.toCaseFolded()))
        key += part.capturedLength(1) == 0
                   ? part.captured()
                   : QStringLiteral("%1").arg(part.capturedLength(1), 7, 10, QChar('0')) + part.captured(1);
    return key;
}

} // namespace

void dropUnusedCategories(Column& column) {
    // Shifted by one, so that missing cells need no branch.
    std::vector<int> codes(column.categories.size() + 1, missingCode);
    for (const int code : column.codes)
        codes[code + 1] = 0;
    codes[0] = missingCode;
    if (std::ranges::count(codes, missingCode) == 1)
        return;
    TextList used;
    for (int code = 0; code < column.categories.size(); ++code) {
        if (codes[code + 1] == missingCode)
            continue;
        codes[code + 1] = used.size();
        used.append(column.categories[code]);
    }
    for (int& code : column.codes)
        code = codes[code + 1];
    column.categories = std::move(used);
}

ColumnPtr withRows(const Column& column, std::span<const Row> rows) {
    auto part = std::make_shared<Column>(Column{column.name, column.type, {}, {}, column.categories});
    part->hadZones = column.hadZones;
    part->percent = column.percent;
    part->aliases = column.aliases;
    part->unread = column.unread ? withRows(*column.unread, rows) : nullptr;
    const auto gather = [&](const auto& from, auto& to) {
        to.resize(rows.size());
        std::ranges::transform(rows, to.begin(), [&](Row row) { return from[row]; });
    };
    if (column.isCategory()) {
        gather(column.codes, part->codes);
        dropUnusedCategories(*part);
    } else {
        gather(column.numbers, part->numbers);
    }
    return part;
}

ColumnPtr unreadCells(const Buffer<std::int32_t>& codes, const TextList& texts, const std::vector<double>& values) {
    Column unread{{}, ColumnType::Category, {}, {}, {}};
    std::vector<int> places(texts.size(), missingCode);
    for (int code = 0; code < texts.size(); ++code) {
        if (!std::isnan(values[code]) || isMissingMarker(texts[code]))
            continue;
        places[code] = unread.categories.size();
        unread.categories.append(texts[code]);
    }
    if (unread.categories.size() == 0)
        return nullptr;
    unread.codes.resize(codes.size());
    std::ranges::transform(codes, unread.codes.begin(), [&](int code) { return code < 0 ? code : places[code]; });
    return std::make_shared<Column>(std::move(unread));
}

ColumnPtr unreadOfBoth(const ColumnPtr& first, const ColumnPtr& second) {
    if (!first || !second || first == second)
        return first ? first : second;
    auto both = std::make_shared<Column>(*first);
    for (int code = 0; code < second->categories.size(); ++code)
        both->categories.append(second->categories[code]);
    const std::vector<int> sorted = both->categories.sortAndMerge();
    for (Row row = 0; row < both->size(); ++row)
        if (!first->isMissing(row) || !second->isMissing(row))
            both->codes[row] =
                sorted[first->isMissing(row) ? first->categories.size() + second->codes[row] : first->codes[row]];
    return both;
}

QString cellText(const Column& column, Row row) {
    return (column.unread && column.isMissing(row) ? *column.unread : column).text(row);
}

Column asCategories(const Column& column) {
    if (column.isCategory())
        return column;
    Column result{column.name, ColumnType::Category, {}, Buffer<std::int32_t>(column.numbers.size()), {}};
    const std::vector<double> values = distinctNumbers(column, countAllDistinct);
    for (const double value : values)
        result.categories.append(column.valueText(value).toStdString());
    const std::vector<int> codes = result.categories.sortAndMerge();
    std::ranges::transform(column.numbers, result.codes.begin(), [&](double value) {
        return std::isnan(value) ? missingCode : codes[std::ranges::lower_bound(values, value) - values.begin()];
    });
    result.unread = column.unread;
    return result;
}

double valueOfText(std::string_view text, ColumnType type, const Dialect& dialect) {
    text = trimmed(text);
    if (type == ColumnType::Date)
        return readKnownDate(text, dialect.firstYear.value_or(usualFirstYear))
            .with(dialect.dateOrder.value_or(DateOrder::DayFirst))
            .value_or(missingNumber);
    if (type == ColumnType::Time)
        return readKnownTime(text).value_or(missingNumber);
    const double value = readNumber(withoutUnit(text)).with(dialect.decimal.value_or('.')).value_or(missingNumber);
    return std::isfinite(value) ? value : missingNumber;
}

Column converted(const Column& column, ColumnType type, const Dialect& dialect) {
    if (column.type == type)
        return column;
    Column texts = asCategories(column);
    if (type == ColumnType::Category)
        return texts;
    std::vector<double> values(texts.categories.size());
    for (int code = 0; code < texts.categories.size(); ++code)
        values[code] = valueOfText(texts.categories[code], type, dialect);
    return withValues(texts, type, values);
}

Column withMissing(Column column, const QStringList& codes) {
    for (const QString& code : codes) {
        if (column.isCategory())
            std::ranges::replace(column.codes, column.codeOf(code.toStdString()), missingCode);
        else
            std::ranges::replace(column.numbers, valueOfText(code.toStdString(), column.type, {}), missingNumber);
    }
    dropUnusedCategories(column);
    return column;
}

Column ordered(const Column& column, const QStringList& order) {
    std::vector<double> ranks(column.categories.size(), missingNumber);
    TextList levels;
    for (const QString& level : order) {
        levels.append(level.toStdString());
        if (const int code = column.codeOf(level.toStdString()); code >= 0)
            ranks[code] = levels.size();
    }
    Column result = withValues(column, ColumnType::Ordered, ranks);
    result.categories = std::move(levels);
    result.aliases = column.aliases;
    return result;
}

std::vector<int> naturalOrder(const TextList& texts) {
    std::vector<std::pair<double, QString>> keys;
    keys.reserve(texts.size());
    for (int code = 0; code < texts.size(); ++code)
        keys.emplace_back(readNumber(texts[code]).withPoint.value_or(HUGE_VAL), naturalKey(texts.text(code)));
    std::vector<int> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](int a, int b) { return keys[a] < keys[b]; });
    return order;
}

std::vector<int> naturalOrder(const Column& column) {
    QHash<QString, QString> codes;
    for (const auto& [written, category] : column.aliases.asKeyValueRange())
        if (readNumber(written.toStdString()).withPoint)
            codes.insert(category, written);
    if (codes.isEmpty())
        return naturalOrder(column.categories);
    TextList texts;
    for (int code = 0; code < column.categories.size(); ++code) {
        const QString category = column.categories.text(code);
        texts.append(codes.value(category, category).toStdString());
    }
    return naturalOrder(texts);
}

QStringList inNaturalOrder(const Column& column) {
    QStringList sorted;
    for (const int code : naturalOrder(column))
        sorted << column.categories.text(code);
    return sorted;
}

} // namespace coppice
