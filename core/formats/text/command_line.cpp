#include "core/formats/text/command_line.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/settings/setting_table.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/weighting.h"
#include "core/corrections/corrected_table.h"
#include "core/formats/reading/reading_flags.h"
#include "core/recipe/preparation.h"
#include "core/sources/database/database_address.h"
#include "core/sources/source.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace coppice {
namespace {

QString flagWith(const QString& flag, const QString& word) {
    return flag + (word.startsWith('-') ? '=' : ' ') + shellWord(word);
}

QStringList flagsFor(const ImportOptions& options, const QString& prefix) {
    QStringList flags;
    for (const ReadingFlag& flag : readingFlags())
        for (const QString& word : flag.words(options))
            flags << (flag.placeholder.isEmpty() ? prefix + flag.name : flagWith(prefix + flag.name, word));
    return flags;
}

QStringList flagsFor(const AddedTable& added) {
    const QString table = isServerAddress(added.path) ? added.path : added.fileName();
    if (added.kind == AddedTable::Kind::Stack)
        return {flagWith("--append", table)};
    QStringList flags(flagWith("--join", table));
    for (int index = 0; index < added.ourKeys.size(); ++index)
        flags << flagWith("--on", pairWord(added.ourKeys[index], added.theirKeys[index]));
    for (const Summary summary : added.summaries)
        flags << flagWith("--summarise", summary == Summary::Latest && !added.latestBy.isEmpty()
                                             ? pairWord("latest", added.latestBy)
                                             : summaryKinds().key(summary));
    if (!added.sheet.isEmpty())
        flags << flagWith("--join-sheet", added.sheet);
    if (!added.dialect.encoding.isEmpty())
        flags << flagWith("--join-encoding", added.dialect.encoding);
    return flags;
}

QString tableWord(const Table& table) {
    return table.path == standardInputName
               ? "-"
               : shellWord(isServerAddress(table.path) ? table.path : QFileInfo(table.path).fileName());
}

/// None if the flags that describe the training table describe the holdout too.
QStringList holdoutFlags(const Experiment& experiment) {
    ImportOptions options = experiment.settings.holdout.options;
    if (!experiment.training || experiment.settings.holdout.file.isEmpty() ||
        options == withoutTypes(experiment.table->options))
        return {};
    if (options == ImportOptions()) // one flag of its own must be given, to set the others aside
        options.dialect.encoding = experiment.holdout->table->dialect.encoding.isEmpty()
                                       ? QStringLiteral("UTF-8")
                                       : experiment.holdout->table->dialect.encoding;
    return flagsFor(options, "--test-");
}

bool isStated(const Setting& setting, const Settings& settings, const QStringList& kinds) {
    const Setting::Flag& flag = setting.flag;
    const bool used = setting.learners.isEmpty() ||
                      std::ranges::any_of(kinds, [&](const QString& kind) { return setting.appliesTo(kind); });
    return flag.name && used && (flag.withoutTraining || !kinds.isEmpty()) &&
           (!flag.isNeeded || flag.isNeeded(settings));
}

/// The model whose settings the command gives: the current one if it learns, or else the first that does.
const ModelResult& leadingModel(const Analysis& analysis) {
    const auto first = std::ranges::find_if(analysis.models, &Experiment::learns, &ModelResult::experiment);
    return analysis.experiment->learns() || first == analysis.models.end() ? analysis.current() : *first;
}

/// The kinds of that model and of those that the same flags would train under their present names.
QStringList kindsTrainedWith(const ModelResult& leading, const Analysis& analysis) {
    QStringList kinds;
    for (const ModelResult& result : analysis.models) {
        Settings alike = leading.experiment->settings;
        alike.kind = result.learner->key;
        const bool joins =
            !leading.hasOwnName() && !result.hasOwnName() && sameModel(alike, result.experiment->settings);
        if (result.learner->learns() && (&result == &leading || joins))
            kinds << alike.kind;
    }
    return kinds;
}

QStringList flagsOfGivenModels(const Analysis& analysis) {
    QStringList flags;
    QString grade;
    for (const ModelResult& result : analysis.models) {
        const Settings& settings = result.experiment->settings;
        const ScoreChoice& score = settings.score;
        if (result.learner == &ruleLearner())
            flags << flagWith("--rule", settings.rule);
        else if (result.learner == &scoreLearner())
            flags << flagWith(score.ascending       ? "--ascending-score"
                              : score.isProbability ? "--probability"
                                                    : "--score",
                              score.column);
        if (grade.isEmpty())
            grade = score.grade;
    }
    return grade.isEmpty() ? flags : flags << flagWith("--grade", grade);
}

QString flagOf(const Step& step) {
    return flagWith(QString("--") + kindOf(step).key, wordOf(step));
}

QString remedyLine(const QString& title, const QStringList& flags) {
    return "\n      " + title + ": " + flags.join(' ');
}

} // namespace

