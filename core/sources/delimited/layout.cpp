#include "core/sources/delimited/layout.h"

#include "core/data/cells.h"
#include "core/data/limits.h"
#include "core/sources/delimited/footer.h"
#include "core/sources/delimited/heading.h"
#include "core/sources/delimited/preface.h"
#include "core/sources/delimited/quoting.h"
#include "core/sources/delimited/separator.h"
#include "core/sources/delimited/stacked_tables.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace coppice {
namespace {

/// Takes Excel's `sep=;` line off the text.
std::optional<char> takeSeparatorLine(std::string_view& text) {
    std::string_view line = text.substr(0, std::min(text.find_first_of("\r\n"), text.size()));
    if (line.size() > 2 && line.front() == '"' && line.back() == '"')
        line = line.substr(1, line.size() - 2);
    if (line.size() < 5 || !equalsWord(line.substr(0, 4), "sep=") || line[4] == '"' || !isAscii(line.substr(4, 1)) ||
        line.find_first_not_of(line[4], 4) != std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(nextLineStart(text, 0));
    return line[4];
}

QStringList namesOf(const SampleRecords& records, const Heading& heading) {
    QStringList names(heading.rowNames ? 1 : 0);
    for (const std::string& cell : records[heading.names].cells)
        names << cleanText(cell).simplified();
    if (heading.groups < 0)
        return names;
    const QStringList own = names;
    QString group;
    for (int column = 0; column < names.size(); ++column) {
        const QString above = cleanText(records[heading.groups].at(column)).simplified();
        group = above.isEmpty() ? group : above;
        if (own[column].isEmpty())
            names[column] = above;
        else if (own.count(own[column]) > 1)
            names[column] = (group + ' ' + own[column]).trimmed();
    }
    return names;
}

/// Each question, followed by its part if it has several.
QStringList questionNamesOf(const SampleRecords& records, const Heading& heading) {
    const SampleRecord& questions = records[heading.groups];
    const SampleRecord& parts = records[heading.names];
    QStringList names;
    QString question;
    for (int column = 0; column < std::max(questions.size(), parts.size()); ++column) {
        const QString part = isResponseName(parts.at(column)) ? QString() : cleanText(parts.at(column)).simplified();
        if (!questions.at(column).empty() || part.isEmpty())
            question = cleanText(questions.at(column)).simplified();
        names << (part.isEmpty() || question.isEmpty() ? question + part : question + " - " + part);
    }
    return names;
}

void nameColumns(const SampleRecords& records, const Heading& heading, const QStringList& expected, Layout& layout) {
    layout.names = namesOf(records, heading);
    if (heading.groupsAreQuestions) {
        const auto known = [&](const QStringList& names) {
            return std::ranges::count_if(names, [&](const QString& name) { return expected.contains(name); });
        };
        if (const QStringList names = questionNamesOf(records, heading); known(names) >= known(layout.names))
            layout.names = names;
    }
    for (int column = 0; heading.unitsAreQuestions && column < layout.names.size(); ++column)
        layout.questions << cleanText(records[heading.units].at(column)).simplified();
}

void noteTitles(const SourceText& source, std::string_view preface, const SampleRecords& records, int titles,
                ReadingNotes& notes) {
    constexpr std::string_view padding = " \t\r\n,;|\"";
    if (preface.empty() && titles == 0)
        return;
    const char* first = records[0].start;
    std::string_view title = records[0].at(records[0].at(0).empty() ? records[0].extent() - 1 : 0);
    if (!preface.empty()) {
        title = preface.substr(std::min(preface.find_first_not_of(padding), preface.size()));
        first = title.data();
        title = title.substr(0, nextLineStart(title, 0));
        title = title.substr(0, title.find_last_not_of(padding) + 1);
    }
    const std::int64_t from = source.lineAt(first);
    const std::int64_t to = source.lineAt(titles > 0 ? records[titles - 1].start
                                                     : preface.data() + (preface.find_last_not_of(padding) + 1));
    const QString words = quoted(cleanText(title));
    notes.add(
        from == to
            ? tr("Line %1 was skipped as a title (%2).").arg(QString::number(from), words)
            : tr("Lines %1 to %2 were skipped as titles (%3).").arg(QString::number(from), QString::number(to), words));
}

void noteHeading(const SourceText& source, const SampleRecords& records, const Heading& heading,
                 const ImportOptions& options, ReadingNotes& notes) {
    const auto line = [&](int record) { return QString::number(source.lineAt(records[record].start)); };
    if (heading.names < 0 && !options.dialect.header)
        notes.add(tr("Line %1 looks like data, not a header, so the columns are named Column 1, Column 2 and so on.")
                      .arg(line(heading.firstRow)),
                  tr("Use it as the header"), optionsWith(&Dialect::header, true));
    if (heading.groups >= 0)
        notes.add(
            tr("Lines %1 and %2 were read together as the header.").arg(line(heading.groups), line(heading.names)));
    if (heading.units >= 0 && heading.firstRow > heading.units + 1)
        notes.addSkipped(
            tr("Lines %1 and %2 were skipped: they hold a survey's questions and their codes, not answers.")
                .arg(line(heading.units), line(heading.units + 1)));
    else if (heading.units >= 0)
        notes.addSkipped(
            tr("Line %1 was skipped: it holds units or a second header, not data.").arg(line(heading.units)));
    if (heading.rowNames)
        notes.add(tr("The header on line %1 is one name short, so the first column was read as row names.")
                      .arg(line(heading.names)));
}

void findPunctuation(std::string_view text, std::optional<char> separator, std::optional<QuoteStyle> quote,
                     Layout& layout) {
    Punctuation found = findSeparator(text, separator, quote.value_or(QuoteStyle::Double));
    // Read as closing a cell, an escaped quotation mark can hide the separator.
    if (!quote && !separator && text.substr(0, 1 << 16).find(R"(\")") != std::string_view::npos)
        if (const Punctuation escaped = findSeparator(text, {}, QuoteStyle::Backslash);
            escaped.separator != found.separator && withQuoting(escaped, text, {}, 0).quote == QuoteStyle::Backslash)
            found = escaped;
    const int width = usualWidth(sampleRecords(text, {found.separator, QuoteStyle::None, found.blankRuns}));
    found = layout.punctuation = withQuoting(found, text, quote, width);
    if (!separator && found.separator == ' ' && width == 2)
        layout.notes.add(tr("Each line was split in two at its space."), tr("Keep one column"),
                         optionsWith(&Dialect::separator, ','));
    if (!quote && found.quote != QuoteStyle::Double)
        layout.notes.add(found.quote == QuoteStyle::None
                             ? tr("Quotation marks were read as ordinary text, since they enclose no whole cell.")
                             : tr(R"(\" was read as a quotation mark inside a cell.)"));
}

/// The text down to the end of its first table. A few rows that would pass for titles are not that table.
std::string_view firstTableOf(const SourceText& source, std::string_view text, const ImportOptions& options,
                              Layout& layout) {
    const std::optional<TableBreak> found = findTableBreak(text, layout.punctuation);
    if (!found)
        return text;
    constexpr int mostRowsOfTitles = 4;
    if (const SampleRecords records = sampleRecords(text, layout.punctuation);
        found->rowsAbove <= mostRowsOfTitles && records[findHeading(records, options).titles].start >= found->end)
        return text;
    const std::int64_t line = source.lineAt(found->nextHeader);
    layout.notes.add(tr("Only the first table was read. Another follows, from line %1.").arg(line),
                     tr("Read the next table"), optionsWith(&Dialect::skipRows, static_cast<int>(line - 1)));
    return {text.data(), found->end};
}

bool hasCells(Fields fields, const std::vector<std::string>& cells) {
    return std::ranges::equal(fields, cells,
                              [](std::string_view field, const std::string& cell) { return trimmed(field) == cell; });
}

/// Blank rows start under the header. Those after the last filled row are what spreadsheets leave behind, unless a lone
/// column's cells are quoted, as programs write them to keep them.
void takeInBlankRows(std::string_view text, Layout& layout) {
    const std::string blanks = std::string(" \t\r\n") + layout.punctuation.separator;
    const auto afterFilled = [&](const char* end, const std::string& empty) {
        const std::string_view above(text.data(), end);
        return above.data() + nextLineStart(above, std::min(above.find_last_not_of(empty), above.size()));
    };
    layout.body = {afterFilled(layout.body.data(), blanks + '"'),
                   afterFilled(layout.body.data() + layout.body.size(), blanks)};
    layout.keepsBlankRows = true;
}

} // namespace

void Layout::forEachLine(std::string_view text, const RecordHandler& handle) const {
    if (!keepsBlankRows || names.size() > 1) {
        forEachRecord(text, punctuation, handle);
        return;
    }
    const std::string_view empty;
    const auto handleGapAbove = [&](const char* end) {
        const std::string_view above(text.data(), end);
        const std::size_t last = above.find_last_not_of(" \t\r\n");
        for (std::size_t line = last == std::string_view::npos ? 0 : nextLineStart(above, last);
             above.find_first_of("\r\n", line) != std::string_view::npos; line = nextLineStart(above, line))
            handle({&empty, 1}, above.data() + line);
    };
    forEachRecord(text, punctuation, [&](Fields fields, const char* start) {
        handleGapAbove(text.data() + std::min(text.find_first_not_of(" \t\r\n", start - text.data()), text.size()));
        handle(fields, start);
    });
    handleGapAbove(text.data() + text.size());
}

bool Layout::isRow(Fields fields) const {
    if (std::ranges::all_of(fields, [](std::string_view field) { return trimmed(field).empty(); }))
        return keepsBlankRows;
    return !repeatsHeader(fields) && !hasCells(fields, skippedTotals);
}

bool Layout::repeatsHeader(Fields fields) const {
    return hasCells(fields, skippedHeader);
}

Layout findLayout(const SourceText& source, const ImportOptions& options, const QStringList& expected, bool everyRow) {
    const QString file = QFileInfo(source.path()).fileName();
    std::string_view text = source.text();
    if (trimmed(text).empty())
        throw Error(tr("%1 is empty. Choose a file that holds a table.").arg(file));
    const std::optional<char> declared = takeSeparatorLine(text);
    if (options.dialect.skipRows) {
        const char* const afterDeclaration = text.data();
        text = source.text();
        for (int line = 0; !text.empty() && (line < *options.dialect.skipRows || text.data() < afterDeclaration);
             ++line)
            text.remove_prefix(nextLineStart(text, 0));
    }

    const std::string_view preface = options.dialect.skipRows ? std::string_view() : prefaceOf(text, options);
    text.remove_prefix(preface.size());

    Layout layout;
    findPunctuation(text, options.dialect.separator ? options.dialect.separator : declared, options.dialect.quote,
                    layout);
    if (!options.keepAllRows)
        text = firstTableOf(source, text, options, layout);
    const SampleRecords records = sampleRecords(text, layout.punctuation);
    if (records.empty())
        throw Error(tr("%1 has no cells with anything in them. Check the file, and the rows to skip.").arg(file),
                    Error::Kind::Import);
    for (const SampleRecord& record : records)
        if (record.size() > limits::columns)
            throw source.errorAt(record.start, tr("there are more than %1 columns, which is the limit. Remove some, or "
                                                  "check the separator.")
                                                   .arg(countText(limits::columns)));

    const Heading heading = findHeading(records, options, everyRow ? expected : QStringList());
    if (heading.firstRow >= std::ssize(records)) {
        cutIntoChunks(source, text, layout.punctuation, text.size()); // an unclosed quote is the likelier cause
        throw Error(tr("%1 has a header but no rows of data below it.").arg(file));
    }
    noteTitles(source, preface, records, heading.titles, layout.notes);
    noteHeading(source, records, heading, options, layout.notes);
    layout.skipRows = static_cast<int>(source.lineAt(records[heading.titles].start)) - 1;
    layout.hasHeader = heading.names >= 0;
    if (layout.hasHeader) {
        nameColumns(records, heading, expected, layout);
        if (!options.keepAllRows && records[heading.names].filled() > 1)
            layout.skippedHeader = records[heading.names].cells;
    } else {
        layout.names.resize(std::max(usualWidth(records), records[heading.firstRow].extent()));
    }
    layout.firstRows.assign(records.begin() + heading.firstRow, records.end());
    const char* const top = records[heading.titles].start;
    const char* const first = layout.firstRows.front().start;
    cutIntoChunks(source, {top, first}, layout.punctuation, first - top); // a header's unclosed quote swallows rows
    layout.body = {first, text.data() + text.size()};
    if (!options.keepAllRows)
        removeFooter(source, layout, everyRow);
    if (everyRow)
        takeInBlankRows(text, layout);
    return layout;
}

QStringList uniqueNames(const Layout& layout, ReadingNotes& notes) {
    QStringList names = layout.names;
    const QSet<QString> given(names.begin(), names.end());
    QSet<QString> taken;
    QHash<QString, int> copies;
    QStringList repeats;
    for (int column = 0; column < names.size(); ++column) {
        const bool unnamed = names[column].isEmpty();
        const QString stem = unnamed ? QStringLiteral("Column %1").arg(column + 1) : names[column];
        QString name = stem;
        while (taken.contains(name) || (name != names[column] && given.contains(name)))
            name = QStringLiteral("%1 (%2)").arg(stem, QString::number(++copies[stem] + 1));
        if (!unnamed && name != stem)
            repeats << quoted(name);
        taken.insert(name);
        names[column] = name;
    }
    if (!repeats.isEmpty())
        notes.add(tr("Repeated column names were numbered: %1.").arg(listText(repeats)));
    return names;
}

} // namespace coppice
