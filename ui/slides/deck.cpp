#include "ui/slides/deck.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/learners/tree_learner.h"
#include "core/analysis/scorecard/logistic_learner.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/wording/findings.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/language.h"
#include "core/formats/grids/audit_grids.h"
#include "core/formats/grids/figure_grids.h"
#include "core/formats/grids/segment_grids.h"
#include "core/formats/grids/validation_grids.h"
#include "core/tree/conditions.h"
#include "core/validation/traffic_lights.h"
#include "ui/drawing/report/sections.h"
#include "ui/drawing/scorecard/card_picture.h"
#include "ui/drawing/strategy/strategy_section.h"
#include "ui/drawing/tree/tree_parts.h"
#include "ui/drawing/tree/tree_picture.h"
#include "ui/drawing/validation/estimates.h"
#include "ui/drawing/validation/light_mark.h"
#include "ui/slides/grid_picture.h"
#include "ui/slides/strategy_slides.h"

#include "core/formats/strategy/strategy_text.h"
#include "ui/slides/policy_slide.h"
#include <QCoreApplication>
#include <QDate>

namespace coppice {
namespace {

/// Those of the holdout, or of training if there is none.
const SegmentFigures& judgedPart(const Segmentation& all, const SegmentSums& sums) {
    return all.holdout ? sums.holdout : sums.training;
}

bool isRanked(const ChartInput& input) {
    const AssessmentPtr judged = input.analysis->current().on(input.analysis->judgedSample());
    return judged && judged->ranking;
}

bool hasDecisionsToShow(const ChartInput& input) {
    return makesDecisions(input.analysis->current()) && (hasStrategy(input) || hasReportedTree(input));
}

bool facesChampion(const ChartInput& input) {
    const QString& champion = strategyOf(*input.analysis).champion;
    const ModelResult& challenger = input.analysis->current();
    return hasStrategy(input) && makesDecisions(challenger) && !champion.isEmpty() && champion != challenger.name;
}

} // namespace

class DeckMaker {
public:
    DeckMaker(const ChartInput& input, const SlideDesign& design, Progress& progress)
        : input_(input), design_(design), progress_(progress) {}

    Slide cover(const ReportOptions& options) const {
        const QString date = localDate(QDate::currentDate().toString(Qt::ISODate));
        const QString author = options.choices.author.simplified();
        QStringList lines = {options.captions.subtitle, provenanceText(analysis_, style_),
                             author.isEmpty() ? date : author + u" · "_qs + date};
        lines.removeAll(QString());
        return slideOf(
            {}, options.captions.title.isEmpty() ? tr("Model report for %1").arg(outcome_) : options.captions.title,
            lines.join('\n'),
            findingsOf(analysis_, result_, tree_, input_.cutoff, style_)
                << tr("Made with Coppice %1.").arg(QCoreApplication::applicationVersion()));
    }

    Slide comments(const QString& text) const {
        constexpr qsizetype longestRow = 500;
        std::vector<std::vector<Grid::Cell>> rows;
        for (const QString& line : text.split('\n')) {
            for (QString rest = line.simplified(); !rest.isEmpty();) {
                const qsizetype space = rest.size() > longestRow ? rest.lastIndexOf(' ', longestRow) : rest.size();
                const qsizetype end = space > 0 ? space : longestRow;
                rows.push_back({{rest.left(end)}});
                rest = rest.mid(end).trimmed();
            }
        }
        return slideOf(gridPicture(Grid::of({{{}, {}, true}}, rows), theme_), tr("Comments"), {}, {});
    }

