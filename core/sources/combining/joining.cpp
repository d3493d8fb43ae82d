#include "core/sources/combining/joining.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/sums.h"
#include "core/data/limits.h"
#include "core/sources/combining/combined_columns.h"

#include <QFileInfo>

namespace coppice {
namespace {

JoinOutlook outlookOfMatch(const KeyMatch& match, const std::vector<ColumnPtr>& ourKeys,
                           const std::vector<ColumnPtr>& theirKeys) {
    constexpr int examples = 3;
    JoinOutlook outlook{std::ssize(match.ours), match.matchedRows()};
    for (Row row = 0; row < match.ours.size() && outlook.unmatched.size() < examples; ++row)
        if (match.ours[row] < 0 && !ourKeys.front()->isMissing(row))
            if (const QString key = keyText(ourKeys, row); !outlook.unmatched.contains(key))
                outlook.unmatched << key;
    if (const std::optional<Row> row = match.firstRepeat())
        outlook.repeated = keyText(theirKeys, *row);
    return outlook;
}

QString withLabel(const QString& name, const AddedTable& join) {
    return QStringLiteral("%1 (%2)").arg(name, join.label);
}

class Joiner {
public:
    Joiner(Table& ours, const Table& theirs, AddedTable& join)
        : ours_(ours), theirs_(theirs), join_(join), earlierNames_(std::exchange(join.columns, {})),
          taken_(ours.names()), ourKeys_(ours.columnsNamed(join.ourKeys)),
          theirKeys_(theirs.columnsNamed(join.theirKeys)), match_(matchKeys(ourKeys_, theirKeys_)) {}

    JoinOutlook outlook() const { return outlookOfMatch(match_, ourKeys_, theirKeys_); }

    void addColumns() {
        std::vector<ColumnPtr> columns = theirs_.columns;
        std::erase_if(columns, [&](const ColumnPtr& column) { return std::ranges::count(theirKeys_, column) > 0; });
        if (asks(Summary::Count))
            addCounts();
        if (join_.summaries.empty() || asks(Summary::Latest))
            addCells(columns);
        for (const ColumnPtr& column : columns)
            if (const ColumnPtr best = proposedFor(column);
                best->type == ColumnType::Number && (asks(Summary::Sum) || asks(Summary::Mean)))
                addSums(*best);
    }

private:
    bool asks(Summary summary) const { return std::ranges::count(join_.summaries, summary) > 0; }

    /// A column keeps the name that it got when the join was first made.
    QString nameFor(const QString& wanted) {
        const QString labelled = withLabel(wanted, join_);
        QString name = earlierNames_.contains(labelled) || matchName(taken_, wanted) >= 0 ? labelled : wanted;
        for (int copy = 2; matchName(taken_, name) >= 0; ++copy)
            name = QStringLiteral("%1 (%2)").arg(labelled).arg(copy);
        taken_ << name;
        join_.columns << name;
        return name;
    }

    /// A sum cannot be corrected afterwards, so it is made of the corrected numbers.
    ColumnPtr proposedFor(const ColumnPtr& column) const {
        for (const Correction& proposal : theirs_.corrections)
            if (proposal.column == column->name && proposal.otherColumn && !proposal.isOn)
                return proposal.otherColumn;
        return column;
    }

    /// For each of our rows, the latest of theirs with its key.
    Rows matchingRows() const {
        const Column* const dates = join_.latestBy.isEmpty() ? nullptr : theirs_.column(join_.latestBy).get();
        if (dates && dates->isCategory())
            throw Error(tr("%1 in %2 holds no dates or numbers, so it cannot tell which row is the latest.")
                            .arg(quoted(dates->name), theirs_.fileName()));
        std::vector<Row> ofKeys(match_.keyCount, noRow);
        for (Row row = 0; row < match_.theirs.size(); ++row) {
            if (match_.theirs[row] < 0)
                continue;
            Row& latest = ofKeys[match_.theirs[row]];
            if (latest == noRow || !dates || dates->isMissing(latest) || dates->numbers[row] >= dates->numbers[latest])
                latest = row;
        }
        Rows rows(match_.ours.size());
        std::ranges::transform(match_.ours, rows.begin(), [&](int key) { return key < 0 ? noRow : ofKeys[key]; });
        return rows;
    }

    void addCells(const std::vector<ColumnPtr>& columns) {
        const Rows rows = matchingRows();
        QStringList names;
        for (const ColumnPtr& column : columns) {
            names << nameFor(column->name);
            if (const QString label = theirs_.labels.value(column->name); !label.isEmpty())
                ours_.labels.insert(names.back(), names.back() == column->name ? label : withLabel(label, join_));
            if (theirs_.codeOrders.contains(column->name))
                ours_.codeOrders.insert(names.back(), theirs_.codeOrders[column->name]);
            for (Correction proposal : theirs_.corrections) {
                if (proposal.column != column->name || !proposal.otherColumn)
                    continue;
                proposal.column = names.back();
                proposal.otherColumn = gathered(*proposal.otherColumn, rows, names.back());
                proposal.notesIfOff.clear();
                ours_.corrections.push_back(std::move(proposal));
            }
        }
        const std::size_t first = ours_.columns.size();
        ours_.columns.resize(first + columns.size());
        parallelFor(std::ssize(columns), [&](std::int64_t index) {
            ours_.columns[first + index] = gathered(*columns[index], rows, names.at(index));
        });
    }

