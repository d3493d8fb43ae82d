#pragma once

#include "core/codec/field.h"
#include "core/models/tree_model.h"

namespace coppice::codec {

QCborArray writeHandEdits(const std::vector<HandEdit>& edits);
/// Reads the tree's numbers and edits, where it has any.
void readIdentities(const Field& field, Tree& tree);

QCborMap writePruningState(const TreeModel& model, const std::function<QCborMap(const Tree&)>& writeTree);
/// Nothing for a tree that is the `trained` path's at `step`, if none are stored.
std::optional<PruningState> readPruningState(const Field& field, const TreePtr& tree,
                                             const std::shared_ptr<const PruningPath>& trained, int step,
                                             const std::function<TreePtr(const Field&)>& readTree);

} // namespace coppice::codec
