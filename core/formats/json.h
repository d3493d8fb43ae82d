#pragma once

#include "core/analysis/analysis.h"

#include <QJsonObject>

/// The JSON of docs/command-line.md. Its keys are a public contract: add to them, but never rename or remove one.
namespace coppice {

QJsonObject inspectionJson(const Table& table);
QJsonObject trainingJson(const Analysis& analysis, Progress& progress);
/// The models' figures on one sample.
QJsonObject evaluationJson(const Analysis& analysis, const Sample& sample, const QStringList& notes);

} // namespace coppice