    Slide question() const {
        constexpr int mostNamed = 14;
        const Target& target = *experiment_.target;
        double weight = 0;
        double gain = 0;
        double rows = 0;
        for (const SamplePtr& sample : {experiment_.training, experiment_.holdout}) {
            weight += sample ? sample->totalWeight : 0;
            gain += sample ? sample->totalGain : 0;
            rows += sample ? static_cast<double>(sample->rows.size()) : 0;
        }
        QStringList features;
        for (const ColumnPtr& column : result_.model->features())
            features << style_.columnName(column->name);
        const QString method = result_.learner->describe(experiment_, result_);
        std::vector<std::vector<Grid::Cell>> lines = {
            {{tr("Question")},
             {target.isRegression() ? tr("What predicts %1?").arg(outcome_)
                                    : tr("Which %1 are most likely to have %2?").arg(style_.rows(), outcome_)}},
            {{tr("Data")}, {provenanceText(analysis_, style_)}},
            {{tr("Columns offered")}, {listText(features, mostNamed)}},
            {{tr("Model")}, {result_.title()}},
            {{tr("Judged on")},
             {experiment_.training && experiment_.holdout
                  ? tr("%1 that the model did not learn from")
                        .arg(style_.rowsText(static_cast<double>(experiment_.holdout->rows.size())))
              : experiment_.training ? tr("Its own training rows, so expect less on new data")
                                     : tr("All %1").arg(style_.rows())}}};
        // A committee wants the answer first.
        const bool answers = hasStrategy(input_) && makesDecisions(result_) && appraisal()->valuedCount > 0;
        if (answers) {
            lines.front().back() = {tr("Which decisions are worth most, given what predicts %1?").arg(outcome_)};
            if (const QString rivals = rivalsText(*appraisal()); !rivals.isEmpty())
                lines.insert(lines.begin() + 1, {{tr("Side by side")}, {rivals}});
            if (appraisal()->hasChampion)
                lines.insert(lines.begin() + 1, {{tr("Champion, in force today")}, {championText(*appraisal())}});
        }
        const QString title = target.isRegression() ? tr("The mean of %1 is %2 across %3")
                              : target.isWeighted() ? tr("The weighted rate of %1 is %2 across %3")
                                                    : tr("The rate of %1 is %2 across %3");
        const QString overall = title.arg(outcome_, rateText(experiment_, gain / weight), style_.rowsText(rows));
        return slideOf(gridPicture(Grid::of({{tr("What was asked"), {}, true}, {{}, {}, true}}, lines), theme_,
                                   std::vector(lines.size(), theme_.text)),
                       answers ? tr("In short: %1").arg(findingAsTitle(*appraisal())) : overall,
                       answers ? overall + '.' : QString(),
                       {tr("%1: %2").arg(result_.title(), method), provenanceText(analysis_, style_)});
    }

    Slide corrections() const {
        const Corrections all = correctionsOf(experiment_);
        const auto made = std::ssize(madeAmong(all));
        const auto open = std::ssize(questionsAmong(all));
        QString title = made == 0 ? tr("Nothing in the table was corrected")
                                  : plural("%n corrections were made before training",
                                           "%n correction was made before training", made);
        if (open > 0)
            title = plural("%1, and %n questions are open", "%1, and %n question is open", open).arg(title);
        Grid grid = correctionGrid(experiment_);
        grid.headings.pop_back(); // the evidence is for an auditor
        return slideOf(
            gridPicture(grid, theme_, std::vector(grid.rowCount, theme_.text)), title, {},
            {tr("Coppice corrects what is evidently wrong in a table, and sets aside columns that would mislead a "
                "model. The analyst can take each step back. The report gives the evidence for each.")});
    }

    Slide tree() const {
        constexpr int mostAtAGlance = 16;
        const Tree& tree = *tree_->tree();
        for (int shown = std::min(mostAtAGlance, tree.leafCount());; --shown) {
            const Picture picture = treePicture(
                analysis_, *tree_, {.mostLeaves = shown, .layout = TreeLayout::Auto, .cutoff = input_.cutoff}, style_);
            Slide slide =
                sourced(slideOf(picture, treeTitle(shown), picture.subtitle,
                                {tr("Each branch divides the rows above it by one condition. The title's figures "
                                    "are those of the training rows."),
                                 growthSentence(tree), tree_->learner->describe(experiment_, *tree_)}));
            if (shown <= 2 || design_.holds(slide))
                return slide;
        }
    }

    Slide cap() const {
        const Assessment& judged = *result_.on(analysis_.judgedSample());
        const double share = input_.cutoff > 0 ? *input_.cutoff : 0.2;
        const Cutoff cutoff = cutoffAt(*judged.ranking, share);
        ChartInput whole = wholeCharts(input_, style_);
        const QString subtitle = chartOf("cap").draw(whole, theme_).subtitle;
        whole.cutoff = share;
        const bool isNumber = experiment_.target->isRegression();
        return slideOf(
            chartOf("cap").draw(whole, theme_),
            (isNumber ? tr("The top %1 of %2 hold %3 of the total %4") : tr("The top %1 of %2 hold %3 of %4"))
                .arg(roundPercent(share), style_.rows(), roundPercent(cutoff.captured), outcome_),
            subtitle,
            {tr("The rows are ranked by the model's score, highest first. The curve shows how much of the outcome has "
                "been "
                "captured when a share of them is taken. Guessing follows the diagonal."),
             judgedOnText(analysis_, result_, style_) + ' ' + cutoffSentence(experiment_, cutoff, style_),
             cutoff.splitsTie
                 ? tr("The cut falls among rows with equal scores, so it takes only some of those, and the "
                      "figures are averages.")
                 : QString(),
             isNumber ? QString() : readingSentence(analysis_, judged)});
    }

