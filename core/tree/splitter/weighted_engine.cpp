#include "core/tree/splitter/grower.h"
#include "core/tree/splitter/weighted_criteria.h"

namespace coppice::splitter {

Engine weightedEngine(Criterion criterion, int classCount) {
    return engineAmong<TwoWeightedClasses, ManyWeightedClasses, SquaredError<true>>(criterion, classCount);
}

} // namespace coppice::splitter
