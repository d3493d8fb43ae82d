#include "core/sources/arff/java_dates.h"

#include <QHash>
#include <QLocale>

namespace coppice {
namespace {

/// What a run of one letter matches. A number that another follows directly has as many digits as letters.
QString expressionFor(char letter, qsizetype count, bool abutting) {
    if (letter == 'z' || letter == 'Z' || letter == 'X')
        return R"((?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|[A-Za-z]+)";
    if (letter == 'E' || letter == 'a' || letter == 'G' || ((letter == 'M' || letter == 'L') && count > 2))
        return "[A-Za-z]+";
    return abutting ? QStringLiteral(R"(\d{%1})").arg(count) : R"(\d+)";
}

/// Java writes a zone's abbreviation. Those that mean several zones are taken as Java takes them, or not at all.
QString offsetOfZone(const QString& zone) {
    static const QHash<QString, QString> offsets = {
        {"WET", "+0"},  {"WEST", "+1"}, {"BST", "+1"},   {"CET", "+1"},   {"CEST", "+2"},  {"EET", "+2"},
        {"EEST", "+3"}, {"MSK", "+3"},  {"SAST", "+2"},  {"SGT", "+8"},   {"HKT", "+8"},   {"JST", "+9"},
        {"KST", "+9"},  {"AWST", "+8"}, {"AEST", "+10"}, {"AEDT", "+11"}, {"NZST", "+12"}, {"NZDT", "+13"},
        {"BRT", "-3"},  {"EST", "-5"},  {"EDT", "-4"},   {"CST", "-6"},   {"CDT", "-5"},   {"MST", "-7"},
        {"MDT", "-6"},  {"PST", "-8"},  {"PDT", "-7"},   {"HST", "-10"}};
    return offsets.value(zone.toUpper(), zone);
}

} // namespace

JavaDatePattern::JavaDatePattern(const QString& pattern)
    : startsAsIso_(pattern.isEmpty() || pattern.startsWith("yyyy-MM-dd")) {
    static const QRegularExpression tokens(R"(([A-Za-z])\1*(?=([A-Za-z])|)|'((?:[^']|'')+)'|''|.)");
    QString expression;
    for (const QRegularExpressionMatch& token : tokens.globalMatch(pattern)) {
        if (token.capturedLength(1) == 0) {
            expression +=
                QRegularExpression::escape(token.captured(token.capturedLength(3) > 0 ? 3 : 0).replace("''", "'"));
            continue;
        }
        letters_ += token.capturedView(1).front().toLatin1();
        const bool abutting = token.capturedLength(2) > 0 && QStringView(u"yMdHhkKmsS").contains(token.capturedView(2));
        expression += '(' + expressionFor(letters_.back(), token.capturedLength(), abutting) + ')';
    }
    expression_.setPattern(QRegularExpression::anchoredPattern(expression));
}

DateReadings JavaDatePattern::read(std::string_view text, int firstYear) const {
    if (const DateReadings iso = startsAsIso_ ? readDate(text) : DateReadings(); iso.any())
        return iso;
    const QRegularExpressionMatch match = expression_.match(fromUtf8(text));
    if (!match.hasMatch() || letters_.find_first_not_of("yMLdEuGaHhkKmsSzZX") != std::string::npos)
        return {};
    const auto part = [&](const char* letters, const char* usual) {
        const std::size_t group = letters_.find_first_of(letters);
        return group == std::string::npos ? QString(usual) : match.captured(static_cast<int>(group) + 1);
    };
    const QString month = part("ML", "1");
    const int hour = part("k", "").isEmpty() ? part("HhK", "0").toInt() : part("k", "").toInt() % 24;
    // Written again in the one order that cannot be misread.
    const QString plain =
        QStringLiteral("%1 %2 %3 %4:%5:%6.%7 %8%9")
            .arg(part("d", "1"), month.front().isDigit() ? QLocale::c().monthName(month.toInt()) : month,
                 part("y", "1970"), QString::number(hour), part("m", "0"), part("s", "0"),
                 part("S", "0").rightJustified(3, '0'), part("a", ""), offsetOfZone(part("zZX", "")));
    return readDate(plain.trimmed().toStdString(), firstYear);
}

} // namespace coppice
