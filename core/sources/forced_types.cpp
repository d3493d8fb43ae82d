#include "core/sources/forced_types.h"

#include "core/data/matching.h"

#include <algorithm>

namespace coppice {
namespace {

bool holdsFlags(const Column& column) {
    return column.type == ColumnType::Number && std::ranges::all_of(column.numbers, [](double value) {
               return value == 0 || value == 1 || std::isnan(value);
           });
}

} // namespace

std::vector<ForcedType> forcedTypes(const QStringList& names, const Table& table, const Table* like) {
    std::vector<ForcedType> types(names.size());
    if (like) {
        const QStringList known = like->names();
        std::vector<bool> named(known.size());
        for (const QString& list : like->options.types.keys())
            for (const QString& each : splitNames(list, known))
                if (const int index = matchName(known, each); index >= 0)
                    named[index] = true;
        const std::vector<int> places = matchNames(names, known);
        for (std::size_t index = 0; index < places.size(); ++index)
            if (places[index] >= 0)
                types[places[index]] = {like->columns[index]->type, named[index], holdsFlags(*like->columns[index])};
    }
    for (const auto& [name, type] : table.options.types.asKeyValueRange())
        for (const QString& each : splitNames(name, names))
            types[requireName(names, each, table.fileName())] = {type, true};
    return types;
}

} // namespace coppice