QString shellWord(QString word) {
    static const QRegularExpression plain("^[A-Za-z0-9_.,/-]+\\z");
    return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', "'\\''") + '\'';
}

QString commandLineOf(const Analysis& analysis) {
    const ModelResult& leading = leadingModel(analysis);
    const QStringList kinds = kindsTrainedWith(leading, analysis);
    const Experiment& experiment = *leading.experiment;
    Settings settings = experiment.settled();
    settings.holdout.file = QFileInfo(settings.holdout.file).fileName();
    QStringList line = {"coppice", experiment.training ? "train" : "cap", tableWord(*experiment.table)};
    line << flagsFor(experiment.table->options, "--") << holdoutFlags(experiment);
    for (const AddedTable& added : experiment.table->options.added)
        line << flagsFor(added);
    if (!experiment.table->isCorrected)
        line << "--as-is";
    if (settings.weights.column.isEmpty() && !declaredWeightOf(*experiment.table).isEmpty())
        line << "--no-weight";
    settings.takenBack << takenBackIn(*experiment.table);
    settings.takenBack.removeDuplicates();
    for (const Step& step : recipeOf(*experiment.table))
        line << flagOf(step);
    for (const Setting& setting : settingTable())
        for (const QString& word : isStated(setting, settings, kinds) ? setting.value.words(settings) : QStringList())
            line << flagWith(setting.flag.name, word);
    for (const QString& kind : kinds)
        line << flagWith("--model", kind);
    if (!kinds.isEmpty() && leading.hasOwnName())
        line << flagWith("--name", leading.name);
    return (line + flagsOfGivenModels(analysis)).join(' ');
}

QStringList withRemedyFlags(QStringList notes, const std::vector<ReadingRemedy>& remedies) {
    for (QString& note : notes) {
        const QString text = note;
        for (const ReadingRemedy& remedy : remedies)
            if (text.endsWith(remedy.note)) // it may start with the name of its file
                note += remedyLine(remedy.title, flagsFor(remedy.change, "--"));
    }
    return notes;
}

QStringList correctionLines(const Corrections& corrections) {
    QStringList lines;
    for (const Correction& correction : madeAmong(corrections))
        lines << tr("Corrected: %1").arg(correctionText(correction)) +
                     remedyLine(tr("To take it back"), {flagWith("--take-back", correction.key())});
    for (const Correction& question : questionsAmong(corrections)) {
        lines << tr("Question: %1").arg(question.text);
        for (int index = 0; index < question.values.size(); ++index)
            lines.back() += remedyLine(question.evidence.value(index),
                                       {flagWith("--date-origin", question.column + '=' + question.values[index])});
        if (question.values.isEmpty())
            lines.back() += remedyLine(tr("If it is not"), {flagWith("--ignore", question.column)});
        lines.back() += remedyLine(question.values.isEmpty() ? tr("If it is") : tr("If they are no dates"),
                                   {flagWith("--confirm", question.column)});
    }
    return lines;
}

} // namespace coppice
