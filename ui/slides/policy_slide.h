#pragma once

#include "core/analysis/analysis.h"
#include "ui/slides/slide_design.h"

namespace coppice {

/// Whether every leaf has a decision, and some branch has the same one throughout.
bool hasBrieferPolicy(const Tree& tree);
/// The decisions in as few rules as the tree allows. The commonest decision needs none, since it takes the rest.
Slide policySlide(const Analysis& analysis, const ModelResult& result, const Theme& theme);

} // namespace coppice
