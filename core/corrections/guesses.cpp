#include "core/corrections/guesses.h"

#include "core/base/parallel.h"
#include "core/corrections/rows/no_outcome.h"
#include "core/data/column_names.h"
#include "core/data/summary.h"

#include <numeric>

namespace coppice {
namespace {

constexpr int mostGuessedClasses = 10;

/// Words for something that happens, or goes wrong, in the common European languages.
const QString& eventWords() {
    static const QString words =
        R"(bad|default\w*|charged? ?off|chg ?off|written off|write ?off|delinq\w*|dlq\w*|bankrupt\w*|fraud\w*|churn\w*|)"
        R"(attrit\w*|exited|left|lapsed?|cancel+ed|died|dead|death|deceased|surviv\w*|malignant|spam|purchased|)"
        R"(bought|respon(ded|der)|convert(ed)?|conversion|subscribed|clicked|readmit\w*|)"
        R"(\w*ausfall|ausgefallen|schlecht|\w*kundigt|kundigung|abgewandert|abwanderung|betrug|uberlebt|)"
        R"(defaut|defaillan\w*|mauvais|impaye|resili(e|ation)|survecu|impago|moroso|incumpl\w*|malo|abandono|fuga|)"
        R"(inadimpl\w*|mau|insolven\w*|cattivo|abbandono|frode|wanbetal\w*|slecht|opgezegd|zly|odejscie|дефолт|отток)";
    return words;
}

/// The column's classes, without those that mean no outcome; empty if it has fewer than two, or too many.
QStringList classesOf(const Column& column) {
    QStringList classes;
    if (column.hasLabels()) {
        for (int code = 0; code < std::min(column.categories.size(), 2 * mostGuessedClasses); ++code)
            classes << column.categories.text(code);
        if (const std::optional<Correction> unknown = findNoOutcome(column, {}))
            classes.removeIf([&](const QString& each) { return unknown->values.contains(each); });
    } else if (column.type == ColumnType::Number) {
        for (const double value : distinctNumbers(column, mostGuessedClasses))
            classes << column.valueText(value);
    }
    return classes.size() < 2 || classes.size() > mostGuessedClasses ? QStringList() : classes;
}

/// How strongly the column's name and values speak of an outcome.
int outcomeEvidence(const Column& column, const QStringList& classes) {
    static const QRegularExpression outright(
        "^(target|label|class|class label|y|outcome|response|species|ziel|zielvariable|klasse|cible|classe|objetivo|"
        "clase|alvo|doel|cel|цель)$");
    static const QRegularExpression events = anyWord(eventWords());
    static const QRegularExpression roles =
        anyWord("target|outcome|label|response|diagnosis|ziel|cible|objetivo|gb|(loan|credit|kredit|payment) ?status");
    static const QRegularExpression hints =
        anyWord(R"(status|flag|result\w*|class|event|\w*ergebnis|statut|etat|estado|stato|esito|risk|approved)");
    static const QRegularExpression history =
        anyWord(R"(prev\w*|prior|past|ever|history|hist|on file|marital|civil|famil\w*|verif\w*|employ\w*|home|list)");
    const QString words = plainWords(column.name);
    if (words.contains(outright))
        return distinctNumbers(column, 1).size() > 1 || column.categories.size() > 1 ? 8 : 0;
    if (classes.isEmpty() || words.contains(history))
        return 0;
    const bool byValues = std::ranges::any_of(classes, [](const QString& each) { return speaksOf(each, events); }) &&
                          !speaksOf(classes.join(' '), anyWord("right"));
    const int byName = words.contains(events) || words.contains(roles) ? (words.contains(' ') ? 4 : 7)
                       : words.contains(hints)                         ? 2
                                                                       : 0;
    if (classes.size() == 2)
        return byName + (byValues ? 3 : 0);
    return column.hasLabels() && byName > 0 && (byValues || byName > 2) ? 3 : 0;
}

bool namesAPersonalFact(const QString& name) {
    static const QRegularExpression words =
        anyWord("sex|gender|male|female|geschlecht|sexe|sexo|sesso|married|marital");
    return speaksOf(name, words);
}

/// Tables put the target last or first, but the end of a run of flags is no likelier than the rest of it.
QString targetByPlace(const Table& table, const std::vector<QStringList>& classes) {
    const int last = table.columnCount() - 1;
    const auto labelled = std::ranges::count_if(table.columns, &Column::hasLabels);
    for (const auto& [place, next] : {std::pair(last, last - 1), std::pair(0, 1)}) {
        const Column& column = *table.columns[place];
        const bool endsARun = last > 1 && classes[next] == classes[place];
        const bool isOnlyLabel = column.hasLabels() && labelled == 1 && !classes[place].isEmpty();
        // A survey's last question often has two answers, and many gaps.
        if (((classes[place].size() == 2 && !endsARun && (column.hasLabels() || classes[place].contains("1"))) ||
             isOnlyLabel) &&
            !namesAPersonalFact(column.name) && 20 * summarise(column, 1).missing <= column.size())
            return column.name;
    }
    return {};
}

} // namespace

QString suggestTarget(const Table& table) {
    constexpr int convincing = 3;
    if (table.columnCount() < 2)
        return {};
    std::vector<QStringList> classes(table.columns.size());
    std::vector<int> evidence(table.columns.size());
    parallelFor(table.columnCount(), [&](std::int64_t index) {
        classes[index] = classesOf(*table.columns[index]);
        evidence[index] = outcomeEvidence(*table.columns[index], classes[index]);
    });
    const int most = std::ranges::max(evidence);
    QString placed = targetByPlace(table, classes);
    QStringList likeliest;
    for (int index = 0; index < table.columnCount(); ++index)
        if (evidence[index] == most && most > 0)
            likeliest << table.columns[index]->name;
    if (likeliest.contains(placed) || (most < convincing && !placed.isEmpty()))
        return placed;
    return likeliest.size() == 1 ? likeliest.front() : QString();
}

bool holdsCounts(const Column& column) {
    constexpr std::size_t fewestValues = 3;
    const std::vector<double> values =
        column.type == ColumnType::Number ? distinctNumbers(column, mostGuessedClasses) : std::vector<double>();
    if (values.size() < fewestValues || values[0] != 0 || values[1] != 1 || values[2] != 2 ||
        !std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
        return false;
    std::vector<double> rows(values.size());
    std::ranges::transform(values, rows.begin(), [&](double value) {
        return static_cast<double>(std::ranges::count(column.numbers, value));
    });
    // Three classes that are coded 0, 1 and 2 may fall off too, but seldom as steeply as counts that end at 2.
    if (values.size() == fewestValues)
        return rows[1] < rows[0] / 3 && rows[2] < rows[1] / 4;
    const auto peak = std::ranges::max_element(rows);
    const auto rises = [](double before, double after) { return after > before + 2 * std::sqrt(before); };
    return peak - rows.begin() < (values.size() > 6 ? 3 : 2) &&
           std::adjacent_find(peak, rows.end(), rises) == rows.end() && 10 * rows.back() < *peak;
}

int eventAmong(const QStringList& classes, const std::vector<std::int64_t>& sizes) {
    static const QRegularExpression events = anyWord(eventWords() + "|positive|pos");
    static const QRegularExpression denial =
        anyWord("no|not|non|never|nicht|keine?|ne|pas|sans|sin|nao|geen|niet|nie|не");
    static const QStringList yeses = {"yes", "true", "ja", "oui", "si", "sim", "tak", "ano", "да", "wahr", "vrai"};
    const std::int64_t all = std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0});
    // A class of a few rows beside two real ones is a slip, and leaves them their usual meaning.
    std::vector<int> candidates;
    for (int label = 0; label < classes.size(); ++label)
        if (classes.size() == 2 || (20 * sizes[label] >= all && sizes[label] > 1))
            candidates.push_back(label);
    if (candidates.empty())
        return static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
    const auto isEvent = [&](int label) {
        const QString words = plainWords(classes[label]);
        if (classes[label] == "1")
            return classes.contains("0") || classes.contains("-1");
        return yeses.contains(words) || (candidates.size() == 2 && (words == "y" || words == "t" || words == "j")) ||
               (words.contains(events) && !words.contains(denial));
    };
    const auto rank = [&](int label) { return std::pair(!isEvent(label), sizes[label]); };
    return std::ranges::min(candidates, {}, rank);
}

} // namespace coppice
