#include "core/formats/text/validation_json.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/validation/findings.h"

namespace coppice {
namespace {

/// A figure that cannot be had is null, and the validation's notes say why.
QJsonValue measuredOrNull(const std::function<QJsonValue(Progress&)>& measure) {
    try {
        Progress unwatched;
        return measure(unwatched);
    } catch (const Error&) {
        return {};
    }
}

QJsonObject gradeJson(const Grade& grade) {
    return {{"name", grade.key},
            {"rows", grade.rows},
            {"positives", numberJson(grade.positives)},
            {"predicted", numberJson(grade.predicted)},
            {"observed", numberJson(grade.observed)},
            {"observed_interval", std::isnan(grade.low) ? QJsonValue() : QJsonArray{grade.low, grade.high}},
            {"jeffreys_p", numberJson(grade.jeffreysP)},
            {"binomial_p", numberJson(grade.binomialP)}};
}

} // namespace

QJsonValue numberJson(double value) {
    return std::isfinite(value) ? QJsonValue(value) : QJsonValue();
}

QJsonValue intervalJson(const Figures& figures) {
    return std::isnan(figures.intervalLow) ? QJsonValue() : QJsonArray{figures.intervalLow, figures.intervalHigh};
}

QJsonValue calibrationJson(const Experiment& experiment, const ModelResult& result, const Assessment& assessment) {
    if (!givesProbabilities(experiment, result) && gradeColumnOf(result).isEmpty() &&
        result.experiment->settings.masterScale.isEmpty())
        return {};
    return measuredOrNull([&](Progress& progress) -> QJsonValue {
        const Calibration calibration = calibrationOf(experiment, result, assessment, progress);
        QJsonArray grades;
        for (const Grade& grade : calibration.grades)
            grades.append(gradeJson(grade));
        return QJsonObject{{"brier", numberJson(calibration.brier)},
                           {"hosmer_lemeshow", QJsonObject{{"statistic", numberJson(calibration.hosmerLemeshow)},
                                                           {"p_value", numberJson(calibration.hosmerLemeshowP)}}},
                           {"concentration", numberJson(calibration.concentration)},
                           {"grades", grades}};
    });
}

QJsonValue groupsJson(const ModelResult& result, const Assessment& assessment, const ValidationChoices& choices) {
    if (choices.by.isEmpty())
        return {};
    return measuredOrNull([&](Progress& progress) {
        const Groups made = groupsOf(result, assessment, choices.by, choices.period, progress);
        QJsonArray groups;
        for (const RankedGroup& group : made.groups)
            groups.append(QJsonObject{{"name", group.key},
                                      {"rows", group.figures.rows},
                                      {"positives", numberJson(group.figures.positives)},
                                      {"accuracy_ratio", numberJson(group.figures.accuracyRatio)},
                                      {"accuracy_ratio_interval", intervalJson(group.figures)}});
        return groups.isEmpty() ? QJsonValue() : groups;
    });
}

QJsonValue foldsJson(const ModelResult& result) {
    if (!result.crossValidated)
        return {};
    QJsonArray ratios;
    for (const double ratio : result.crossValidated->perFold)
        ratios.append(numberJson(ratio));
    return QJsonObject{{"folds", result.crossValidated->folds()},
                       {"splits_kept", keepsSplitsInFolds(result)},
                       {"accuracy_ratio", numberJson(result.crossValidated->accuracyRatio())},
                       {"per_fold", ratios}};
}

QJsonArray findingsJson(const std::vector<ValidationPtr>& validations, const Limits& limits) {
    QJsonArray list;
    for (const ValidationPtr& validation : validations) {
        const auto add = [&](Light light, const QJsonValue& topic, const QString& subject, const QString& text,
                             const QString& rule = {}) {
            list.append(QJsonObject{{"model", validation->result().name},
                                    {"status", lights().key(light)},
                                    {"topic", topic},
                                    {"subject", subject.isEmpty() ? QJsonValue() : subject},
                                    {"text", text},
                                    {"rule", rule.isEmpty() ? QJsonValue() : rule}});
        };
        for (const Finding& finding : newestFindings(*validation, limits))
            add(finding.light, topics().key(finding.topic), finding.subject, finding.text, finding.rule);
        for (const QString& note : validation->notes)
            add(Light::Unjudged, {}, {}, note);
    }
    return list;
}

} // namespace coppice
