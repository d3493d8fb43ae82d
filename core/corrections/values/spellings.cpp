#include "core/corrections/values/finders.h"

#include "core/base/text.h"
#include "core/data/cells.h"

#include <map>
#include <unordered_map>

namespace coppice {
namespace {

/// Categories of one loose spelling, the commonest first.
using Spellings = std::vector<int>;

/// looseSpelling(), at a small part of its cost where the text is ASCII.
std::string looseBytes(std::string_view text) {
    if (!isAscii(text))
        return looseSpelling(fromUtf8(text)).toStdString();
    std::string loose;
    for (const char byte : trimmed(text))
        if (!isBlank(byte) || !loose.ends_with(' '))
            loose += isBlank(byte) ? ' ' : isLetter(byte) ? static_cast<char>(byte | 0x20) : byte;
    if (loose.ends_with('.'))
        loose.pop_back();
    return loose;
}

std::vector<Spellings> alikeSpellings(const Column& column) {
    std::unordered_map<std::string, int> firstOf(column.categories.size());
    std::map<int, Spellings> alike;
    for (int code = 0; code < column.categories.size(); ++code) {
        const int first = firstOf.try_emplace(looseBytes(column.categories[code]), code).first->second;
        if (first != code)
            alike.try_emplace(first, Spellings{first}).first->second.push_back(code);
    }
    std::vector<Spellings> groups;
    groups.reserve(alike.size());
    for (auto& [first, spellings] : alike)
        groups.push_back(std::move(spellings));
    return groups;
}

/// Such as a, Aa or AAA, where the letter case may be the meaning. A short word is none.
bool isShortCode(const QString& loose) {
    static const QStringList words = {"no", "ja", "si", "sí", "sì", "ok", "ne", "ei", "да", "na"};
    return (loose.size() <= 2 && !words.contains(loose)) || (loose.size() == 3 && loose.count(loose[0]) == 3);
}

/// Y and N, or M and F, in either case.
bool holdsInitials(const Column& column) {
    constexpr int mostSpellings = 8;
    if (column.categories.size() > mostSpellings)
        return false;
    QStringList initials;
    for (int code = 0; code < column.categories.size(); ++code)
        initials << looseSpelling(column.categories.text(code));
    initials.removeDuplicates();
    initials.sort();
    return QStringList{"ny", "fm", "ft", "jn", "ns", "no", "mw"}.contains(initials.join(QString()));
}

QString withCaseKept(const QString& text) {
    QString kept = text.normalized(QString::NormalizationForm_KC).simplified();
    return kept.endsWith('.') ? kept.chopped(1) : kept;
}

/// For each category, the one that it becomes.
std::vector<int> mergers(const Column& column, std::vector<Spellings> groups, const std::vector<std::int64_t>& rows) {
    std::vector<int> into(rows.size());
    std::iota(into.begin(), into.end(), 0);
    const bool initials = holdsInitials(column);
    for (Spellings& group : groups) {
        std::ranges::stable_sort(group, std::greater(), [&](int code) { return rows[code]; });
        const bool caseMayMatter = !initials && isShortCode(looseSpelling(column.categories.text(group[0])));
        for (const int code : group) {
            const QString cased = withCaseKept(column.categories.text(code));
            const int twin =
                *std::ranges::find(group, cased, [&](int each) { return withCaseKept(column.categories.text(each)); });
            into[code] = caseMayMatter && 5 * rows[twin] > rows[group[0]] ? twin : group[0];
        }
    }
    return into;
}

} // namespace

std::optional<Correction> findSpellings(const Column& column) {
    constexpr int freeText = 50'000;
    constexpr int mostShown = 6;
    std::vector<Spellings> groups =
        column.isCategory() && column.categories.size() <= freeText ? alikeSpellings(column) : std::vector<Spellings>();
    if (groups.empty())
        return std::nullopt;
    std::vector<std::int64_t> rows(column.categories.size());
    for (const int code : column.codes)
        if (code >= 0)
            ++rows[code];
    const std::vector<int> into = mergers(column, std::move(groups), rows);

    auto merged = std::make_shared<Column>(column);
    merged->categories = {};
    Correction found{{}, column.name, {}};
    QMap<QString, QString> respelled;
    std::int64_t changed = 0;
    for (int code = 0; code < column.categories.size(); ++code) {
        merged->categories.append(column.categories[into[code]]);
        if (into[code] == code)
            continue;
        const QString from = column.categories.text(code);
        respelled.insert(from, column.categories.text(into[code]));
        found.values << from;
        changed += rows[code];
        if (found.evidence.size() < mostShown)
            found.evidence << tr("%1 (%2) became %3 (%4).")
                                  .arg(quoted(from), rowsText(rows[code]), quoted(respelled[from]),
                                       rowsText(rows[into[code]]));
    }
    if (changed == 0)
        return std::nullopt;
    const std::vector<int> codes = merged->categories.sortAndMerge();
    for (int& code : merged->codes)
        code = code < 0 ? code : codes[code];
    for (QString& meant : merged->aliases)
        meant = respelled.value(meant, meant);
    merged->aliases.insert(respelled);
    found.otherColumn = merged;
    found.text =
        tr("In %1, other spellings of a category count as that category, such as %2 for %3 (%4 in all).")
            .arg(quoted(column.name), quoted(found.values[0]), quoted(respelled[found.values[0]]), rowsText(changed));
    return found;
}

} // namespace coppice
