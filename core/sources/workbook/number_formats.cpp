#include "core/sources/workbook/number_formats.h"

#include <QRegularExpression>

namespace coppice {
namespace {

Shown shownByCode(QString code) {
    // Literal text, padding, colours, conditions and locales, whose letters mean nothing. [h] is elapsed time.
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general|boolean|e[+-])");
    static const QRegularExpression numberParts(R"([\[#?]|(?<!s[.,]|0)0)"); // but ss.00 shows parts of a second
    static const QRegularExpression dateParts("[dy]|mmm");
    static const QRegularExpression timeParts("[hs]");
    code = code.toLower().remove(literals).section(';', 0, 0);
    if (code.contains('%'))
        return Shown::Percentage;
    if (code.contains(numberParts))
        return Shown::Number;
    if (code.contains(dateParts))
        return Shown::Date;
    if (code.contains(timeParts))
        return Shown::Time;
    return code.contains('m') ? Shown::Date : Shown::Number;
}

/// The formats that a workbook need not define. Those from 27 on, but for 45 and 47, are East Asian or Thai.
Shown shownByNumber(int format) {
    const auto within = [format](int first, int last) { return format >= first && format <= last; };
    if (within(9, 10))
        return Shown::Percentage;
    if (within(18, 21) || within(32, 35) || format == 45 || format == 47 || within(75, 76))
        return Shown::Time;
    const bool date = within(14, 22) || within(27, 36) || within(50, 58) || within(71, 77) || format == 81;
    return date ? Shown::Date : Shown::Number;
}

} // namespace

void NumberFormats::define(int format, const QString& code) {
    defined_.insert(format, shownByCode(code));
}

void NumberFormats::addStyle(int format) {
    styles_.push_back(defined_.value(format, shownByNumber(format)));
}

} // namespace coppice
