#pragma once

#include "core/analysis/wording/style.h"
#include "core/formats/grids/grid.h"
#include "core/strategy/decision_groups.h"

#include <QJsonObject>

/// An appraisal for people and for programs. Figures are of the judged sample, unless a function says otherwise.
namespace coppice {

/// Whole from 100 on.
QString moneyText(double amount);

/// One sentence: the gain over the champion with its interval, or else the value.
QString strategyFinding(const Appraisal& appraisal);
/// What the reader must know beside that: the champion, the rules, and what is not valued.
QStringList strategyRemarks(const Appraisal& appraisal);
/// Its rule in words, or the name of its model.
QString championText(const Appraisal& appraisal);
/// What each model that makes decisions is worth; empty if there is only one.
QString rivalsText(const Appraisal& appraisal);
/// The terms that the values were written from, as a sentence. Empty if they were typed as formulas.
QString valueTermsText(const Appraisal& appraisal);
/// Each decision's share and value on one line, for the caption of a tree.
QString decisionTotalsText(const Appraisal& appraisal);

Grid decisionValueGrid(const Appraisal& appraisal, const Style& style);
/// The champion's decision and the challenger's, for each row of swapGrid().
std::vector<std::pair<int, int>> swapPairs(const Appraisal& appraisal);
Grid swapGrid(const Appraisal& appraisal, const Style& style);
/// The ids of a tree's leaves, for each row of segmentValueGrid().
std::vector<int> valuedLeaves(const Appraisal& appraisal);
/// A row for each leaf, with what each decision would be worth there. For another model, a row for each band.
Grid segmentValueGrid(const Appraisal& appraisal, const Style& style);
Grid decisionGroupGrid(const Appraisal& appraisal, const DecisionGroups& groups, const Style& style);
/// The ratios of lowest to highest, or which periods look immature.
QString groupsFinding(const Appraisal& appraisal, const DecisionGroups& groups);
/// One of these grids with its figures in full, for a file.
Grid withExactFigures(const Grid& grid);

QJsonObject strategyJson(const Appraisal& appraisal);

} // namespace coppice
