#pragma once

#include "core/validation/validation.h"

#include <QJsonObject>

/// The JSON of docs/command-line.md. Its keys are a public contract: add to them, but never rename or remove one.
namespace coppice {

QJsonObject inspectionJson(const Table& table);
QJsonObject trainingJson(const Analysis& analysis, Progress& progress, const ValidationChoices& choices = {});
/// The models' figures on one sample.
QJsonObject evaluationJson(const Analysis& analysis, const Sample& sample, const QStringList& notes,
                           const ValidationChoices& choices = {});
/// Those on the newest table of the history, with its stability and findings, from each model's validation.
QJsonObject newTableJson(const std::vector<ValidationPtr>& validations, const QStringList& notes,
                         const ValidationChoices& choices);

} // namespace coppice
