#pragma once

#include "ui/drawing/report/report.h"
#include "ui/slides/slide_design.h"

namespace coppice {

class DeckMaker;

/// A slide of the report that the analyst can leave out. A long table goes on over more.
struct DeckSection {
    /// In flags and projects.
    const char* key;
    /// Not yet translated.
    const char* title;
    Slide (DeckMaker::*make)() const;
    bool (*applies)(const ChartInput&);
};

/// In the deck's order.
const std::vector<DeckSection>& deckSections();

/// The report as slides that are not yet fitted: a cover, and then one for each section, whose title states its result
/// and whose notes give the method.
std::vector<Slide> composeDeck(const ChartInput& input, const SlideDesign& design, const ReportOptions& options,
                               Progress& progress);
/// The tree's segments as a table, up to so many.
Slide segmentSlide(const Analysis& analysis, const ModelResult& tree, const Theme& theme, int most);

} // namespace coppice
