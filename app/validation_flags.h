#pragma once

#include "app/arguments.h"
#include "core/validation/validation.h"

/// What the commands make of --by, --period, --grade and --rename.
namespace coppice {

/// `saved`, with the flags' column and period. Throws, if --by is given, unless that can divide the table's rows.
ValidationChoices choicesOf(const Arguments& arguments, ValidationChoices saved, const Table& table);
/// Throws if --by is given and does not divide the sample's rows into few enough groups.
void requireGroups(const Arguments& arguments, const ValidationChoices& choices, const Sample& sample);
ColumnMatches matchesOf(const Arguments& arguments, const Analysis& analysis);

} // namespace coppice
