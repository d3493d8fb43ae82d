#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/project/presentation.h"
#include "core/metrics/cutoff.h"

#include <QIODevice>

namespace coppice {

/// The format version that is written. All earlier ones are read.
constexpr quint32 projectFormat = 3;

/// All that a .coppice file holds. docs/project-format.md describes the file.
struct Project {
    /// As the recipe stands, which may be ahead of the analysis. Both have one source.
    TablePtr table;
    /// It may be ahead of the analysis.
    SetUp setUp;
    /// Null if nothing was trained yet.
    AnalysisPtr analysis;
    Stakes stakes = {};
    Presentation presentation = {};

    /// Those of the current model.
    Settings settings() const { return setUp.settingsOf(setUp.current); }
    /// The analysis as seen from the current model; null if that one is not trained.
    AnalysisPtr currentAnalysis() const;
};

/// The files that the table and any analysis were read from, which no output may replace.
QStringList inputFiles(const Table& table, const Analysis* analysis);

/// Whether the file is named like a project, or starts like one.
bool isProjectFile(const QString& path);
/// Writes the whole file, from its first byte.
void writeProject(QIODevice& file, const Project& project, Progress& progress);
void saveProject(const QString& path, const Project& project, Progress& progress);
/// Throws an Error that names the file if it is damaged, cut short, or from a newer release.
Project loadProject(const QString& path, Progress& progress);

/// The file's content without its header and checksum.
void encodeProject(const Project& project, QIODevice& device, Progress& progress);
/// Throws an Error that names the part that is malformed.
Project decodeProject(const QByteArray& payload, int version, Progress& progress);

} // namespace coppice
