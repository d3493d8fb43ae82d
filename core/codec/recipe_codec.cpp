#include "core/codec/recipe_codec.h"

#include "core/recipe/preparation.h"

namespace coppice::codec {

QCborArray writeRecipeOf(const Table& table) {
    QCborArray steps;
    for (const Step& step : recipeOf(table))
        steps.append(QCborMap{{"kind", kindOf(step).key},
                              {"column", step.column},
                              {"text", step.text},
                              {"values", QCborArray::fromStringList(step.values)}});
    return steps;
}

TablePtr readPrepared(const Field& field, const TablePtr& table, Progress& progress) {
    Recipe recipe;
    for (const Field& item : field.isSet() ? field.items() : std::vector<Field>()) {
        const auto kind = std::ranges::find_if(
            stepKinds(), [key = item["kind"].text()](const StepKind& each) { return key == each.key; });
        item["kind"].require(kind != stepKinds().end());
        const Step& step =
            recipe.emplace_back(Step{kind->kind, item["column"].text(), item["text"].text(), item["values"].texts()});
        item.require(step.column.isEmpty() == (step.kind == Step::Kind::Filter) && !step.values.contains(QString()));
    }
    return table->preparation && recipe == recipeOf(*table) ? table : prepared(table, recipe, Fit::Columns, progress);
}

} // namespace coppice::codec
