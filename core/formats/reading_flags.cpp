#include "core/formats/reading_flags.h"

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

ReadingFlag typeFlag(const char* name, ColumnType type, const char* help) {
    return {name,
            "COLUMNS",
            help,
            [type](const QString& word, ImportOptions& options) { options.types.insert(word, type); },
            [type](const ImportOptions& options) { return options.types.keys(type); },
            true,
            true};
}

void parseSeparator(const QString& word, ImportOptions& options) {
    const QString mark = word == "tab" || word == "\\t" ? QStringLiteral("\t") : word;
    if (mark.size() != 1 || mark[0].unicode() > 126 || mark[0].isLetterOrNumber() ||
        QStringView(u"\"\r\n").contains(mark[0]))
        throw Error(tr("give one character such as , ; or |, or the word tab"), Error::Kind::Usage);
    options.dialect.separator = mark[0].toLatin1();
}

QStringList separatorWords(const ImportOptions& options) {
    const std::optional<char> mark = options.dialect.separator;
    return mark ? QStringList(mark == '\t' ? QString("tab") : QString(QChar(*mark))) : QStringList();
}

} // namespace

const std::vector<ReadingFlag>& readingFlags() {
    static const std::vector<ReadingFlag> flags = {
        {"encoding", "NAME", "Such as windows-1252 (default: UTF-8, or the byte-order mark)",
         [](const QString& word, ImportOptions& options) { options.dialect.encoding = word; },
         [](const ImportOptions& options) {
             return options.dialect.encoding.isEmpty() ? QStringList() : QStringList(options.dialect.encoding);
         }},
        {"separator", "C", "The character between cells, or tab", parseSeparator, separatorWords},
        choiceFlag<char>("decimal", &Dialect::decimal, {{'.', "."}, {',', ","}}, "The decimal mark"),
        {"skip-rows", "N", "Lines above the header",
         [](const QString& word, ImportOptions& options) {
             options.dialect.skipRows = static_cast<int>(parseWhole(word, 0, 1'000'000'000));
         },
         [](const ImportOptions& options) {
             return options.dialect.skipRows ? QStringList(QString::number(*options.dialect.skipRows)) : QStringList();
         }},
        choiceFlag<bool>("header", &Dialect::header, {{true, "yes"}, {false, "no"}},
                         "Whether the first row names the columns"),
        choiceFlag("date-order", &Dialect::dateOrder, dateOrders(), "Day or month first"),
        {"missing", "TEXT", "A cell that means missing; repeatable",
         [](const QString& word, ImportOptions& options) { options.missing << word; },
         [](const ImportOptions& options) { return options.missing; }, true},
        typeFlag("categorical", ColumnType::Category, "Read these as categories"),
        typeFlag("numeric", ColumnType::Number, "Read these as numbers"),
        typeFlag("date", ColumnType::Date, "Read these as dates"),
        {"keep-all-rows", "", "Keep rows of units, totals, footnotes and repeated headers",
         [](const QString&, ImportOptions& options) { options.keepAllRows = true; },
         [](const ImportOptions& options) { return QStringList(options.keepAllRows ? 1 : 0); }},
    };
    return flags;
}

} // namespace coppice
