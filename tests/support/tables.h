#pragma once

#include "core/analysis/analyse.h"
#include "core/base/random.h"

namespace coppice::test {

/// For work that nobody watches.
Progress& unwatched();

TablePtr tableIn(const QString& fileName, const QByteArray& bytes, const ImportOptions& options = {});
TablePtr tableOf(const QByteArray& text, const ImportOptions& options = {});
/// Read like the analysis's own table, with its written cells.
TablePtr newData(const Analysis& analysis, const QByteArray& text);
/// One of the built-in samples, as text.
QByteArray sampleText(const char* name);
TablePtr loans();
/// Every cell of a column as text.
QStringList cellsOf(const Table& table, const QString& column);
/// Every column as name:t=cell|cell, where t is the first letter of its type.
QString flattened(const Table& table);
/// The message of the Error that `work` throws; empty if it throws none.
QString errorOf(const std::function<void()>& work);

Settings settingsFor(const QString& target);
/// For an existing score alone.
Settings asScore(Settings settings, const ScoreChoice& score);
/// No holdout, no limits and no pruning, on all other columns.
Settings fullyGrown(const Table& table, const QString& target);
AnalysisPtr analysed(const TablePtr& table, const SetUp& setUp, const AnalysisPtr& earlier = {});
/// The experiment of a study with one model.
ExperimentPtr prepare(const TablePtr& table, const Settings& settings, Progress& progress);
const Tree& treeOf(const AnalysisPtr& analysis);
/// Equal for equal trees.
QString describe(const Tree& tree);

/// Synthetic, with the columns that trouble a splitter: ties, missing values, rare and very many categories, dates,
/// near-equal and huge values. The target is "y": classes, or a number if `classes` is 0.
TablePtr awkwardTable(Random& random, int rows, int classes);
/// A table whose tree is a chain as long as its rows.
TablePtr chainTable(int rows);
/// Names and categories that mean something in HTML, SQL, DOT, CSV or a spreadsheet.
QByteArray hostileText();

QByteArray readFile(const QString& path);

/// Scores all of `table`, which was read like the training table, and writes it as plain CSV.
Notes writeScoredCsv(const QString& path, const Analysis& analysis, const ModelResult& result, const Table& table,
                     Progress& progress);

} // namespace coppice::test
