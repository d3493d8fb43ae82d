#pragma once

#include "core/data/import_options.h"
#include "core/sources/delimited/sample_records.h"

namespace coppice {

/// The part that each of a file's first records plays. Positions are in the sample; -1 means there is none.
struct Heading {
    /// How many records are titles.
    int titles = 0;
    /// Names for groups of columns, above the columns' own.
    int groups = -1;
    int names = -1;
    /// The first of the records between the names and the rows: units, or a survey's questions and their codes.
    int units = -1;
    int firstRow = 0;
    /// The header lacks a name for the first column, as R writes it.
    bool rowNames = false;
    /// The groups are a survey's questions, and the names their parts or just "Response".
    bool groupsAreQuestions = false;
    /// The record of units words the questions that the names stand for.
    bool unitsAreQuestions = false;
};

/// What SurveyMonkey writes under a question that has no parts.
bool isResponseName(std::string_view cell);

/// `scored` are the names that a table is expected to have if it is read for scoring, where a doubtful record is a row.
Heading findHeading(const SampleRecords& records, const ImportOptions& options, const QStringList& scored = {});

} // namespace coppice
