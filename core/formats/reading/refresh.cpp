#include "core/formats/reading/refresh.h"

#include "core/data/matching.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"

#include <QSet>

namespace coppice {

TablePtr openSuccessor(const QString& path, const TablePtr& table, const Settings& settings, Progress& progress) {
    const TablePtr earlier = sourceOf(table);
    auto source = std::make_shared<Table>(*openTable(path, earlier->options, progress, {.like = earlier.get()}));
    source->options = earlier->options;
    const std::vector<int> places = matchNames(source->names(), earlier->names());
    for (int index = 0; index < earlier->columnCount(); ++index) {
        if (places[index] < 0 || source->columns[places[index]]->name == earlier->columns[index]->name)
            continue;
        auto renamed = std::make_shared<Column>(*source->columns[places[index]]);
        renamed->name = earlier->columns[index]->name;
        source->columns[places[index]] = renamed;
    }
    TablePtr successor = prepared(source, recipeOf(*table), Fit::Columns, progress);
    QStringList needed = QStringList(settings.target) + settings.features.value_or(QStringList());
    if (!settings.weights.column.isEmpty())
        needed << settings.weights.column;
    for (const ScoreChoice& score : settings.scores)
        needed << score.column;
    const QStringList list = successor->names();
    const QSet<QString> names(list.begin(), list.end());
    QStringList absent;
    for (const QString& name : needed)
        if (!names.contains(name))
            absent << quoted(name);
    if (!absent.isEmpty())
        throw Error(plural("%1 lacks %n columns that the set-up uses: %2. Add them to the file, or untick them first.",
                           "%1 lacks %n column that the set-up uses: %2. Add it to the file, or untick it first.",
                           absent.size())
                        .arg(successor->fileName(), listText(absent, 30)));
    if (!settings.holdout.condition.isEmpty())
        parseCondition(settings.holdout.condition, *successor);
    return successor;
}

} // namespace coppice
