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
        if (const SamplePtr all = allRowsOfGrade()) {
            Review& review = validation_.reviews.emplace_back();
            review.key = "all rows";
            review.name = tr("all rows");
            review.rows = std::ssize(all->rows);
            measureOutcomes(all, assess(*result_.model, all, progress_), review);
            return;
        }
        const Sample& sample = analysis_.judgedSample();
        Review& review = validation_.reviews.emplace_back();
        review.name = sampleName(analysis_, sample);
        review.key = sampleKey(analysis_, sample);
        review.rows = std::ssize(sample.rows);
        measureOutcomes(analysis_.sample(sample.role), result_.on(sample), review);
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
                measureOutcomes(table->sample, result_.on(*table->sample), review);
        }
    }

    void addNotes() {
        const Target& target = *experiment_.target;
        QStringList& notes = validation_.notes;
        if (target.isRegression())
            notes << tr("%1 is a number, so grades compare means. The tests of probabilities and the intervals of the "
                        "accuracy ratio do not apply.")
                         .arg(quoted(target.column->name));
        else if (!result_.experiment->settings.masterScale.isEmpty())
            notes << tr("Calibration is tested against the probabilities of the master scale.");
        else if (!givesProbabilities(experiment_, result_))
            notes << tr("The scores of %1 are not probabilities, so grades show their rates, and calibration is not "
                        "tested. A master scale would give each grade one.")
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

    /// A grade from elsewhere has learned nothing here, so the training rows test it as fairly as the holdout does.
    /// Null for any other model.
    SamplePtr allRowsOfGrade() const {
        const SamplePtr& training = experiment_.training;
        const SamplePtr& holdout = experiment_.holdout;
        if (gradeColumnOf(result_).isEmpty() || result_.experiment->settings.masterScale.isFromTraining || !training ||
            !holdout || holdout->table != training->table)
            return nullptr;
        Rows rows;
        std::ranges::merge(training->rows, holdout->rows, std::back_inserter(rows));
        return std::make_shared<Sample>(Role::Holdout, training->table, training->target, rows, training->positive);
    }

    void measureOutcomes(const SamplePtr& sample, const AssessmentPtr& assessment, Review& review) {
        if (!assessment)
            return;
        review.sample = sample;
        review.figures = assessment->figures;
        attempt([&] {
            if (Calibration made = calibrationOf(experiment_, result_, *assessment, progress_); !made.grades.empty())
                review.calibration = std::move(made);
        });
        if (review.calibration && !review.calibration->unscaled.isEmpty())
            validation_.notes << tr("The master scale has no probability for %1, so calibration leaves those rows out.")
                                     .arg(listText(review.calibration->unscaled));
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
