#include "ui/drawing/validation/listed_groups.h"

#include "core/formats/grids/validation_grids.h"
#include "core/validation/traffic_lights.h"

#include <cmath>
#include <map>

namespace coppice {
namespace {

bool hasPeriods(const Review& review) {
    return hasGroups(review) && review.groups->arePeriods;
}

} // namespace

bool hasTimeline(const Validation& validation) {
    return std::ranges::count_if(validation.reviews, hasPeriods) > 1;
}

std::vector<ListedGroup> groupsListed(const Review& review, const Limits& limits) {
    std::vector<ListedGroup> listed;
    for (const RankedGroup& group : review.groups->groups)
        listed.push_back({&review, static_cast<int>(listed.size()), group.title, rulingOn(review, group, limits)});
    return listed;
}

std::vector<ListedGroup> timelineOf(const Validation& validation, const Limits& limits) {
    const Figures& judged = validation.reviews.front().figures;
    const QStringList names = shortNames(validation);
    std::vector<ListedGroup> all;
    QHash<QString, int> uses;
    for (const Review& review : validation.reviews) {
        if (!hasPeriods(review))
            continue;
        // A period is judged within its sample, which would hide a fall of the whole sample.
        const bool hasFallen = review.table && isAlert(rulingOnFall(judged, review.figures, limits).light);
        for (ListedGroup& period : groupsListed(review, limits)) {
            if (const Ruling fall = rulingOnFall(judged, period.group().figures, limits);
                hasFallen && isAlert(fall.light) && period.ruling.light != Light::TooFew)
                period.ruling = worseOf(period.ruling, fall);
            ++uses[period.label];
            all.push_back(std::move(period));
        }
    }
    for (ListedGroup& period : all)
        if (uses[period.label] > 1)
            period.label = tr("%1, %2").arg(period.label, names[period.review - validation.reviews.data()]);
    std::ranges::stable_sort(all, {},
                             [](const ListedGroup& period) { return std::fmin(period.group().start, HUGE_VAL); });
    return all;
}

Grid timelineGrid(const std::vector<ListedGroup>& periods, const Limits& limits) {
    std::map<const Review*, Grid> grids;
    std::vector<std::vector<Grid::Cell>> rows;
    for (const ListedGroup& period : periods) {
        if (!grids.contains(period.review))
            grids[period.review] = groupGrid(*period.review, limits);
        const Grid& own = grids[period.review];
        std::vector<Grid::Cell>& cells = rows.emplace_back();
        for (int column = 0; column < own.columnCount() - 2; ++column)
            cells.push_back(own.cell(period.row, column));
        cells.push_back(lightCell(period.ruling.light));
        cells.push_back({period.ruling.rule});
        cells.push_back({period.review->name});
    }
    std::vector<Grid::Heading> headings = grids[periods.front().review].headings;
    headings.push_back({tr("Sample"), {}, true});
    return Grid::of(std::move(headings), std::move(rows));
}

} // namespace coppice
