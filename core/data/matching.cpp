#include "core/data/matching.h"

#include "core/data/cells.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// The same for all ways of writing one category.
QString meaningOf(const QString& text) {
    static const QRegularExpression whole("^(-?)0*([0-9]+)(?:[.,]00?)?$");
    QString loose = looseSpelling(cleanText(withoutGuard(text).toStdString()));
    const QRegularExpressionMatch number = whole.match(loose);
    return number.hasMatch() ? number.captured(1) + number.captured(2) : loose;
}

bool isWholeCode(const QString& meaning) {
    bool isNumber = false;
    meaning.toLongLong(&isNumber);
    return isNumber;
}

/// What an alias of either column makes of each category. Empty unless all have one, and some need it.
QStringList throughAliases(const Column& column, const QMultiHash<QString, QString>& ownAliases, const Column& known) {
    const auto isKnown = [&](const QString& text) { return known.codeOf(text.toStdString()) >= 0; };
    QStringList all;
    bool isNeeded = false;
    for (int code = 0; code < column.categories.size(); ++code) {
        const QString text = column.categories.text(code);
        const QString alias = ownAliases.value(text, text);
        all << known.aliases.value(alias, alias);
        if (!isKnown(all.back()) || (alias == text && !known.aliases.contains(text)))
            return {};
        isNeeded |= !isKnown(text);
    }
    return isNeeded ? all : QStringList();
}

} // namespace

std::string_view withoutGuard(std::string_view text) {
    if (text.size() > 3 && text.starts_with("=\"") && text.find('"', 2) == text.size() - 1)
        return text.substr(2, text.size() - 3);
    const bool guarded =
        text.size() > 2 && text[0] == '\'' && std::string_view("=+-@").find(text[1]) != std::string_view::npos;
    return text.substr(guarded ? 1 : 0);
}

QString withoutGuard(const QString& text) {
    return QString::fromStdString(std::string(withoutGuard(std::string_view(text.toStdString()))));
}

std::vector<int> matchNames(const QStringList& names, const QStringList& wanted) {
    QHash<QString, int> unclaimed;
    for (int index = 0; index < names.size(); ++index)
        unclaimed.insert(names[index], index);
    const auto loosely = [](const QString& name) { return withoutGuard(name).toCaseFolded(); };
    std::vector<int> places(wanted.size(), -1);
    QHash<QString, QList<int>> seeking;
    for (int index = 0; index < wanted.size(); ++index) {
        if (unclaimed.contains(wanted[index]))
            places[index] = unclaimed.take(wanted[index]);
        else
            seeking[loosely(wanted[index])] << index;
    }
    QHash<QString, QList<int>> offered;
    for (const auto& [name, index] : unclaimed.asKeyValueRange())
        offered[loosely(name)] << index;
    for (const auto& [name, seekers] : seeking.asKeyValueRange())
        if (const QList<int> offers = offered.value(name); seekers.size() == 1 && offers.size() == 1)
            places[seekers.front()] = offers.front();
    return places;
}

std::optional<bool> truthOf(std::string_view text) {
    if (equalsWord(text, "true") || equalsWord(text, "yes"))
        return true;
    return equalsWord(text, "false") || equalsWord(text, "no") ? std::optional(false) : std::nullopt;
}

CategoryMatcher::CategoryMatcher(const Column& known) : known_(known) {
    const auto add = [this](const QString& text, int code) {
        const QString meaning = meaningOf(text);
        byMeaning_.insert(meaning, byMeaning_.value(meaning, code) == code ? code : unseenCode);
    };
    for (int code = 0; code < known.categories.size(); ++code)
        add(known.categories.text(code), code);
    for (const auto& [alias, category] : known.aliases.asKeyValueRange())
        if (const int code = known.codeOf(category.toStdString()); code >= 0)
            add(alias, code);
    addTruths();
}

