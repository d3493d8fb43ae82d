#include "ui/widgets/typed_thresholds.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/data/dates.h"
#include "core/data/shown_values.h"
#include "core/tree/thresholds.h"
#include "ui/widgets/typed_numbers.h"

#include <algorithm>

namespace coppice {
namespace {

QStringList printedTexts(const Split& split, const ColumnPtr& column, const std::function<QString(double)>& textOf) {
    // As on the cards, which say "≤ 124" of whole numbers that are cut at 124.5.
    const std::optional<WholeRange> whole = wholeRangeOf(column);
    const bool isWhole = whole && whole->countsExactly();
    QStringList texts;
    for (const Limit& cut : split.cuts())
        if (std::isfinite(cut.exact))
            texts << textOf(isWhole ? std::floor(cut.exact) + 0.0 : printedThreshold(cut, column->type));
    return texts;
}

std::optional<double> typedThreshold(const QString& typed, const Column& column, const Dialect& dialect) {
    const std::string text = (column.type == ColumnType::Date ? plainDate(typed) : typed).trimmed().toStdString();
    if (column.type == ColumnType::Ordered) {
        const int code = column.codeOf(text);
        return code < 0 ? std::nullopt : std::optional(code + 1.5); // between its rank and the next
    }
    const std::optional<double> value = column.type == ColumnType::Time ? readKnownTime(text)
                                        : column.type == ColumnType::Date
                                            ? readDate(text).with(dialect.dateOrder.value_or(DateOrder::DayFirst))
                                            : typedNumber(typed, dialect);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

Error noThresholdError(const QString& typed, const Column& column) {
    if (column.type == ColumnType::Ordered)
        return Error(tr("%1 is no value of %2. Type the highest value of each band but the last, with semicolons "
                        "between them.")
                         .arg(quoted(typed), quoted(column.name)));
    return Error((column.type == ColumnType::Time
                      ? tr("%1 is not a time. Type one like 14:30, or several like 9:00; 17:00.")
                  : column.type == ColumnType::Date
                      ? tr("%1 is not a date. Type one like 2024-12-31, or several with semicolons between them.")
                      : tr("%1 is not a number. Type one like 42.5, or several like 30; 45."))
                     .arg(quoted(typed)));
}

} // namespace

QStringList thresholdLabels(const Split& split, const ColumnPtr& column) {
    return printedTexts(split, column, [&](double value) { return thresholdText(value, *column); });
}

QString thresholdsToType(const Split& split, const ColumnPtr& column, const Dialect& dialect) {
    const auto textOf = [&](double value) {
        return column->type == ColumnType::Number ? textToType(value, dialect) : shownValue(*column, value);
    };
    return printedTexts(split, column, textOf).join("; ");
}

std::vector<double> typedThresholds(const QString& text, const Column& column, const Dialect& dialect) {
    if (const std::optional<double> single = typedThreshold(text, column, dialect))
        return {*single};
    std::vector<double> thresholds;
    for (const QString& part : text.trimmed().split(text.contains(';') ? ";" : ", ", Qt::SkipEmptyParts)) {
        const std::optional<double> value = typedThreshold(part, column, dialect);
        if (!value)
            throw noThresholdError(part.trimmed(), column);
        thresholds.push_back(*value);
    }
    if (thresholds.empty())
        throw Error(tr("Type at least one threshold. To remove the split, prune the node."));
    std::ranges::sort(thresholds);
    thresholds.erase(std::unique(thresholds.begin(), thresholds.end()), thresholds.end());
    return thresholds;
}

} // namespace coppice