    Slide segments() const {
        constexpr int most = 24;
        return segmentSlide(analysis_, *tree_, theme_, most);
    }

    Slide scorecard() const {
        const CardWords words(result_, style_);
        const std::vector<Characteristic>& all = words.card().parts().characteristics;
        const auto spanOf = [](const Characteristic& each) {
            return each.pointRange().second - each.pointRange().first;
        };
        const auto widest = std::ranges::max_element(all, {}, spanOf);
        const Picture picture = cardPicture(words, theme_);
        return slideOf(picture,
                       widest == all.end() ? tr("No column earns points on the scorecard")
                                           : plural("%1 moves the score most, by up to %n points",
                                                    "%1 moves the score most, by up to %n point", spanOf(*widest))
                                                 .arg(readableName(words.name(widest->feature))),
                       picture.subtitle,
                       {tr("A row's score is the starting points, and the points of one line in each block."),
                        result_.learner->describe(experiment_, result_)});
    }

    Slide policy() const { return policySlide(analysis_, *tree_, theme_); }

    Slide champion() const { return championSlide(appraisal(), /*withChart=*/false, theme_); }

    Slide decisions() const {
        if (hasStrategy(input_))
            return valueSlide(appraisal(), input_.cutoff, theme_);
        const SegmentationPtr all = segmentationOf(analysis_.experiment, *tree_);
        const DecisionSummary first = summariseDecisions(*all).front();
        const SegmentFigures& own = judgedPart(*all, first.sums);
        const Grid grid = decisionGrid(all, style_);
        return slideOf(
            gridPicture(grid, theme_),
            (all->isRegression() ? tr("%1 goes to %2 of %3, whose mean %4 is %5")
                                 : tr("%1 goes to %2 of %3, whose rate of %4 is %5"))
                .arg(quoted(first.decision), percentText(own.weight / judgedPart(*all, all->whole()).weight),
                     style_.rows(), outcome_, rateText(experiment_, own.rate())),
            judgedOnText(analysis_, *tree_, style_),
            QStringList(
                tr("Each segment has one decision, and a decision's figures are those of its segments together."))
                << termsOfGrid(grid));
    }

    Slide comparison() const {
        const Sample& sample = analysis_.judgedSample();
        const bool isNumber = sample.target->isRegression() &&
                              (!sample.perfect || std::ranges::all_of(analysis_.models, [](const ModelResult& each) {
                                  return each.model->predictsOutcome();
                              }));
        const auto figureOf = [&](const ModelResult* model) {
            const AssessmentPtr judged = model->on(sample);
            return !judged ? undefined : isNumber ? judged->figures.rSquared : judged->figures.accuracyRatio;
        };
        std::vector<const ModelResult*> ranked;
        ranked.reserve(analysis_.models.size());
        for (const ModelResult& model : analysis_.models)
            ranked.push_back(&model);
        std::ranges::stable_sort(ranked, std::greater(),
                                 [&](const ModelResult* model) { return std::fmax(figureOf(model), -HUGE_VAL); });
        const ModelResult* other = ranked[0] == &result_ ? ranked[1] : &result_;
        QString test;
        for (const Comparison& pair : analysis_.comparisonsOn(sample))
            if (std::set{pair.first, pair.second} == std::set{analysis_.indexOf(*ranked[0]), analysis_.indexOf(*other)})
                test = comparisonSentence(analysis_, pair);
        const Grid grid = modelGrid(analysis_, sample);
        Estimates ratios{.axes = {.key = "comparison", .across = {}, .up = tr("Accuracy ratio"), .labels = {}},
                         .valueName = tr("Accuracy ratio, with its 95% interval")};
        for (const ModelResult& model : analysis_.models)
            if (const AssessmentPtr judged = model.on(sample))
                ratios.items.push_back(ratioEstimate(model.title(), judged->figures, {}, style_));
        const Picture table = gridPicture(grid, theme_);
        return slideOf(
            isNumber ? table : chartOverTable(pictureOfSketch(ratios.sketch(theme_), {}, {}), table),
            (isNumber ? tr("%1 has an R² of %2, against %3 for %4")
                      : tr("%1 has an accuracy ratio of %2, against %3 for %4"))
                .arg(ranked[0]->title(), fixedText(figureOf(ranked[0])), fixedText(figureOf(other)), other->title()),
            tr("All models on the same rows (%1).").arg(sampleName(analysis_, sample)) + ' ' + test +
                (hasStrategy(input_) && makesDecisions(result_) ? ' ' + rivalsText(*appraisal()) : QString()),
            comparisonSentences(analysis_, sample) << termsOfGrid(grid));
    }

