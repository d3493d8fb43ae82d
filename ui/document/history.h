#pragma once

#include "core/workflow/setting_up.h"

#include <deque>

namespace coppice {

/// Makes an analysis from the one before it, and the same one every time.
using Revision = std::function<AnalysisPtr(const AnalysisPtr&, Progress&)>;

/// Why the project changed.
enum class Change : std::uint8_t {
    Trained,
    Edited,
    Pruned,
    Prepared, ///< the table or the set-up, which a training then catches up with
    Listed,   ///< a model was copied, renamed or removed
    Shown,    ///< the style, the stakes or another choice of presentation
    Switched, ///< another model became the current one
};

/// The one undo stack: the states of the project that Undo and Redo move between. When the edits' analyses outgrow a
/// share of the table's memory, some are let go, and made again from an earlier one if they are wanted.
class History {
public:
    struct Step {
        QString name;
        Change change = Change::Trained;
        /// Null for a training or a change to the table, which is never made again.
        Revision revision = {};
        /// Steps in a row with the same key, such as the moves of a slider, become one. Empty for none.
        QString mergeKey = {};
        /// Its analysis is null once it was let go, or before the first training.
        Project project = {};
        AdvisedTable table = AdvisedTable();
    };

    void clear();
    /// Drops the steps that were undone. A change to the table or the set-up is one step with the training that
    /// catches up with it.
    void push(Step step);
    /// `analysis` is the step's own, or what replayOf() made.
    void moveTo(int index, AnalysisPtr analysis);

    int index() const { return index_; }
    bool has(int index) const { return index >= 0 && index < std::ssize(steps_); }
    const Step& step(int index) const { return steps_[index]; }
    /// How many steps were ever pushed, which tells whether an index still means the same step.
    std::int64_t pushes() const { return pushes_; }
    /// Makes the step's analysis again, on any thread.
    std::function<AnalysisPtr(Progress&)> replayOf(int index) const;

private:
    void thinEdits();
    void forgetOldTrainings();

    std::deque<Step> steps_;
    int index_ = -1;
    std::int64_t pushes_ = 0;
};

} // namespace coppice
