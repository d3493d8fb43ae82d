#include "core/workflow/reviewing.h"

#include "core/analysis/study/study_corrections.h"
#include "core/corrections/corrected_table.h"
#include "core/corrections/kinds.h"

namespace coppice {
namespace {

QSet<QString> setOfNames(const QStringList& names) {
    return {names.begin(), names.end()};
}

void setListed(QStringList& list, const QString& item, bool isListed) {
    list.removeAll(item);
    if (isListed)
        list << item;
}

/// The names of the columns that could be ticked, for which `holds` is true.
QStringList featuresWhere(const Settings& settings, const AdvisedTable& table,
                          const std::function<bool(int, const QString&)>& holds) {
    QStringList names;
    for (int index = 0; index < table.table->columnCount(); ++index)
        if (const QString& name = table.table->columns[index]->name;
            name != settings.target && name != settings.weights.column && !(*table.advice)[index].tellsCodesApart &&
            holds(index, name))
            names << name;
    return names;
}

QSet<QString> usualFeatures(const Settings& settings, const AdvisedTable& table, const TargetAdvice& advice) {
    return setOfNames(advice.usualFeatures ? *advice.usualFeatures
                                           : featuresWhere(settings, table, [&](int index, const QString&) {
                                                 return (*table.advice)[index].exclusion == Exclusion::None;
                                             }));
}

} // namespace

TablePtr correctedAndPrepared(const Table& read, const Recipe& recipe, const SetUp& setUp, Fit fit,
                              Progress& progress) {
    OwnChoices choices{recipe, setUp.scoreColumns(), setUp.study.takenBack};
    for (int model = 0; model < std::ssize(setUp.models); ++model)
        choices.quantities << quantitiesOf(setUp.settingsOf(model));
    return prepared(corrected(read, choices, progress), recipe, fit, progress);
}

AdvisedTable withCorrection(const Table& table, const Correction& correction, bool isOn, Progress& progress) {
    QStringList takenBack = takenBackIn(table);
    setListed(takenBack, correction.key(), !isOn);
    return AdvisedTable(prepared(withTakenBack(table.source ? *table.source : table, takenBack), recipeOf(table),
                                 Fit::Columns, progress));
}

Settings withCorrection(Settings settings, const Correction& correction, bool isOn, const AdvisedTable& table,
                        const TargetAdvice& advice) {
    if (isQuestion(correction)) {
        setListed(settings.confirmed, correction.column, !isOn);
    } else if (kindOf(correction).setsAside()) {
        QStringList ticked = tickedFeatures(settings, table, advice);
        setListed(ticked, correction.column, !isOn);
        return withFeatures(settings, ticked, table, advice);
    } else {
        settings.takenBack.removeAll(correction.kind);
        setListed(settings.takenBack, correction.key(), !isOn);
    }
    return settings;
}

Recipe withOrigin(Recipe recipe, const QString& column, DateOrigin origin) {
    std::erase_if(recipe, [&](const Step& step) {
        return step.column == column && (step.kind == Step::Kind::Type || step.kind == Step::Kind::Order);
    });
    return withStep(std::move(recipe), {Step::Kind::Origin, column, dateOrigins().key(origin)});
}

QStringList tickedFeatures(const Settings& settings, const AdvisedTable& table, const TargetAdvice& advice) {
    QSet<QString> ticked = settings.features ? setOfNames(*settings.features)
                                             : usualFeatures(settings, table, advice) + setOfNames(settings.kept);
    ticked -= setOfNames(settings.ignored);
    return featuresWhere(settings, table, [&](int, const QString& name) { return ticked.contains(name); });
}

Settings withFeatures(Settings settings, const QStringList& ticked, const AdvisedTable& table,
                      const TargetAdvice& advice) {
    const QSet<QString> wanted = setOfNames(ticked);
    const QSet<QString> usual = usualFeatures(settings, table, advice);
    const auto where = [&](bool isWanted, std::optional<bool> isUsual) {
        return featuresWhere(settings, table, [&](int, const QString& name) {
            return wanted.contains(name) == isWanted && usual.contains(name) == isUsual.value_or(usual.contains(name));
        });
    };
    // Without any of the usual features, those that were set aside would come back by themselves.
    if (settings.features || !wanted.intersects(usual))
        settings.features = where(true, {});
    settings.ignored = settings.features ? QStringList() : where(false, true);
    settings.kept = settings.features ? QStringList() : where(true, false);
    return settings;
}

Settings withUsualFeatures(Settings settings, const AdvisedTable& table) {
    const QStringList ticked = tickedFeatures(settings, table, {});
    settings.features.reset();
    return withFeatures(settings, ticked, table, {});
}

Corrections reviewOf(const Settings& settings, const AdvisedTable& table, const TargetAdvice& advice) {
    const QSet<QString> ticked = setOfNames(tickedFeatures(settings, table, advice));
    Corrections all;
    for (Correction correction : advice.corrections) {
        const bool isUsed = ticked.contains(correction.column);
        if (isQuestion(correction))
            correction.isOn = !settings.confirmed.contains(correction.column);
        else if (kindOf(correction).setsAside())
            correction.isOn = !isUsed;
        if (isUsed || correction.kind != possibleLeakKind)
            all.push_back(std::move(correction));
    }
    std::ranges::move(correctionsOf(*table.table), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, [](const Correction& each) { return &kindOf(each); });
    return all;
}

Corrections setAsideAmong(Corrections corrections) {
    std::erase_if(corrections, [](const Correction& each) { return !each.isOn || !kindOf(each).setsAside(); });
    return corrections;
}

} // namespace coppice