    Slide findings() const {
        const ValidationChoices& choices = input_.validating.choices;
        ValidationPtr made = input_.validating.made;
        if (!made || made->analysis != input_.analysis || made->model != analysis_.currentIndex)
            made = validate(input_.analysis, analysis_.currentIndex, choices, progress_);
        const std::vector<Finding> all = validationFindings(*made, choices.limits, style_);
        std::vector<std::vector<Grid::Cell>> rows;
        std::vector<QColor> colours;
        for (const Finding& finding : all) {
            rows.push_back({{lights().title(finding.light)}, {finding.text}});
            colours.push_back(finding.light == Light::Unjudged ? theme_.muted : lightColour(finding.light, theme_));
        }
        if (all.empty()) {
            rows.push_back({{}, {tr("There is nothing that could be checked.")}});
            colours.push_back(theme_.muted);
        }
        const auto count = [&](Light light) { return std::ranges::count(all, light, &Finding::light); };
        const QString title =
            count(Light::Red) > 0
                ? plural("%n checks of the model are red", "%n check of the model is red", count(Light::Red))
            : count(Light::Amber) > 0 ? plural("%n checks of the model are amber, and none is red",
                                               "%n check of the model is amber, and none is red", count(Light::Amber))
            : count(Light::Green) > 0 ? tr("No check of the model is red or amber")
                                      : tr("The data are too few to check the model");
        const Grid limits = limitGrid(choices.limits);
        QStringList notes = {tr("Each light follows from these limits.")};
        for (int row = 0; row < limits.rowCount; ++row) {
            QStringList cells;
            for (int column = 1; column < limits.columnCount(); ++column)
                if (const QString text = limits.cell(row, column).text; !text.isEmpty())
                    cells << tr("%1: %2").arg(limits.headings[column].title, text);
            notes << limits.cell(row, 0).text + ". " + cells.join("; ");
        }
        return slideOf(
            gridPicture(Grid::of({{tr("Light"), {}, true}, {tr("Finding"), {}, true}}, rows), theme_, colours), title,
            tr("Validation findings: %1").arg(result_.title()), notes << made->notes);
    }

    /// With the line that names the data.
    Slide sourced(Slide slide) const {
        slide.picture.footer = style_.shows(PicturePart::Footer) ? provenanceText(analysis_, style_) : QString();
        return slide;
    }

private:
    /// Of the ends that show when the tree is folded to so many, so that both figures are on the slide.
    QString treeTitle(int mostEnds) const {
        const Tree& tree = *tree_->tree();
        const OpenNodes open = foldedTo(tree, 0, OpenNodes(tree.nodes.size(), true), mostEnds);
        std::vector<double> rates;
        for (int id = 0; id < tree.size();) {
            const bool isEnd = tree.nodes[id].isLeaf() || !open[id];
            if (isEnd)
                rates.push_back(tree.rate(id, experiment_.positive));
            id = isEnd ? tree.nodes[id].end : id + 1;
        }
        const auto [low, high] = std::ranges::minmax(rates);
        if (low == high)
            return tr("No column divides the %1 by %2").arg(style_.rows(), outcome_);
        return (experiment_.target->isRegression() ? tr("The mean of %1 runs from %2 to %3 across the tree's branches")
                                                   : tr("The rate of %1 runs from %2 to %3 across the tree's branches"))
            .arg(outcome_, rateText(experiment_, low), rateText(experiment_, high));
    }

    const AppraisalPtr& appraisal() const {
        return appraisal_ ? appraisal_ : appraisal_ = appraise(input_.analysis, progress_);
    }

