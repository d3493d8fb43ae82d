#include "ui/document/history.h"

#include "core/base/system.h"
#include "core/base/text.h"

namespace coppice {
namespace {

std::size_t bytesOfTable(const Table& table) {
    std::size_t bytes = 0;
    for (const ColumnPtr& column : table.columns)
        bytes += column->numbers.size() * sizeof(double) + column->codes.size() * sizeof(std::int32_t);
    return bytes;
}

/// An edit makes a new tree, with figures of about the same size, and shares the rest.
std::size_t bytesOfEdit(const Analysis& analysis) {
    return analysis.tree() ? 2 * analysis.current().model->bytes() : 0;
}

std::size_t bytesOfTraining(const Analysis& analysis) {
    constexpr std::size_t perRowAndModel = 40;
    const Experiment& experiment = *analysis.experiment;
    std::size_t bytes =
        experiment.table->rowCount() * (experiment.features.size() + perRowAndModel * analysis.models.size());
    for (const ModelResult& result : analysis.models)
        bytes += result.model->bytes();
    return bytes;
}

} // namespace

void History::clear() {
    steps_.clear();
    index_ = -1;
}

void History::push(Step step) {
    const Step* last = has(index_) ? &steps_[index_] : nullptr;
    const bool isTraining = last && step.change == Change::Trained;
    const bool continues =
        index_ > 0 && !has(index_ + 1) && !step.mergeKey.isEmpty() && step.mergeKey == last->mergeKey;
    // The results of a table that was just opened are where Undo ends.
    const bool isFirstResult = isTraining && index_ == 0 && !last->project.analysis;
    const bool catchesUp = isTraining && index_ > 0 && last->change == Change::Prepared && last->project.analysis &&
                           last->project.analysis == steps_[index_ - 1].project.analysis;
    if (catchesUp) {
        step.name = last->name;
        step.change = Change::Prepared;
    }
    const bool isHeavy = step.change != Change::Shown;
    ++pushes_;
    steps_.resize(continues || isFirstResult || catchesUp ? index_ : index_ + 1);
    steps_.push_back(std::move(step));
    index_ = static_cast<int>(steps_.size()) - 1;
    forgetOldTrainings();
    thinEdits();
    if (isHeavy)
        releaseFreedMemory();
}

void History::moveTo(int index, AnalysisPtr analysis) {
    index_ = index;
    steps_[index].project.analysis = std::move(analysis);
    thinEdits();
}

std::function<AnalysisPtr(Progress&)> History::replayOf(int index) const {
    int kept = index;
    while (!steps_[kept].project.analysis)
        --kept;
    return [steps = std::vector(steps_.begin() + kept, steps_.begin() + index + 1)](Progress& progress) {
        AnalysisPtr analysis = steps.front().project.analysis;
        for (std::size_t next = 1; next < steps.size(); ++next) {
            progress.begin(tr("Restoring the tree"), std::ssize(steps));
            progress.advance(static_cast<std::int64_t>(next));
            analysis = steps[next].revision(analysis, progress);
        }
        return analysis;
    };
}

void History::thinEdits() {
    constexpr std::size_t leastBudget = 4 << 20;
    const std::size_t budget = std::max(leastBudget, bytesOfTable(*steps_[index_].project.table) / 4);
    std::vector<int> kept;
    std::vector<std::size_t> bytes(steps_.size());
    for (int index = 0; index < std::ssize(steps_); ++index) {
        if (steps_[index].project.analysis)
            kept.push_back(index);
        // A slide stands for many moves, each of which may have numbered nodes, so its last cannot make it again.
        if (steps_[index].project.analysis && steps_[index].revision && steps_[index].change != Change::Pruned)
            bytes[index] = bytesOfEdit(*steps_[index].project.analysis);
    }
    kept.push_back(static_cast<int>(steps_.size()));
    for (std::size_t held = std::accumulate(bytes.begin(), bytes.end(), std::size_t{0}); held > budget;) {
        // The gaps widen with the distance from the present, and the step just before it always stays.
        std::optional<std::pair<double, std::size_t>> leastMissed;
        for (std::size_t place = 1; place + 1 < kept.size(); ++place) {
            const int index = kept[place];
            const std::pair loss((kept[place + 1] - kept[place - 1]) / std::sqrt(1.0 + std::abs(index - index_)),
                                 place);
            if (bytes[index] > 0 && index != index_ && index != index_ - 1 && (!leastMissed || loss < *leastMissed))
                leastMissed = loss;
        }
        if (!leastMissed)
            return;
        const auto victim = kept.begin() + static_cast<std::ptrdiff_t>(leastMissed->second);
        held -= bytes[*victim];
        steps_[*victim].project.analysis.reset();
        kept.erase(victim);
    }
}

void History::forgetOldTrainings() {
    constexpr int fewestKept = 2;
    const auto budget = static_cast<std::size_t>(memoryLimit() / 8);
    std::size_t held = 0;
    int trainings = 0;
    for (int index = index_; index > 0; --index) {
        if (steps_[index].revision)
            continue;
        const Step& step = steps_[index];
        held += step.project.analysis ? bytesOfTraining(*step.project.analysis) : 0;
        held += step.project.table != steps_[index - 1].project.table ? bytesOfTable(*step.project.table) : 0;
        if (++trainings >= fewestKept && held > budget) {
            steps_.erase(steps_.begin(), steps_.begin() + index);
            index_ -= index;
            return;
        }
    }
}

} // namespace coppice
