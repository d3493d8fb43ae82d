#pragma once

#include "core/formats/grids/grid.h"
#include "core/validation/choices.h"
#include "ui/drawing/chart/chart_content.h"
#include "ui/drawing/picture.h"

namespace coppice {

struct Validation;

/// What the charts of a validation show.
struct ValidationInput {
    ValidationChoices choices = {};
    /// A review's key; empty for the newest that the chart suits.
    QString sample = {};
    /// A column; empty for the one that has shifted most.
    QString feature = {};
    /// A sample or feature that the chart cannot show is an error. Otherwise it gives way as an empty one does.
    bool insists = false;
    /// Made with `choices`. A chart makes its own if this is null, or of another analysis or model.
    std::shared_ptr<const Validation> made = {};
    /// For the names in a chart's table.
    Style style = {};
};

/// What any chart is made from.
struct ChartInput {
    AnalysisPtr analysis;
    ChartOptions options = {};
    /// A share of the rows, to mark.
    std::optional<double> cutoff = {};
    ValidationInput validating = {};
};

/// A view of an analysis's figures. The CAP tab, the Export dialog and `coppice export` all list these.
struct Chart {
    const char* key;
    /// In the CAP tab's list, and in the list of exports; null to stay out of either. Not yet translated.
    const char* viewTitle = nullptr;
    const char* exportTitle = nullptr;
    bool (*applies)(const Analysis&) = nullptr;
    /// Throws an Error that says why, if the analysis has no such chart.
    std::function<Picture(const ChartInput&, const Theme&)> draw = {};
    /// The figures behind it, exact and in English, for a file.
    std::function<Grid(const ChartInput&)> points = {};
    /// Set if it is a curve, which the CAP tab lets the analyst point at, zoom and cut.
    const CurveKind* curve = nullptr;
    /// Its figures for reading, with the line that stands over them. A table has this in place of `draw`.
    std::pair<QString, Grid> (*table)(const ChartInput&) = nullptr;
    /// A style's words for its axes are used.
    bool hasAxes = false;
    /// Its points can be as many as the table's rows.
    bool isLong = false;
    /// What the CAP tab says when it is pointed at. Not yet translated.
    const char* explanation = nullptr;
    /// If set, what it needs of the analyst's choices, besides `applies`.
    bool (*suits)(const ChartInput&) = nullptr;

    bool isOffered(const ChartInput& input) const { return applies(*input.analysis) && (!suits || suits(input)); }
};

/// Something that a chart needs of a model, such as Model::predictsOutcome.
using ModelTrait = bool (Model::*)() const;
bool anyModel(const Analysis& analysis, ModelTrait trait);
/// The selected model if it has the trait, or else the first that has. Throws an Error of `whyNot` unless it `applies`.
const ModelResult& chartedModel(const ChartInput& input, bool (*applies)(const Analysis&), ModelTrait trait,
                                const QString& whyNot);
/// "Decision tree, holdout: 1,500 rows."
QString judgedOnText(const Analysis& analysis, const ModelResult& result, const Style& style);

const std::vector<Chart>& charts();
/// Throws if no chart has the key.
const Chart& chartOf(const QString& key);

} // namespace coppice
