#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

struct Scoring {
    std::int64_t rows = 0;
    QStringList notes;
};

/// Reads the table at `input` like the analysis's own, and writes it to `output` with the model's scores.
Scoring scoreFile(const QString& input, const ImportOptions& options, const Analysis& analysis,
                  const ModelResult& result, const QString& output, Progress& progress);

} // namespace coppice
