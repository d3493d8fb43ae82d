#include "core/analysis/learners/svm_learner.h"

#include "core/analysis/analysis.h"
#include "core/analysis/study/sampling.h"
#include "core/base/text.h"
#include "core/models/svm_model.h"

namespace coppice {
namespace {

ModelPtr trainSvm(const Experiment& experiment, Progress& progress) {
    const Rows& rows = experiment.training->rows;
    Rows sample = std::ssize(rows) <= SvmModel::mostRows ? rows
                                                         : drawRows(*experiment.target, rows, SvmModel::mostRows,
                                                                    Sampling::Stratified, experiment.settings.seed)
                                                               .drawn;
    return SvmModel::train(experiment.features, *experiment.target, rows, std::move(sample), experiment.positive,
                           progress);
}

Notes svmNotes(const Experiment& experiment, const ModelResult& result) {
    const std::size_t learned = dynamic_cast<const SvmModel&>(*result.model).parts().sample.size();
    if (learned == experiment.training->rows.size())
        return {};
    return {{plural("The SVM was trained on a stratified sample of %n rows, and its training figures are for those.",
                    "The SVM was trained on a stratified sample of %n row, and its training figures are for that.",
                    learned)}};
}

} // namespace

const Learner& svmLearner() {
    static const Learner learner{
        .key = "svm",
        .title = QT_TR_NOOP("SVM"),
        .nameInSentence = QT_TR_NOOP("the SVM"),
        .listTitle = QT_TR_NOOP("SVM"),
        .tip = QT_TR_NOOP("A support vector machine: a smooth boundary between classes"),
        .embedsRows = true,
        .train = trainSvm,
        .servesAnyPositive = [](const Experiment& experiment) { return experiment.target->classCount() == 2; },
        .describe = [](const Experiment&,
                       const ModelResult&) { return tr("RBF kernel, C = 1, gamma = 1 / encoded columns"); },
        .notes = svmNotes,
        .write = codec::writeSvm,
        .read = codec::readSvm};
    return learner;
}

} // namespace coppice
