#include "core/formats/reading/reading_flags.h"

#include "core/data/limits.h"

namespace coppice {
namespace {

template <class Value>
ReadingFlag choiceFlag(const char* name, std::optional<Value> Dialect::* member, const Keys<Value>& keys,
                       const char* help) {
    return {name, keys.keys().join('|'), help,
            [=](const QString& word, ImportOptions& options) { options.dialect.*member = keys.parse(word); },
            [=](const ImportOptions& options) {
                return options.dialect.*member ? QStringList(keys.key(*(options.dialect.*member))) : QStringList();
            }};
}

ReadingFlag wholeFlag(const char* name, const char* placeholder, std::optional<int> Dialect::* member, int least,
                      int most, const char* help) {
    return {name, placeholder, help,
            [=](const QString& word, ImportOptions& options) {
                options.dialect.*member = static_cast<int>(parseWhole(word, least, most));
            },
            [=](const ImportOptions& options) {
                const std::optional<int> value = options.dialect.*member;
                return value ? QStringList(QString::number(*value)) : QStringList();
            }};
}

ReadingFlag typeFlag(const char* name, ColumnType type, const char* help) {
    return {name,
            "COLUMNS",
            help,
            [type](const QString& word, ImportOptions& options) { options.types.insert(word, type); },
            [type](const ImportOptions& options) { return options.types.keys(type); },
            true,
            true};
}

const Keys<char>& namedSeparators() {
    static const Keys<char> separators = {{'\t', "tab"}, {' ', "space"}};
    return separators;
}

void parseSeparator(const QString& word, ImportOptions& options) {
    const std::optional<char> named = word == "\\t" ? '\t' : namedSeparators().find(word);
    const QString mark = named ? QString(QChar(*named)) : word;
    if (mark.size() != 1 || mark[0].unicode() > 126 || mark[0].isLetterOrNumber() ||
        QStringView(u"\"\r\n").contains(mark[0]))
        throw Error(tr("give one character such as , ; or |, or the word tab or space"), Error::Kind::Usage);
    options.dialect.separator = mark[0].toLatin1();
}

QStringList separatorWords(const ImportOptions& options) {
    const std::optional<char> mark = options.dialect.separator;
    if (!mark)
        return {};
    return {*mark == '\t' || *mark == ' ' ? namedSeparators().key(*mark) : QString(QChar(*mark))};
}

} // namespace

const std::vector<ReadingFlag>& readingFlags() {
    static const std::vector<ReadingFlag> flags = {
        {"encoding", "NAME", "Such as windows-1252 (default: UTF-8, or the byte-order mark)",
         [](const QString& word, ImportOptions& options) { options.dialect.encoding = word; },
         [](const ImportOptions& options) {
             return options.dialect.encoding.isEmpty() ? QStringList() : QStringList(options.dialect.encoding);
         }},
        {"sheet", "NAME", "Of a workbook (default: the one with the largest table), or a database's table",
         [](const QString& word, ImportOptions& options) { options.sheet = word; },
         [](const ImportOptions& options) { return QStringList(options.sheet.isEmpty() ? 0 : 1, options.sheet); }},
        {"query", "SQL", "What to read from a database",
         [](const QString& word, ImportOptions& options) { options.query = word; },
         [](const ImportOptions& options) { return QStringList(options.query.isEmpty() ? 0 : 1, options.query); }},
        {"sample", "ROWS", "Let a database draw so many rows at random",
         [](const QString& word, ImportOptions& options) { options.sampleRows = parseWhole(word, 1, limits::rows); },
         [](const ImportOptions& options) {
             return QStringList(options.sampleRows > 0 ? 1 : 0, QString::number(options.sampleRows));
         }},
        {"separator", "C", "The character between cells, tab or space", parseSeparator, separatorWords},
        choiceFlag("quote", &Dialect::quote, quoteStyles(), "How a cell holds a quotation mark"),
        choiceFlag<char>("decimal", &Dialect::decimal, {{'.', "."}, {',', ","}}, "The decimal mark"),
        wholeFlag("skip-rows", "N", &Dialect::skipRows, 0, 1'000'000'000, "Lines above the header"),
        choiceFlag<bool>("header", &Dialect::header, {{true, "yes"}, {false, "no"}},
                         "Whether the first row names the columns"),
        choiceFlag("date-order", &Dialect::dateOrder, dateOrders(), "Day or month first"),
        wholeFlag("first-year", "YYYY", &Dialect::firstYear, leastFirstYear, greatestFirstYear,
                  "The earliest that a two-digit year can be (default 1969)"),
        {"missing", "TEXT", "A cell that means missing; repeatable",
         [](const QString& word, ImportOptions& options) { options.missing << word; },
         [](const ImportOptions& options) { return options.missing; }, true},
        typeFlag("categorical", ColumnType::Category, "Read these as categories"),
        typeFlag("numeric", ColumnType::Number, "Read these as numbers"),
        typeFlag("date", ColumnType::Date, "Read these as dates"),
        typeFlag("time", ColumnType::Time, "Read these as times of day"),
        {"keep-all-rows", "", "Keep rows of units, totals, footnotes and repeated headers",
         [](const QString&, ImportOptions& options) { options.keepAllRows = true; },
         [](const ImportOptions& options) { return QStringList(options.keepAllRows ? 1 : 0); }},
    };
    return flags;
}

} // namespace coppice
