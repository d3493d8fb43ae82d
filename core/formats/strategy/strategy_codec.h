#pragma once

#include "core/codec/field.h"
#include "core/strategy/strategy.h"

/// Null stands for none, both ways.
namespace coppice::codec {

QCborValue writeStrategy(const Strategy* strategy);
std::shared_ptr<const Strategy> readStrategy(const Field& field);
QCborValue writeDecisions(const ModelDecisions* decisions);
std::shared_ptr<const ModelDecisions> readDecisions(const Field& field);

} // namespace coppice::codec
