#pragma once

#include "core/strategy/appraisal.h"
#include "ui/slides/slide_design.h"

namespace coppice {

QString findingAsTitle(const Appraisal& appraisal);
/// What each decision is worth, under the chart of the value if there is one.
Slide valueSlide(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme);
/// The gain over the champion, and who is treated differently. The appraisal has a champion.
Slide championSlide(const AppraisalPtr& appraisal, bool withChart, const Theme& theme);

} // namespace coppice
