#pragma once

#include "core/codec/field.h"
#include "core/data/correction.h"

#include <QCborMap>

namespace coppice::codec {

/// All but its other column, which the table's codec adds.
QCborMap write(const Correction& correction);
Correction readCorrection(const Field& field);

QCborArray write(const Corrections& corrections);
/// None if the field is not set, as in formats 1 and 2.
Corrections readCorrections(const Field& field);

} // namespace coppice::codec
