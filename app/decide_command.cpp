#include "app/command_support.h"
#include "app/commands.h"
#include "app/flags.h"
#include "app/terminal.h"
#include "core/formats/strategy/strategy_text.h"
#include "core/strategy/best_decisions.h"
#include "core/workflow/model_file.h"

namespace coppice {
namespace {

DecisionFormula parseDecisionWord(const QString& word) {
    DecisionFormula parts{word.section('=', 0, 0).simplified(), word.section('=', 1).trimmed()};
    if (parts.decision.isEmpty() || parts.formula.isEmpty())
        throw Error(tr("give a decision, then =, and then what goes with it"), Error::Kind::Usage);
    return parts;
}

AnalysisPtr withPinnedLeaves(const Analysis& analysis, const std::set<int>& numbers) {
    const TreePtr tree = analysis.requireTree().tree();
    for (const int number : numbers)
        if (const int id = tree->idOf(number);
            id < 0 || !tree->nodes[id].isLeaf() || tree->nodes[id].decision.isEmpty())
            throw Error(tr("The tree has no leaf %1 with a decision to pin.").arg(number));
    return withDecisions(analysis, {{}, {}, numbers});
}

QString appraisalText(const Appraisal& appraisal, bool withGroups) {
    QString text = strategyFinding(appraisal) + '\n' + strategyRemarks(appraisal).join('\n') + '\n' +
                   plainText(decisionValueGrid(appraisal, {}));
    if (appraisal.hasChampion)
        text += '\n' + plainText(swapGrid(appraisal, {}));
    if (withGroups) {
        const DecisionGroups groups = decisionsBy(appraisal, appraisal.strategy().groupedBy);
        text += '\n' + plainText(decisionGroupGrid(appraisal, groups, {})) + groupsFinding(appraisal, groups) + '\n';
    }
    return text;
}

} // namespace

void DecideFlags::declareOn(CLI::App& command) {
    const Flags flags(command, "Strategy");
    flags.add(
        "--value", "DECISION=FORMULA", [this](const QString& word) { values.push_back(parseDecisionWord(word)); },
        "What the decision is worth for a row; repeatable", true);
    flags.toggle("--best", best, "Give each leaf or band of scores the decision of highest value");
    for (const auto& entry : decisionLimitKinds())
        flags.add(
            QString("--") + entry.key, "DECISION=P%",
            [this, kind = entry.value](const QString& word) {
                const DecisionFormula parts = parseDecisionWord(word);
                limits.push_back({kind, parts.decision, parseLimitShare(parts.formula)});
            },
            entry.value == DecisionLimit::Kind::RateAtMost
                ? "For --best: a limit on the positives among its rows; repeatable"
                : "For --best: a limit on its share of the rows; repeatable",
            true);
    flags.add(
        "--pin", "LEAF",
        [this](const QString& word) { pinned.insert(static_cast<int>(parseWhole(word, 0, 1'000'000'000))); },
        "A leaf that keeps its decision; repeatable", true);
    flags.add(
        "--first", "DECISION=CONDITION", [this](const QString& word) { firstRules.push_back(parseDecisionWord(word)); },
        "A rule that comes before the model; repeatable", true);
    flags.text("--otherwise", "DECISION", fallback, "For a row with a value that training never had");
    flags.text("--champion", "FORMULA|MODEL", champion, "The decisions in force, to compare with");
    flags.toggle("--match", match, "Give the first decision to the same share of the rows as the champion does");
    flags.text("--by", "COLUMN", by, "Show the decisions within each value or month of this column");
}

Strategy DecideFlags::appliedTo(Strategy strategy) const {
    if (best && match)
        throw Error(tr("--best and --match both choose the decisions. Give one of them."), Error::Kind::Usage);
    if (!limits.empty() && !best)
        throw Error(tr("A limit applies to --best. Add that, or leave the limit out."), Error::Kind::Usage);
    if (!values.empty()) {
        strategy.values = values;
        strategy.scheme = strategy.amount = strategy.loss = QString();
        strategy.terms.clear();
    }
    if (best)
        strategy.limits = limits;
    if (!firstRules.empty())
        strategy.firstRules = firstRules;
    strategy.fallback = fallback.value_or(strategy.fallback).simplified();
    strategy.champion = champion.value_or(strategy.champion).trimmed();
    strategy.groupedBy = by.value_or(strategy.groupedBy);
    return strategy;
}

void runDecide(const Arguments& arguments, Progress& progress) {
    const DecideFlags& flags = arguments.deciding;
    Project project = openTrained(arguments, progress);
    requireRows(project, arguments.project);
    AnalysisPtr analysis =
        focusedOn(project.analysis, project.analysis->indexOf(project.analysis->model(arguments.model)));
    analysis = withStrategy(*analysis, flags.appliedTo(strategyOf(*analysis)));
    if (!flags.pinned.empty())
        analysis = withPinnedLeaves(*analysis, flags.pinned);
    if (flags.best || flags.match)
        analysis = flags.best ? withBestDecisions(analysis, progress) : withMatchedRate(analysis, progress);
    const AppraisalPtr appraisal = appraise(analysis, progress);
    const QString text = appraisalText(*appraisal, flags.by.has_value());
    project.analysis = analysis;
    if (!arguments.save.isEmpty())
        saveProject(arguments.save, project, progress);
    if (arguments.json)
        printJson(strategyJson(*appraisal));
    else
        printSummary(arguments, text);
}

} // namespace coppice
