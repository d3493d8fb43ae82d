#pragma once

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/monitoring/stability.h"
#include "core/codec/field.h"
#include "core/validation/choices.h"

namespace coppice::codec {

QCborMap write(const ValidationChoices& choices);
ValidationChoices readValidationChoices(const Field& field);

QCborMap write(const TableSummary& summary);
TableSummary readTableSummary(const Field& field);

/// Null for none.
QCborValue writeFolds(const ModelResult& result);
std::shared_ptr<const CrossValidation> readFolds(const Field& field, const Experiment& experiment);

QCborMap writeMatches(const ColumnMatches& matches);
ColumnMatches readMatches(const Field& field, const TablePtr& table);

} // namespace coppice::codec
