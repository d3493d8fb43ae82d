#include "core/analysis/monitoring/alignment.h"

#include "core/data/matching.h"

#include <algorithm>
#include <set>

namespace coppice {
namespace {

ColumnPtr namedAs(const Column& column, const Column& known) {
    auto named = std::make_shared<Column>(column);
    named->name = known.name;
    return named;
}

ColumnPtr recoded(const Column& column, const Column& known, const QString& fileName, Notes& notes) {
    auto aligned = std::make_shared<Column>(Column{known.name, known.type, {}, column.codes, known.categories});
    aligned->unread = column.unread;
    std::vector<int> codes(column.categories.size());
    QStringList unseen;
    for (int code = 0; code < column.categories.size(); ++code) {
        codes[code] = known.codeOf(column.categories[code]);
        if (codes[code] == unseenCode)
            unseen << quoted(column.categories.text(code));
    }
    for (int& code : aligned->codes)
        code = code < 0 ? code : codes[code];
    const auto unseenRows = std::ranges::count(aligned->codes, unseenCode);
    if (unseen.isEmpty() && unseenRows > 0) // a table that was aligned before has lost their names
        notes.push_back(
            {tr("In %1, %2 has categories that training never saw, in %3. In a tree they follow the largest branch.")
                 .arg(fileName, quoted(known.name), rowsText(unseenRows))});
    if (!unseen.isEmpty())
        notes.push_back({plural("In %1, %2 has %n categories that training never saw, in %3: %4. In a tree they follow "
                                "the largest branch.",
                                "In %1, %2 has %n category that training never saw, in %3: %4. In a tree they follow "
                                "the largest branch.",
                                unseen.size())
                             .arg(fileName, quoted(known.name), rowsText(unseenRows), listText(unseen))});
    return aligned;
}

} // namespace

TablePtr alignTable(const Table& table, const Table& training, const Features& required, Notes& notes) {
    auto aligned = std::make_shared<Table>();
    aligned->path = table.path;
    aligned->title = table.title;
    aligned->fingerprint = table.fingerprint;
    aligned->notes = table.notes;
    aligned->dialect = table.dialect;
    const std::vector<int> places = matchNames(table.names(), training.names());
    const std::set<ColumnPtr> neededColumns(required.begin(), required.end());
    QStringList absent;
    for (std::size_t place = 0; place < places.size(); ++place) {
        const ColumnPtr& known = training.columns[place];
        const bool needed = neededColumns.contains(known);
        const int index = places[place];
        if (index < 0) {
            if (needed)
                absent << quoted(known->name);
            continue;
        }
        const ColumnPtr& column = table.columns[index];
        if (column->type != known->type) {
            if (needed)
                throw Error(tr("In %1, %2 must be read as a %3 column, as it was for training.")
                                .arg(table.fileName(), quoted(column->name), columnTypes().key(known->type)));
            continue;
        }
        Notes unheeded;
        if (column->isCategory())
            aligned->columns.push_back(recoded(*column, *known, table.fileName(), needed ? notes : unheeded));
        else
            aligned->columns.push_back(column->name == known->name ? column : namedAs(*column, *known));
    }
    if (!absent.isEmpty())
        throw Error(plural("%1 lacks %n columns that the model needs: %2. Add or rename them, or train without them.",
                           "%1 lacks %n column that the model needs: %2. Add or rename it, or train without it.",
                           absent.size())
                        .arg(table.fileName(), listText(absent, 30)));
    return aligned;
}

ColumnPtr counterpartOf(const ColumnPtr& known, const Table& table, const Table& training) {
    const int place = matchNames(
        table.names(), training.names())[std::ranges::find(training.columns, known) - training.columns.begin()];
    return place < 0 ? nullptr : table.columns[place];
}

} // namespace coppice
