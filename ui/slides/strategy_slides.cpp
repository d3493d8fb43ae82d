#include "ui/slides/strategy_slides.h"

#include "core/analysis/wording/narrative.h"
#include "core/formats/strategy/strategy_text.h"
#include "ui/drawing/chart/charts.h"
#include "ui/drawing/strategy/strategy_pictures.h"
#include "ui/slides/grid_picture.h"

#include "core/strategy/swap_set.h"
#include <QRegularExpression>

namespace coppice {
namespace {

/// The swaps, with who they are where the two sides decide differently.
Grid describedSwaps(const Appraisal& appraisal, const Style& style) {
    Progress brief;
    QStringList descriptions;
    for (const auto& [champion, challenger] : swapPairs(appraisal))
        descriptions << (champion == challenger ? QString()
                                                : swapSetOf(appraisal, champion, challenger, style, brief).description);
    const Grid swaps = swapGrid(appraisal, style);
    Grid grid = swaps;
    grid.headings.push_back({tr("Who they are"), {}, true});
    grid.cell = [swaps, descriptions](int row, int column) {
        return column < swaps.columnCount() ? swaps.cell(row, column) : Grid::Cell{descriptions[row]};
    };
    return grid;
}

} // namespace

QString findingAsTitle(const Appraisal& appraisal) {
    // Office may break a line after a hyphen, but not after a minus sign.
    const QString sentence = strategyFinding(appraisal).replace(QRegularExpression(R"( -(?=\d))"), " −");
    return sentence.endsWith('.') ? sentence.chopped(1) : sentence;
}

Slide valueSlide(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme) {
    const Analysis& analysis = *appraisal->analysis;
    const SampleAppraisal& on = appraisal->judged();
    QString title = findingAsTitle(*appraisal);
    if (makesDecisions(analysis.current()) && !appraisal->decisions.value(0).isEmpty()) {
        title = tr("%1 goes to %2 of %3")
                    .arg(quoted(appraisal->decisions[0]), percentText(on.byDecision[0].weight / on.all.weight),
                         theme.style.rows());
        if (appraisal->valuedCount > 0)
            title = tr("%1, and all decisions together are worth %2").arg(title, moneyText(on.all.value));
    }
    const Grid grid = decisionValueGrid(*appraisal, theme.style);
    const Picture table = gridPicture(grid, theme);
    QStringList notes = strategyRemarks(*appraisal);
    for (const DecisionFormula& value : appraisal->strategy().values)
        notes << tr("For one row, %1 is worth %2.").arg(quoted(value.decision), value.formula);
    return slideOf(appraisal->valuedCount > 1 ? chartOverTable(valueChart(appraisal, cutoff, theme), table) : table,
                   title,
                   QStringList{judgedOnText(analysis, analysis.current(), theme.style),
                               overrulingText(appraisal->strategy()), valueTermsText(*appraisal)}
                       .join(' ')
                       .simplified(),
                   notes << termsOfGrid(grid));
}

Slide championSlide(const AppraisalPtr& appraisal, bool withChart, const Theme& theme) {
    const Grid grid = (withChart ? swapGrid : describedSwaps)(*appraisal, theme.style);
    const Picture table = gridPicture(grid, theme);
    const QString method =
        tr("Each row is valued under the champion's decision and under the model's. The gain is the sum "
           "of the differences, and its interval comes from how they vary.");
    const QStringList remarks = strategyRemarks(*appraisal) << valueTermsText(*appraisal);
    return slideOf(
        withChart && appraisal->valuedCount > 1 ? chartOverTable(valueChart(appraisal, {}, theme), table) : table,
        findingAsTitle(*appraisal), remarks.join(' ').trimmed(), QStringList(method) << remarks << termsOfGrid(grid));
}

} // namespace coppice
