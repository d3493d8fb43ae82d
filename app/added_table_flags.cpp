#include "app/added_table_flags.h"

#include "app/flags.h"
#include "core/recipe/recipe.h"

namespace coppice {
namespace {

AddedTable& latestJoin(AddedTables& added) {
    if (added.empty() || added.back().kind != AddedTable::Kind::Join)
        throw Error(tr("give it after the --join that it describes"), Error::Kind::Usage);
    return added.back();
}

void addKey(AddedTable& join, const QString& word) {
    const auto [ours, theirs] = splitPair(word);
    join.ourKeys << ours;
    join.theirKeys << (theirs.isEmpty() ? ours : theirs);
}

void addSummary(AddedTable& join, const QString& word) {
    const auto [key, column] = splitPair(word);
    const Summary summary = summaryKinds().parse(key);
    if (!column.isEmpty() && summary != Summary::Latest)
        throw Error(tr("only latest takes a column"), Error::Kind::Usage);
    join.summaries.push_back(summary);
    join.latestBy = column.isEmpty() ? join.latestBy : column;
}

} // namespace

void addAddedTableFlags(CLI::App& command, AddedTables& added) {
    const auto add = [&](const char* name, const char* placeholder, const Flags::Store& store, const char* help) {
        Flags(command, "Several tables (each repeatable)")
            .add(name, placeholder, store, help, true)
            ->trigger_on_parse();
    };
    add(
        "--append", "TABLE", [&](const QString& word) { added.push_back({AddedTable::Kind::Stack, word}); },
        "Add its rows, by column name");
    add(
        "--join", "TABLE", [&](const QString& word) { added.push_back({AddedTable::Kind::Join, word}); },
        "Add its columns; the flags below follow it");
    add(
        "--on", "OURS[=THEIRS]", [&](const QString& word) { addKey(latestJoin(added), word); },
        "A key that links the rows");
    add(
        "--summarise", "count|sum|mean|latest[=COLUMN]",
        [&](const QString& word) { addSummary(latestJoin(added), word); }, "What to take of rows that share a key");
    add(
        "--join-sheet", "NAME", [&](const QString& word) { latestJoin(added).sheet = word; },
        "Its sheet, or its table in a database");
    add(
        "--join-encoding", "NAME", [&](const QString& word) { latestJoin(added).dialect.encoding = word; },
        "Its encoding");
}

} // namespace coppice