    mutable AppraisalPtr appraisal_;
    const ChartInput& input_;
    const SlideDesign& design_;
    Progress& progress_;
    const Theme& theme_ = design_.theme();
    const Style& style_ = theme_.style;
    const Analysis& analysis_ = *input_.analysis;
    const Experiment& experiment_ = *analysis_.experiment;
    const ModelResult& result_ = analysis_.current();
    const ModelResult* tree_ = reportedTree(input_);
    QString outcome_ = readableName(style_.outcomeText(experiment_));
};

const std::vector<DeckSection>& deckSections() {
    const auto always = [](const ChartInput&) { return true; };
    static const std::vector<DeckSection> all = {
        {"question", QT_TR_NOOP("Question"), &DeckMaker::question, always},
        {"corrections", QT_TR_NOOP("Corrections"), &DeckMaker::corrections,
         [](const ChartInput& input) { return !correctionsOf(*input.analysis->experiment).empty(); }},
        {"tree", QT_TR_NOOP("Tree"), &DeckMaker::tree, hasReportedTree},
        {"scorecard", QT_TR_NOOP("Scorecard"), &DeckMaker::scorecard,
         [](const ChartInput& input) { return scorecardOf(input.analysis->current()) != nullptr; }},
        {"cap", QT_TR_NOOP("CAP"), &DeckMaker::cap, isRanked},
        {"segments", QT_TR_NOOP("Segments"), &DeckMaker::segments, hasReportedTree},
        {"policy", QT_TR_NOOP("Policy"), &DeckMaker::policy,
         [](const ChartInput& input) {
             return hasReportedTree(input) && hasBrieferPolicy(*reportedTree(input)->tree());
         }},
        {"decisions", QT_TR_NOOP("Decisions"), &DeckMaker::decisions, hasDecisionsToShow},
        {"champion", QT_TR_NOOP("Champion"), &DeckMaker::champion, facesChampion},
        {"comparison", QT_TR_NOOP("Comparison"), &DeckMaker::comparison,
         [](const ChartInput& input) { return input.analysis->models.size() > 1; }},
        {"findings", QT_TR_NOOP("Findings"), &DeckMaker::findings, always}};
    return all;
}

std::vector<Slide> composeDeck(const ChartInput& input, const SlideDesign& design, const ReportOptions& options,
                               Progress& progress) {
    const DeckMaker maker(input, design, progress);
    std::vector<Slide> slides = {maker.cover(options)};
    if (!options.choices.comments.trimmed().isEmpty())
        slides.push_back(maker.comments(options.choices.comments));
    for (const DeckSection& section : deckSections()) {
        progress.check();
        if (section.applies(input) && !options.choices.slidesLeftOut.contains(section.key))
            slides.push_back(maker.sourced((maker.*section.make)()));
    }
    return slides;
}

Slide segmentSlide(const Analysis& analysis, const ModelResult& tree, const Theme& theme, int most) {
    const Style& style = theme.style;
    const SegmentationPtr all = segmentationOf(analysis.experiment, tree);
    const QString outcome = readableName(style.outcomeText(*analysis.experiment));
    // The segments are chosen on the training rows, and then measured on the holdout.
    SegmentSums above;
    int count = 0;
    for (const Segment& segment : all->segments) {
        if (segment.own.training.rate() > all->whole().training.rate()) {
            above += segment.own;
            ++count;
        }
    }
    const SegmentFigures& own = judgedPart(*all, above);
    const SegmentFigures& whole = judgedPart(*all, all->whole());
    const QString share = percentText(own.weight / whole.weight, 0);
    const QString title = !(own.weight > 0) ? tr("No segment stands out from the rest")
                          : all->isRegression() || !(whole.gain > 0)
                              ? plural("The %n segments above average hold %1 of %2, with a mean %3 of %4",
                                       "The %n segment above average holds %1 of %2, with a mean %3 of %4", count)
                                    .arg(share, style.rows(), outcome, rateText(*analysis.experiment, own.rate()))
                              : plural("The %n segments above average hold %1 of %2 and %3 of %4",
                                       "The %n segment above average holds %1 of %2 and %3 of %4", count)
                                    .arg(share, style.rows(), percentText(own.gain / whole.gain, 0), outcome);
    Grid grid = reportedSegmentGrid(all, style);
    QStringList subtitle = {SegmentWords(all, style).order()};
    subtitle << (all->holdout ? tr("The title's figures are the holdout's.")
                              : tr("There is no holdout, so expect less on new data."));
    if (grid.rowCount > most)
        subtitle
            << tr("These are the first %1 of %2.").arg(countText(most), countText(std::exchange(grid.rowCount, most)));
    return slideOf(gridPicture(grid, theme), title, subtitle.join(' '),
                   QStringList(tr("A segment is a leaf of the tree. It is above average if its training rows are."))
                       << termsOfGrid(grid));
}

} // namespace coppice
