#include "core/base/text.h"

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/names.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace coppice {
namespace {

QString groupedText(double value, int decimals) {
    return std::isnan(value) ? QStringLiteral("–") : numberLocale().toString(value, 'f', decimals);
}

int editDistance(const QString& from, const QString& to) {
    std::vector<int> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const QChar letter : from) {
        int diagonal = costs[0]++;
        for (qsizetype i = 0; i < to.size(); ++i) {
            const int replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = costs[i + 1];
            costs[i + 1] = std::min({replaced, costs[i] + 1, diagonal + 1});
        }
    }
    return costs.back();
}

} // namespace

QString tr(const char* text) {
    return QCoreApplication::translate("coppice", text);
}

QString countText(double count) {
    return groupedText(count, 0);
}

QString plural(const char* many, const char* one, double count) {
    const int whole = static_cast<int>(std::fmax(0, std::fmin(std::round(count), std::numeric_limits<int>::max())));
    const QString digits = QString::number(whole);
    QString text = QCoreApplication::translate("coppice", one, nullptr, whole);
    if (text == QString::fromUtf8(one).replace("%n", digits))
        return QString::fromUtf8(whole == 1 ? one : many).replace("%n", countText(count));
    return text.replace(digits, countText(whole)); // Qt writes %n without thousands marks
}

QString rowsText(double rows) {
    return plural("%n rows", "%n row", rows);
}

QString leavesText(double leaves) {
    return plural("%n leaves", "%n leaf", leaves);
}

QString columnsText(double columns) {
    return plural("%n columns", "%n column", columns);
}

QString percentText(double share, int decimals) {
    if (std::isnan(share))
        return groupedText(share, 0);
    constexpr double noise = 1e-10;
    constexpr int mostDecimals = 7;
    const double percent = 100 * share;
    // Under 1%, two digits tell rare rates apart. Near 100%, one keeps a share from reading as all.
    const double rest = percent < 1 ? percent : 10 * (100 - percent);
    int shown = decimals;
    if (decimals > 0 && rest > noise && rest < 1)
        shown = std::clamp(1 - static_cast<int>(std::floor(std::log10(rest))), decimals, mostDecimals);
    const double step = std::pow(10.0, -shown);
    if (percent > noise && percent < step / 2)
        return '<' + groupedText(step, shown) + '%';
    if (percent < 100 - noise && percent >= 100 - step / 2)
        return '>' + groupedText(100 - step, shown) + '%';
    QString text = fixedText(percent, shown);
    for (; shown > decimals && text.endsWith(numberLocale().zeroDigit()); --shown)
        text.chop(1);
    return text + '%';
}

QString fixedText(double value, int decimals) {
    return groupedText(std::abs(value) < std::pow(10.0, -decimals) / 2 ? 0.0 : value, decimals);
}

QString numberText(double value, int digits) {
    const double size = std::abs(value);
    if (size == 0 || std::isnan(value))
        return groupedText(size, 0);
    if (size >= 1e15 || size < 1e-5)
        return numberLocale().toString(value, 'g', digits);
    const QLocale& locale = numberLocale();
    QString text = groupedText(value, std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size)))));
    while (text.contains(locale.decimalPoint()) &&
           (text.endsWith(locale.zeroDigit()) || text.endsWith(locale.decimalPoint())))
        text.chop(1);
    return text;
}

QString exactText(double value) {
    std::array<char, 48> text{};
    const double size = std::abs(value);
    const auto format =
        size == 0 || (size >= 1e-7 && size < 1e16) ? std::chars_format::fixed : std::chars_format::scientific;
    const char* end = std::to_chars(text.data(), text.data() + text.size(), size == 0 ? 0.0 : value, format).ptr;
    return QString::fromLatin1(text.data(), end - text.data());
}

QString bytesText(double bytes) {
    return bytes >= 1e9 ? tr("%1 GB").arg(numberText(bytes / 1e9, 2)) : tr("%1 MB").arg(numberText(bytes / 1e6, 2));
}

double roundToDigits(double value, int digits) {
    // A forest rounds a million thresholds. A whole number and a power of ten that are both exact give the correctly
    // rounded quotient, so text is needed only for extreme sizes, and where the product lies too near a half.
    constexpr std::array powers = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    constexpr int exactDigits = 15;
    if (digits >= 1 && digits <= exactDigits) {
        const double size = std::abs(value);
        std::size_t decimals = 0;
        for (const double power : powers)
            decimals += static_cast<std::size_t>(size * power < powers[digits - 1]);
        const double scaled = decimals < powers.size() ? size * powers[decimals] : HUGE_VAL;
        if (scaled < powers[digits] && scaled > powers[digits - 1] + 1)
            if (const auto whole = static_cast<double>(std::llrint(scaled)); std::abs(scaled - whole) < 0.4)
                return std::copysign(whole / powers[decimals], value);
    }
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific, digits - 1).ptr;
    std::from_chars(text.data(), end, value);
    return value;
}

QString quoted(const QString& text) {
    constexpr qsizetype longest = 60;
    return QStringLiteral("“%1”").arg(isolated(withoutMiddle(text.simplified(), longest)));
}

QString listText(const QStringList& items, int most) {
    if (items.size() > most)
        return tr("%1 and %2 more").arg(items.first(most).join(", "), countText(items.size() - most));
    if (items.size() < 2)
        return items.value(0);
    return tr("%1 and %2").arg(items.first(items.size() - 1).join(", "), items.last());
}

qint64 parseWhole(const QString& word, qint64 least, qint64 most) {
    bool valid = false;
    const qint64 value = word.toLongLong(&valid);
    if (!valid || value < least || value > most)
        throw Error(tr("give a whole number from %1 to %2").arg(least).arg(most), Error::Kind::Usage);
    return value;
}

QStringList nearestNames(const QString& wanted, const QStringList& names) {
    constexpr qsizetype compared = 100;
    const QString folded = wanted.left(compared).toCaseFolded();
    std::vector<std::pair<int, QString>> ranked;
    for (const QString& name : names) {
        const QString other = name.left(compared).toCaseFolded();
        ranked.emplace_back(other.contains(folded) ? 1 : editDistance(folded, other), name);
    }
    std::ranges::sort(ranked);
    QStringList nearest;
    for (const auto& [distance, name] : ranked)
        if (nearest.size() < 3 && distance <= ranked.front().first + 1)
            nearest << name;
    return nearest;
}

} // namespace coppice
