#include "core/formats/grids/validation_grids.h"
#include "core/validation/traffic_lights.h"
#include "ui/drawing/report/sections.h"
#include "ui/drawing/validation/reviewed.h"

namespace coppice {
namespace {

/// The reviews that have something. A workbook takes them all. Pages take the judged sample, the newest, and any with a
/// red finding on one of the topics.
std::vector<const Review*> reviewsToShow(Reporter& to, ReviewNeed has, const QList<Topic>& concerns) {
    const std::vector<Review>& reviews = to.validation().reviews;
    std::vector<const Review*> shown;
    for (auto index = std::ssize(reviews) - 1; index >= 0; --index) {
        const bool isRed = std::ranges::any_of(to.findings(), [&](const Finding& finding) {
            return finding.review == index && finding.light == Light::Red && concerns.contains(finding.topic);
        });
        if (has(reviews[index]) && (to.report.isWorkbook() || shown.empty() || index == 0 || isRed))
            shown.push_back(&reviews[index]);
    }
    std::ranges::reverse(shown);
    return shown;
}

/// What its figures mean, each said once.
QString termsOf(const Grid& grid) {
    QStringList explained;
    QStringList terms;
    for (const Grid::Heading& heading : grid.headings) {
        if (heading.isText || heading.explanation.isEmpty() || explained.contains(heading.explanation))
            continue;
        explained << heading.explanation;
        terms << tr("%1: %2").arg(heading.title, heading.explanation);
    }
    return terms.join(' ');
}

void addReviewChart(Reporter& to, const char* key, const Review& review, const QString& feature = {}) {
    to.input.validating.sample = review.key;
    to.input.validating.feature = feature;
    to.addChart(key, 0.8 * Reporter::chartHeight);
}

/// Pages have the bands in a chart, and a workbook in a table.
void addBands(Reporter& to, const char* chart, const Review& review, const Shift& shift, const QString& name) {
    if (shift.bands.empty())
        return;
    addReviewChart(to, chart, review, shift.column);
    SheetStack::Tags tags = sampleTag(review.name);
    tags.emplace_back(tr("Of"), name);
    if (to.report.isWorkbook())
        to.report.addGrid(shiftGrid(shift), {.sheet = tr("Shift by band"), .tags = tags});
}

void addShifts(Reporter& to, const Review& review) {
    constexpr int mostCharts = 3;
    to.report.addHeading(tr("Stability (%1)").arg(review.name));
    if (!review.features.empty())
        to.report.addGrid(featureShiftGrid(review, to.limits(), to.style()),
                          {.sheet = tr("Stability"), .tags = sampleTag(review.name)});
    int charts = 0;
    for (const Shift& shift : review.features) {
        const Light light = rulingOn(review, shift, to.limits()).light;
        if (to.report.isWorkbook() || (isAlert(light) && ++charts <= mostCharts))
            addBands(to, "distribution", review, shift, to.style().columnName(shift.column));
    }
    if (!review.shift)
        return;
    addBands(to, "score-shift", review, review.shift->score, tr("The score"));
    addBands(to, "leaf-shift", review, review.shift->leaves, tr("The leaves"));
}

} // namespace

void writeFindings(Reporter& to) {
    to.report.addHeading(tr("Validation findings: %1").arg(to.result.title()));
    to.report.addGrid(findingGrid(to.validation(), to.findings()), {.sheet = tr("Findings"), .isWhole = true});
    for (const QString& note : to.validation().notes)
        to.report.addParagraph(note);
    to.report.addHeading(tr("Limits"));
    to.report.addGrid(limitGrid(to.limits()));
}

void writeCalibration(Reporter& to) {
    bool isFirst = true;
    for (const Review* review : reviewsToShow(to, hasGrades, {Topic::Calibration})) {
        const Grid tests = calibrationGrid(*review->calibration);
        const Grid grades = gradeGrid(*to.analysis.experiment, *review->calibration, to.limits());
        to.report.addHeading(tr("Calibration (%1)").arg(review->name));
        to.report.addGrid(tests, {.sheet = tr("Calibration"), .tags = sampleTag(review->name)});
        to.report.addGrid(grades, {.sheet = tr("Grades"), .tags = sampleTag(review->name)});
        if (std::exchange(isFirst, false))
            to.report.addParagraph(termsOf(tests) + ' ' + termsOf(grades));
        addReviewChart(to, "calibration", *review);
    }
}

bool hasReportedGroups(const ChartInput& input) {
    return !input.validating.choices.by.isEmpty();
}

void writeGroups(Reporter& to) {
    bool hasPeriods = false;
    for (const Review* review : reviewsToShow(to, hasGroups, {Topic::Groups})) {
        const Groups& groups = *review->groups;
        to.report.addHeading(tr("By %1 (%2)").arg(to.style().columnName(groups.column), review->name));
        to.report.addGrid(groupGrid(*review, to.limits()), {.sheet = tr("Groups"), .tags = sampleTag(review->name)});
        hasPeriods |= groups.arePeriods;
        if (!groups.arePeriods &&
            std::ranges::any_of(groups.groups, [](const RankedGroup& group) { return group.ranking != nullptr; }))
            addReviewChart(to, "groups", *review);
    }
    // Without a sample, it runs through them all.
    if (hasPeriods)
        addReviewChart(to, "periods", {});
}

bool hasReportedTables(const ChartInput& input) {
    return hasShifts(*input.analysis);
}

void writeStability(Reporter& to) {
    if (!to.analysis.newTables.empty()) {
        to.report.addHeading(tr("New tables"));
        const Grid history = historyGrid(to.validation(), to.style());
        to.report.addGrid(history, {.isWhole = true});
        to.report.addParagraph(termsOf(history));
        to.addChart("history");
    }
    for (const Review* review :
         reviewsToShow(to, hasAnyShift, {Topic::ScoreShift, Topic::FeatureShift, Topic::LeafShift}))
        addShifts(to, *review);
}

bool hasReportedFolds(const ChartInput& input) {
    return std::ranges::any_of(input.analysis->models,
                               [](const ModelResult& result) { return result.crossValidated != nullptr; });
}

void writeFolds(Reporter& to) {
    to.report.addHeading(tr("Cross-validation"));
    to.report.addGrid(foldGrid(to.analysis));
    if (to.result.crossValidated)
        to.addChart("folds", 0.8 * Reporter::chartHeight);
}

} // namespace coppice