    void addByKey(const QString& name, const std::vector<double>& values, double unmatched) {
        auto column = std::make_shared<Column>(Column{nameFor(name), ColumnType::Number, {}, {}, {}});
        column->numbers.resize(match_.ours.size());
        std::ranges::transform(match_.ours, column->numbers.begin(),
                               [&](int key) { return key < 0 ? unmatched : values[key]; });
        ours_.columns.push_back(std::move(column));
    }

    void addCounts() {
        std::vector<double> counts(match_.keyCount);
        for (const int key : match_.theirs)
            if (key >= 0)
                ++counts[key];
        addByKey(join_.label + " count", counts, 0);
    }

    void addSums(const Column& column) {
        std::vector<PreciseSum> sums(match_.keyCount);
        std::vector<double> counts(match_.keyCount), values(match_.keyCount);
        for (Row row = 0; row < match_.theirs.size(); ++row) {
            if (match_.theirs[row] < 0 || column.isMissing(row))
                continue;
            sums[match_.theirs[row]] += column.numbers[row];
            ++counts[match_.theirs[row]];
        }
        for (const Summary summary : {Summary::Sum, Summary::Mean}) {
            if (!asks(summary))
                continue;
            std::ranges::transform(sums, counts, values.begin(), [summary](const PreciseSum& sum, double count) {
                const double value = summary == Summary::Sum ? sum.value() : sum.dividedBy(count);
                return count > 0 && std::isfinite(value) ? value : missingNumber;
            });
            addByKey(column.name + ' ' + summaryKinds().key(summary), values, missingNumber);
        }
    }

    Table& ours_;
    const Table& theirs_;
    AddedTable& join_;
    QStringList earlierNames_, taken_;
    std::vector<ColumnPtr> ourKeys_, theirKeys_;
    KeyMatch match_;
};

} // namespace

QString JoinOutlook::text() const {
    if (matchedRows == rows)
        return plural("All %n rows find a match.", "The %n row finds a match.", rows);
    const QString share =
        tr("%1 of %2 find a match (%3).")
            .arg(countText(matchedRows), rowsText(rows), percentText(static_cast<double>(matchedRows) / rows));
    return share + ' ' +
           (unmatched.isEmpty() ? tr("The others have no key, and get missing values.")
                                : tr("The others, such as %1, get missing values.").arg(listText(unmatched)));
}

JoinOutlook outlookOf(const Table& ours, const Table& theirs, const AddedTable& join) {
    const std::vector<ColumnPtr> ourKeys = ours.columnsNamed(join.ourKeys);
    const std::vector<ColumnPtr> theirKeys = theirs.columnsNamed(join.theirKeys);
    return outlookOfMatch(matchKeys(ourKeys, theirKeys), ourKeys, theirKeys);
}

void joinColumns(Table& ours, const Table& theirs, AddedTable join) {
    const bool isFirstTime = join.label.isEmpty();
    if (isFirstTime)
        join.label = theirs.sheets.size() > 1 ? theirs.sheet : QFileInfo(theirs.path).baseName();
    const TablePtr before = ours.written ? std::make_shared<Table>(ours) : nullptr;
    Joiner joiner(ours, theirs, join);
    const JoinOutlook outlook = joiner.outlook();
    if (!outlook.repeated.isEmpty() && join.summaries.empty())
        throw Error(tr("%1 has several rows for the key %2, and a join may not multiply rows. Add a second key, or "
                       "summarise those rows by their count, sum, mean or latest (--summarise).")
                        .arg(theirs.fileName(), outlook.repeated));
    if (outlook.matchedRows == 0 && isFirstTime)
        throw Error(tr("No row of %1 finds its key in %2, which lacks %3. Choose other keys.")
                        .arg(ours.fileName(), theirs.fileName(), listText(outlook.unmatched)));
    joiner.addColumns();
    if (join.columns.isEmpty())
        throw Error(tr("%1 has no column to add that way. Choose its count, or another table.").arg(theirs.fileName()));
    if (ours.columnCount() > limits::columns)
        throw Error(tr("With %1 the table would have more than %2, which is the limit.")
                        .arg(theirs.fileName(), columnsText(limits::columns)));
    ours.notes << join.note(plural("Added %n columns.", "Added %n column.", join.columns.size()) + ' ' +
                            outlook.text());
    for (const QString& note : theirs.notes)
        ours.notes << join.note(note);
    if (before)
        ours.written = writtenCellsOfParts(ours, {before});
    join.rows = outlook.matchedRows;
    ours.options.added.push_back(std::move(join));
}

Table patternOfJoined(const Table& like, const AddedTable& join) {
    Table pattern = like;
    pattern.options = {};
    pattern.sheet = join.sheet;
    pattern.columns.clear();
    const QString label = withLabel({}, join);
    for (const ColumnPtr& column : like.columns) {
        if (!join.columns.contains(column->name))
            continue;
        pattern.columns.push_back(column);
        if (!column->name.endsWith(label))
            continue;
        auto own = std::make_shared<Column>(*column);
        own->name.chop(label.size());
        pattern.columns.back() = own;
    }
    return pattern;
}

} // namespace coppice
