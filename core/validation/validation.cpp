#include "core/validation/validation.h"

#include "core/analysis/monitoring/unknown_values.h"
#include "core/analysis/wording/narrative.h"

#include <algorithm>

namespace coppice {
namespace {

/// For a holdout that may have shifted, and then each table that has kept its rows. They are the same for every model.
using ShiftsByTable = std::vector<std::vector<Shift>>;

ShiftsByTable shiftsOfKeptTables(const Analysis& analysis, Progress& progress) {
    std::vector<const NewTable*> kept;
    std::optional<NewTable> holdout;
    if (holdoutMayShift(*analysis.experiment))
        kept.push_back(&holdout.emplace(holdoutAsTable(*analysis.experiment)));
    for (const NewTablePtr& table : analysis.newTables)
        if (!table->summary)
            kept.push_back(table.get());
    return featureShifts(analysis, kept, progress);
}

class Validator {
public:
    Validator(Validation& validation, const ValidationChoices& choices, Progress& progress)
        : validation_(validation), analysis_(*validation.analysis), experiment_(*analysis_.experiment),
          result_(validation.result()), choices_(choices), progress_(progress) {}

    void addJudgedSample(const ShiftsByTable& features) {
        const Sample& sample = analysis_.judgedSample();
        Review& review = validation_.reviews.emplace_back();
        review.name = sampleName(analysis_, sample);
        review.key = sampleKey(analysis_, sample);
        review.rows = std::ssize(sample.rows);
        measureOutcomes(analysis_.sample(sample.role), review);
        if (holdoutMayShift(experiment_)) {
            review.features = features.front();
            review.shift = modelShift(analysis_, result_, holdoutAsTable(experiment_), progress_);
        }
    }

    void addNewTables(const ShiftsByTable& features) {
        auto next = features.begin() + (holdoutMayShift(experiment_) ? 1 : 0);
        for (const NewTablePtr& table : analysis_.newTables) {
            Review& review = validation_.reviews.emplace_back();
            review.name = review.key = table->name;
            review.table = table;
            if (table->summary) {
                recall(*table->summary, review);
                continue;
            }
            review.rows = std::ssize(table->rows);
            review.features = *next++;
            review.misfits = UnknownValues(experiment_, *result_.model, *table->table).misfits(table->rows);
            review.shift = modelShift(analysis_, result_, *table, progress_);
            if (table->sample)
                measureOutcomes(table->sample, review);
        }
    }

    void addNotes() {
        const Target& target = *experiment_.target;
        QStringList& notes = validation_.notes;
        if (target.isRegression())
            notes << tr("%1 is a number, so grades compare means. The tests of probabilities and the intervals of the "
                        "accuracy ratio do not apply.")
                         .arg(quoted(target.column->name));
        else if (!givesProbabilities(experiment_, result_))
            notes << tr("The scores of %1 are not probabilities, so grades show their rates, and calibration is not "
                        "tested.")
                         .arg(result_.title());
        if (target.classCount() > 2)
            notes << tr("Every figure is of %1 against all other classes.").arg(outcomeText(experiment_));
        if (target.isWeighted())
            notes << tr(
                "Rates and shares are by weight. Tests and intervals count the equal rows that would tell as much.");
        notes.removeDuplicates();
    }

private:
    void recall(const TableSummary& summary, Review& review) const {
        review.rows = summary.rows;
        review.features = summary.features;
        const auto own = std::ranges::find(summary.models, result_.name, &ModelShift::model);
        review.isOfEarlierModel = own == summary.models.end() || own->fingerprint != fingerprintOf(result_);
        if (own == summary.models.end())
            return;
        review.shift = *own;
        review.figures = own->figures;
        const int nodes = review.isOfEarlierModel || !result_.asTree() ? 0 : result_.tree()->size();
        if (std::ranges::any_of(own->leaves.bands, [=](const ShiftBand& band) { return band.node >= nodes; }))
            review.shift->leaves = {}; // they are not this tree's
    }

    /// A figure that cannot be had leaves a note, and the rest stand.
    void attempt(const std::function<void()>& measure) {
        try {
            measure();
        } catch (const Error& error) {
            validation_.notes << error.message();
        }
    }

    void measureOutcomes(const SamplePtr& sample, Review& review) {
        const AssessmentPtr assessment = result_.on(*sample);
        if (!assessment)
            return;
        review.sample = sample;
        review.figures = assessment->figures;
        attempt([&] {
            if (Calibration made = calibrationOf(experiment_, result_, *assessment, progress_); !made.grades.empty())
                review.calibration = std::move(made);
        });
        if (const QString grade = gradeColumnOf(result_); !grade.isEmpty() && !sample->columnToGroupBy(grade))
            validation_.notes << tr("%1 has no column named %2, so its grades are tenths of the score.")
                                     .arg(sample->table->fileName(), quoted(grade));
        if (choices_.by.isEmpty())
            return;
        attempt([&] {
            Groups made = groupsOf(result_, *assessment, choices_.by, choices_.period, progress_);
            if (made.groups.empty())
                throw Error(
                    tr("%1 has no column named %2 to group by.").arg(sample->table->fileName(), quoted(choices_.by)));
            review.groups = std::move(made);
        });
    }

    Validation& validation_;
    const Analysis& analysis_;
    const Experiment& experiment_;
    const ModelResult& result_;
    const ValidationChoices& choices_;
    Progress& progress_;
};

ValidationPtr validateWith(const ShiftsByTable& features, const AnalysisPtr& analysis, int model,
                           const ValidationChoices& choices, Progress& progress) {
    auto validation = std::make_shared<Validation>(Validation{analysis, model, {}, {}});
    Validator validator(*validation, choices, progress);
    validator.addJudgedSample(features);
    validator.addNewTables(features);
    validator.addNotes();
    return validation;
}

} // namespace

ValidationPtr validate(const AnalysisPtr& analysis, int model, const ValidationChoices& choices, Progress& progress) {
    return validateWith(shiftsOfKeptTables(*analysis, progress), analysis, model, choices, progress);
}

std::vector<ValidationPtr> validateAll(const AnalysisPtr& analysis, const ValidationChoices& choices,
                                       Progress& progress) {
    const ShiftsByTable features = shiftsOfKeptTables(*analysis, progress);
    std::vector<ValidationPtr> validations(analysis->models.size());
    for (int model = 0; model < std::ssize(validations); ++model)
        validations[model] = validateWith(features, analysis, model, choices, progress);
    return validations;
}

} // namespace coppice
