#pragma once

#include "core/base/random.h"
#include "core/corrections/corrected_table.h"

namespace coppice::test {

/// A header and so many lines, drawn alike every time.
QByteArray syntheticText(const QString& header, int rows, const std::function<QString(int, Random&)>& line);
/// As the window and the commands open it.
TablePtr correctedTable(const QByteArray& text, const OwnChoices& choices = {});
/// The keys of those that are on.
QString keysOf(const Corrections& corrections);

} // namespace coppice::test
