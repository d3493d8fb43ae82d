#include "core/formats/reading/open_like.h"

#include "core/analysis/monitoring/column_matches.h"
#include "core/corrections/corrected_table.h"
#include "core/sources/open_table.h"

namespace coppice {

TablePtr openLike(const QString& path, const ImportOptions& options, const Analysis& analysis,
                  const ColumnMatches& more, Progress& progress) {
    const TablePtr pattern = patternFor(analysis, more);
    return withMatches(*correctedLike(openTable(path, options, progress, {.like = pattern.get()}), *pattern), analysis,
                       more);
}

} // namespace coppice
