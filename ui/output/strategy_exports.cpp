#include "ui/output/strategy_exports.h"

#include "core/formats/grids/workbook.h"
#include "ui/drawing/strategy/strategy_pictures.h"
#include "ui/drawing/strategy/strategy_section.h"
#include "ui/slides/grid_picture.h"
#include "ui/slides/strategy_slides.h"

namespace coppice {
namespace {

AppraisalPtr requestedAppraisal(const ExportRequest& request) {
    if (!hasStrategy(request))
        throw Error(tr("The decisions have no values or champion. Give them some in Compare › Decisions, or with "
                       "coppice decide."));
    Progress brief;
    return appraise(request.analysis, brief);
}

using StrategyGrid = Grid (*)(const Appraisal&, const Style&);
using StrategyPicture = std::function<Picture(const AppraisalPtr&, const ExportRequest&)>;

Export strategyExport(const char* key, const char* title, StrategyGrid gridOf, const StrategyPicture& pictureOf,
                      bool (*needs)(const Strategy&) = nullptr) {
    const auto document = [=](const ExportRequest& request, Progress&) {
        const Grid grid = gridOf(*requestedAppraisal(request), {});
        return prepareExport([=, format = request.format](QIODevice& file, Progress& progress) {
            if (format == "xlsx")
                writeWorkbook(file, {sheetOf(title, grid)}, progress);
            else
                writeCsv(file, withExactFigures(grid), progress);
        });
    };
    return {.key = key,
            .title = title,
            .formats = imageFormats().keys() << "csv" << "xlsx",
            .applies =
                [=](const ExportRequest& request) {
                    return hasStrategy(request) && (!needs || needs(strategyOf(*request.analysis)));
                },
            .picture = [=](const ExportRequest& request) { return pictureOf(requestedAppraisal(request), request); },
            .document = document};
}

Export strategyTableExport(const char* key, const char* title, StrategyGrid gridOf,
                           QString (*subtitleOf)(const Appraisal&), bool (*needs)(const Strategy&) = nullptr) {
    const auto pictureOf = [=](const AppraisalPtr& appraisal, const ExportRequest& request) {
        Picture picture = tablePicture(gridOf(*appraisal, request.style), request.theme());
        picture.title = tr(title);
        picture.subtitle = subtitleOf(*appraisal);
        return picture;
    };
    Export made = strategyExport(key, title, gridOf, pictureOf, needs);
    made.slides = [=](const ExportRequest& request, const SlideDesign& design, Progress&) {
        const AppraisalPtr appraisal = requestedAppraisal(request);
        const Grid grid = gridOf(*appraisal, request.style);
        Slide slide = slideOf(gridPicture(grid, design.theme()), tr(title), subtitleOf(*appraisal), termsOfGrid(grid));
        slide.picture = request.captioned(slide.picture);
        return std::vector{slide};
    };
    return made;
}

Export decisionsExport() {
    Export made = strategyExport("decisions", QT_TR_NOOP("Decisions in money"), decisionValueGrid,
                                 [](const AppraisalPtr& appraisal, const ExportRequest& request) {
                                     return strategyPicture(appraisal, request.cutoff, request.theme());
                                 });
    made.slides = [](const ExportRequest& request, const SlideDesign& design, Progress&) {
        const AppraisalPtr appraisal = requestedAppraisal(request);
        Slide slide = appraisal->hasChampion ? championSlide(appraisal, /*withChart=*/true, design.theme())
                                             : valueSlide(appraisal, request.cutoff, design.theme());
        slide.picture = request.captioned(slide.picture);
        return std::vector{slide};
    };
    return made;
}

Grid requiredSwaps(const Appraisal& appraisal, const Style& style) {
    if (!appraisal.hasChampion)
        throw Error(tr("There is no champion to compare with. Choose one that is not the current model."));
    return swapGrid(appraisal, style);
}

} // namespace

std::vector<Export> strategyExports() {
    return {
        decisionsExport(),
        strategyExport(
            "value-curve", QT_TR_NOOP("Value by share"),
            [](const Appraisal& appraisal, const Style&) { return valueChartPoints(appraisal); },
            [](const AppraisalPtr& appraisal, const ExportRequest& request) {
                return valueChart(appraisal, request.cutoff, request.theme());
            },
            [](const Strategy& strategy) { return strategy.values.size() > 1; }),
        strategyTableExport("swaps", QT_TR_NOOP("Who is treated differently"), requiredSwaps, strategyFinding,
                            [](const Strategy& strategy) { return !strategy.champion.isEmpty(); }),
        strategyTableExport("segment-values", QT_TR_NOOP("Value of each segment"), segmentValueGrid, strategyFinding),
        strategyTableExport(
            "decisions-by", QT_TR_NOOP("Decisions by group or month"),
            [](const Appraisal& appraisal, const Style& style) {
                return decisionGroupGrid(appraisal, decisionsBy(appraisal, appraisal.strategy().groupedBy), style);
            },
            [](const Appraisal& appraisal) {
                return groupsFinding(appraisal, decisionsBy(appraisal, appraisal.strategy().groupedBy));
            })};
}

Picture withStrategyCaption(Picture picture, const ExportRequest& request) {
    if (!makesDecisions(request.analysis->current()))
        return picture;
    QStringList lines = {picture.subtitle, overrulingText(strategyOf(*request.analysis))};
    try {
        if (hasStrategy(request))
            lines << decisionTotalsText(*requestedAppraisal(request));
    } catch (const Error&) {
        lines << tr("The decisions could not be valued."); // the tree itself is still worth drawing
    }
    lines.removeAll(QString());
    picture.subtitle = lines.join(QStringLiteral(" · "));
    return picture;
}

} // namespace coppice
