#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace coppice {

/// The ways in which a feature may move the score, free or monotone, in the analyst's words.
const Keys<Trend>& trendChoices();
/// What those choices answer. It names the outcome, since to a lender a higher "score" is a safer one.
QString trendQuestion(const Document& document);
/// Whether the column has an order, and is not the target.
bool canHaveTrend(const Document& document, const Column& column);
void setTrend(Document& document, const QString& column, Trend trend);
/// Fills the menu with the choices for one column.
void addTrendActions(QMenu* menu, Document& document, const QString& column);

} // namespace coppice
