#pragma once

#include "core/analysis/analysis.h"
#include "ui/document/advice.h"

#include <deque>

namespace coppice {

/// Makes an analysis from the one before it, and the same one every time.
using Revision = std::function<AnalysisPtr(const AnalysisPtr&, Progress&)>;

/// Why the analysis changed, or the table.
enum class Change : std::uint8_t { Trained, Edited, Pruned, Prepared };

/// A table as the recipe leaves it, with the set-up that goes with it.
struct SetUp {
    TablePtr table;
    std::shared_ptr<const std::vector<ColumnAdvice>> advice;
    Settings settings;
};

/// The analyses that Undo and Redo move between. When the edits' analyses outgrow a share of the table's memory, some
/// are let go, and made again from an earlier one if they are wanted.
class History {
public:
    struct Step {
        QString name;
        Change change = Change::Trained;
        /// Null for a training or a change to the table, which is never made again.
        Revision revision;
        /// Null once it was let go, or before the first training.
        AnalysisPtr analysis;
        /// After a change to the table, it is ahead of the analysis.
        SetUp setUp = {};
    };

    void clear();
    /// Drops the steps that were undone. A slide through the pruning sequence is one step, and so is a change to the
    /// table with the training that catches up with it.
    void push(Step step);
    /// `analysis` is the step's own, or what replayOf() made.
    void moveTo(int index, AnalysisPtr analysis);

    /// The settings to which Undo returns from the next change to the table.
    void keepSettings(const Settings& settings) { steps_[index_].setUp.settings = settings; }

    int index() const { return index_; }
    bool has(int index) const { return index >= 0 && index < std::ssize(steps_); }
    const Step& step(int index) const { return steps_[index]; }
    /// Makes the step's analysis again, on any thread.
    std::function<AnalysisPtr(Progress&)> replayOf(int index) const;

private:
    void thinEdits();
    void forgetOldTrainings();

    std::deque<Step> steps_;
    int index_ = -1;
};

} // namespace coppice
