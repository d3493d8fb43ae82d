#include "core/sources/combining/added_tables.h"

#include "core/data/matching.h"
#include "core/data/reshaping.h"
#include "core/sources/combining/combined_columns.h"
#include "core/sources/combining/joining.h"
#include "core/sources/combining/key_proposal.h"
#include "core/sources/combining/stacking.h"

#include <QDir>

namespace coppice {
namespace {

AddedTables ofKind(AddedTables added, AddedTable::Kind kind) {
    std::erase_if(added, [kind](const AddedTable& each) { return each.kind != kind; });
    return added;
}

bool hasAnyOf(const Table& table, const QStringList& names) {
    return std::ranges::any_of(matchNames(table.names(), names), [](int place) { return place >= 0; });
}

/// A bare name, which is all that a model keeps when it is handed on, may be another file's in this folder.
bool isWithinReach(const QString& path) {
    return QFileInfo(path).isAbsolute() && QFileInfo(path).isFile();
}

/// The file that was named in place of a join's own: one with its label or its name, or else the next that was named.
AddedTables::iterator successorOf(const AddedTable& earlier, AddedTables& named, const AddedTables& allEarlier) {
    const auto isFor = [](const AddedTable& each, const AddedTable& join) {
        return each.label.isEmpty() ? each.fileName() == join.fileName() : each.label == join.label;
    };
    const auto own = std::ranges::find_if(named, [&](const AddedTable& each) { return isFor(each, earlier); });
    return own != named.end() ? own : std::ranges::find_if(named, [&](const AddedTable& each) {
        return std::ranges::none_of(allEarlier, [&](const AddedTable& other) { return isFor(each, other); });
    });
}

/// The joins that give a table the columns that `like` got from its own.
AddedTables joinsLike(Table& table, const Table& like, AddedTables named) {
    const AddedTables earlier = ofKind(like.options.added, AddedTable::Kind::Join);
    AddedTables joins;
    for (AddedTable join : earlier) {
        if (const auto given = successorOf(join, named, earlier); given != named.end()) {
            join.path = given->path;
            join.dialect = given->dialect == Dialect() ? join.dialect : given->dialect;
            join.sheet = given->sheet.isEmpty() ? join.sheet : given->sheet;
            if (!given->ourKeys.isEmpty()) {
                join.ourKeys = given->ourKeys;
                join.theirKeys = given->theirKeys;
            }
            if (join.summaries.empty()) {
                join.summaries = given->summaries;
                join.latestBy = given->latestBy;
            }
            named.erase(given);
        } else if (hasAnyOf(table, join.columns) || !isWithinReach(join.path) ||
                   (joins.empty() && !hasAnyOf(table, join.ourKeys))) {
            continue;
        } else {
            table.notes << join.note(
                tr("It was read from %1, as in training.").arg(QDir::toNativeSeparators(QFileInfo(join.path).path())));
        }
        joins.push_back(std::move(join));
    }
    joins.insert(joins.end(), named.begin(), named.end());
    return joins;
}

void join(Table& table, AddedTable join, Progress& progress, const ReadHints& hints) {
    const TablePtr theirs = openAdded(table, join, progress, hints);
    if (join.ourKeys.isEmpty()) {
        const auto [ourKeys, theirKeys] = proposeKeys(table, *theirs, progress);
        throw Error(ourKeys.isEmpty() ? tr("--join needs --on, which names the key.")
                                      : tr("--join needs --on, which names the key. The likeliest is %1.")
                                            .arg(quoted(ourKeys.front() + '=' + theirKeys.front())),
                    Error::Kind::Usage);
    }
    join.path = theirs->path;
    join.sheet = theirs->sheet;
    progress.begin(tr("Matching rows"), 1);
    joinColumns(table, *theirs, std::move(join));
}

/// Takes off the last of the added tables.
void takeOff(Table& table) {
    const AddedTable last = table.options.added.back();
    table.options.added.pop_back();
    std::erase_if(table.columns, [&](const ColumnPtr& column) { return last.columns.contains(column->name); });
    std::erase_if(table.corrections, [&](const Correction& each) { return last.columns.contains(each.column); });
    table.notes.removeIf([&](const QString& note) { return note.startsWith(last.note({})); });
}

void keepFirstRows(Table& table, std::int64_t count) {
    const Rows rows = allRows(count);
    for (ColumnPtr& column : table.columns)
        column = withRows(*column, rows);
    for (Correction& correction : table.corrections)
        correction.otherColumn = correction.otherColumn ? withRows(*correction.otherColumn, rows) : nullptr;
}

} // namespace

TablePtr openAdded(const Table& first, const AddedTable& added, Progress& progress, const ReadHints& hints) {
    if (added.kind == AddedTable::Kind::Join) {
        const ImportOptions options{
            .dialect = added.dialect, .missing = first.options.missing, .types = {}, .sheet = added.sheet};
        const Table pattern = hints.like ? patternOfJoined(*hints.like, added) : Table();
        return openAlone(added.path, options, progress, {.like = pattern.columns.empty() ? nullptr : &pattern});
    }
    ImportOptions options = withoutTypes(first.options);
    options.sheet = added.sheet;
    // A column that is empty in the first table says nothing of its type.
    Table pattern = hints.like ? *hints.like : first;
    if (!hints.like)
        std::erase_if(pattern.columns, [](const ColumnPtr& column) { return holdsNothing(*column); });
    return openAlone(added.path, options, progress,
                     {.like = &pattern, .keepWritten = hints.keepWritten, .everyRow = hints.everyRow});
}

void addTables(Table& table, AddedTables added, Progress& progress, const ReadHints& hints) {
    std::vector<StackedPart> parts;
    for (AddedTable& each : ofKind(added, AddedTable::Kind::Stack)) {
        const TablePtr part = openAdded(table, each, progress, hints);
        each.path = part->path;
        parts.push_back({each, part});
    }
    const auto broughtSourceFile = [](const AddedTable& each) { return each.columns.contains(sourceFileColumn); };
    if (!parts.empty())
        stackRows(table, parts);
    else if (hints.like && !hints.keepWritten && std::ranges::any_of(hints.like->options.added, broughtSourceFile) &&
             !hasAnyOf(table, {sourceFileColumn}))
        addSourceFileColumn(table);
    added = ofKind(std::move(added), AddedTable::Kind::Join);
    for (const AddedTable& each : hints.like ? joinsLike(table, *hints.like, added) : added)
        join(table, each, progress, hints);
}

void changeAddedTables(Table& table, const AddedTables& added, Progress& progress) {
    const AddedTables& present = table.options.added;
    const AddedTables stacks = ofKind(added, AddedTable::Kind::Stack);
    AddedTables wanted = stacks;
    std::ranges::copy(ofKind(added, AddedTable::Kind::Join), std::back_inserter(wanted));
    const bool keepsRows = stacks == ofKind(present, AddedTable::Kind::Stack);
    const auto kept = keepsRows ? std::ranges::mismatch(present, wanted).in1 - present.begin() : 0;
    std::int64_t rows = table.rowCount();
    while (std::ssize(present) > kept) {
        rows -= present.back().kind == AddedTable::Kind::Stack ? present.back().rows : 0;
        takeOff(table);
    }
    if (rows < 1 || table.columns.empty())
        throw Error(
            tr("The project does not tell which rows of %1 are its own. Open the table again.").arg(table.fileName()));
    if (rows < table.rowCount())
        keepFirstRows(table, rows);
    addTables(table, {wanted.begin() + kept, wanted.end()}, progress);
}

} // namespace coppice