void CategoryMatcher::addTruths() {
    const QStringList yeses = {"yes", "true", "y", "t", "1"};
    const QStringList noes = {"no", "false", "n", "f", "0"};
    // Among other categories, a letter or a digit is more likely a code.
    const qsizetype telling = known_.categories.size() == 2 ? yeses.size() : 2;
    for (qsizetype pair = 0; pair < telling; ++pair) {
        const int yes = byMeaning_.value(yeses[pair], unseenCode);
        const int no = byMeaning_.value(noes[pair], unseenCode);
        if (yes < 0 || no < 0)
            continue;
        for (qsizetype other = 0; other < telling; ++other) {
            if (byMeaning_.contains(yeses[other]) || byMeaning_.contains(noes[other]))
                continue;
            byMeaning_.insert(yeses[other], yes);
            byMeaning_.insert(noes[other], no);
            truths_ << yeses[other] << noes[other];
        }
        return;
    }
}

int CategoryMatcher::codeOf(const QString& text) const {
    for (const QString& exact : {text, known_.aliases.value(text), withoutGuard(text)})
        if (const int code = known_.codeOf(exact.toStdString()); code >= 0)
            return code;
    return byMeaning_.value(meaningOf(text), unseenCode);
}

std::vector<QStringList> CategoryMatcher::forms() const {
    QStringList texts;
    for (int code = 0; code < known_.categories.size(); ++code)
        texts << known_.categories.text(code);
    texts << known_.aliases.keys() << truths_;
    std::vector<QStringList> all(known_.categories.size());
    for (const QString& text : std::as_const(texts)) {
        const QString meaning = meaningOf(text);
        for (const QString& form :
             isWholeCode(meaning) ? QStringList{text, meaning, meaning + ".0"} : QStringList(text))
            if (const int code = codeOf(form); code >= 0 && !all[code].contains(form))
                all[code] << form;
    }
    for (int code = 0; code < known_.categories.size(); ++code)
        all[code].move(all[code].indexOf(texts[code]), 0);
    return all;
}

ColumnPtr spelledLike(const ColumnPtr& column, const Column& known, const QStringList& markers,
                      QMap<QString, QString>& changes) {
    std::optional<CategoryMatcher> matcher;
    QMultiHash<QString, QString> ownAliases;
    for (const auto& [alias, category] : column->aliases.asKeyValueRange())
        ownAliases.insert(category, alias);
    const auto spellingOf = [&](const QString& text) {
        if (!matcher)
            matcher.emplace(known);
        if (markers.contains(withoutGuard(text)))
            return QString();
        for (const QString& form : QStringList(text) + ownAliases.values(text))
            if (const int code = matcher->codeOf(form); code >= 0)
                return changes[text] = known.categories.text(code);
        return isMissingMarker(text.toStdString()) ? QString() : text;
    };
    // A file's code 1 may be labelled 0, and its code 2 labelled 1, so only the whole column tells which it holds.
    const QStringList translated = throughAliases(*column, ownAliases, known);
    TextList texts;
    std::vector<int> places;
    for (int code = 0; code < column->categories.size(); ++code) {
        const std::string_view own = column->categories[code];
        const std::string text = !translated.isEmpty()    ? (changes[fromUtf8(own)] = translated[code]).toStdString()
                                 : known.codeOf(own) >= 0 ? std::string(own)
                                                          : spellingOf(fromUtf8(own)).toStdString();
        places.push_back(text.empty() ? missingCode : texts.size());
        if (!text.empty())
            texts.append(text);
    }
    if (texts == column->categories)
        return column;
    auto spelled = std::make_shared<Column>(*column);
    const std::vector<int> sorted = texts.sortAndMerge();
    for (std::int32_t& code : spelled->codes)
        code = code < 0 || places[code] < 0 ? missingCode : sorted[places[code]];
    spelled->categories = std::move(texts);
    return spelled;
}

} // namespace coppice
