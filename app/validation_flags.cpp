#include "app/validation_flags.h"

#include "core/recipe/preparation.h"
#include "core/validation/partition.h"

namespace coppice {

ValidationChoices choicesOf(const Arguments& arguments, ValidationChoices saved, const Table& table) {
    if (arguments.period && arguments.by.isEmpty() && saved.by.isEmpty())
        throw Error(tr("--period needs --by, which names the date column."), Error::Kind::Usage);
    saved.period = arguments.period.value_or(saved.period);
    if (arguments.by.isEmpty())
        return saved;
    const Column& column = *table.column(arguments.by);
    if (arguments.period && column.type != ColumnType::Date)
        throw Error(tr("%1 is not read as dates, so it has no periods. Leave out --period, or choose another column.")
                        .arg(quoted(column.name)));
    saved.by = column.name;
    return saved;
}

void requireGroups(const Arguments& arguments, const ValidationChoices& choices, const Sample& sample) {
    if (arguments.by.isEmpty())
        return;
    const ColumnPtr column = sample.columnToGroupBy(choices.by);
    if (!column)
        throw Error(tr("%1 has no column named %2 with at most %3 values to group by. Choose another.")
                        .arg(sample.table->fileName(), quoted(choices.by), countText(mostGroups)));
    partitionBy(*column, sample.rows, choices.period); // throws if there are too many
}

ColumnMatches matchesOf(const Arguments& arguments, const Analysis& analysis) {
    const TablePtr& table = analysis.experiment->table;
    const QStringList ours = sourceOf(table)->names() + table->names();
    ColumnMatches matches;
    for (const QString& word : arguments.renames) {
        // Either name may hold the sign too.
        qsizetype sign = word.indexOf('=');
        while (sign < word.lastIndexOf('=') && matchName(ours, word.mid(sign + 1)) < 0)
            sign = word.indexOf('=', sign + 1);
        if (sign <= 0 || sign == word.size() - 1)
            throw Error(tr("--rename takes THEIRS=OURS, such as salary=income, and not %1.").arg(quoted(word)),
                        Error::Kind::Usage);
        if (matches.contains(word.left(sign)))
            throw Error(tr("--rename matches %1 twice. Keep one of them.").arg(quoted(word.left(sign))),
                        Error::Kind::Usage);
        matches.insert(word.left(sign), word.mid(sign + 1));
    }
    return matches;
}

} // namespace coppice
