#pragma once

#include "core/validation/validation.h"

#include <QJsonArray>
#include <QJsonObject>

/// The parts of the commands' JSON that come of a validation.
namespace coppice {

/// Null unless it is finite.
QJsonValue numberJson(double value);
/// Of the accuracy ratio; null if it has none.
QJsonValue intervalJson(const Figures& figures);
/// For probabilities, and for a score with a column of grades; otherwise null.
QJsonValue calibrationJson(const Experiment& experiment, const ModelResult& result, const Assessment& assessment);
/// Null unless groups were chosen.
QJsonValue groupsJson(const ModelResult& result, const Assessment& assessment, const ValidationChoices& choices);
/// Null without folds.
QJsonValue foldsJson(const ModelResult& result);
/// Those of the newest sample, model by model.
QJsonArray findingsJson(const std::vector<ValidationPtr>& validations, const Limits& limits);

} // namespace coppice
