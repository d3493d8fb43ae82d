#pragma once

#include "core/analysis/analysis.h"

#include <deque>

namespace coppice {

/// Makes an analysis from the one before it, and the same one every time.
using Revision = std::function<AnalysisPtr(const AnalysisPtr&, Progress&)>;

/// Why the analysis changed.
enum class Change : std::uint8_t { Trained, Edited, Pruned };

/// The analyses that Undo and Redo move between. When the edits' analyses outgrow a share of the table's memory, some
/// are let go, and made again from an earlier one if they are wanted.
class History {
public:
    struct Step {
        QString name;
        Change change = Change::Trained;
        /// Null for a training, which is never made again.
        Revision revision;
        /// Null once it was let go.
        AnalysisPtr analysis;
    };

    void clear();
    /// Drops the steps that were undone. A slide through the pruning sequence is one step.
    void push(Step step);
    /// `analysis` is the step's own, or what replayOf() made.
    void moveTo(int index, AnalysisPtr analysis);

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
