#include "core/formats/scorecard/scorecard_sql.h"

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/formats/sql/sql_source.h"
#include "core/formats/sql/sql_unknowns.h"
#include "core/strategy/point_decisions.h"

namespace coppice {
namespace {

/// The first test that a value passes gives its points.
QString pointsCase(const Characteristic& each, const Scorecard& card, const SqlSource& source) {
    const Binning& binning = each.binning;
    const Column& column = card.columnOf(each);
    const QString name = source.column(column);
    QString text = "CASE";
    const auto when = [&](const QString& test, int bin) {
        text += "\n      WHEN " + test + " THEN " + QString::number(each.points[bin]);
    };
    for (int bin = binning.valueBins(); const int code : binning.missingCodes)
        when(name + " IS NULL AND " + source.isIn(*card.features()[each.codeFeature], {code}), bin++);
    when(name + " IS NULL", binning.missingValuesBin());
    for (int bin = 0; bin < std::ssize(binning.edges); ++bin)
        when(name + " <= " + source.limit(column, binning.edges[bin]), bin);
    for (int bin = 0; bin < binning.valueBins(); ++bin)
        if (const std::vector<int> codes = binning.categoriesOf(bin); !codes.empty() && bin != binning.otherBin)
            when(source.isIn(column, codes), bin);
    const int lastBin = !column.isCategory()           ? binning.valueBins() - 1
                        : binning.otherBin != noBranch ? binning.otherBin
                                                       : binning.unknownBin();
    return text + "\n      ELSE " + QString::number(each.pointsAt(lastBin)) + "\n    END";
}

/// 1 if the characteristic at `place` loses most points, 2 if it comes next, and NULL if it loses none.
QString reasonRank(int place, const std::vector<Characteristic>& all, const QStringList& points) {
    const int best = all[place].pointRange().second;
    QString text = "CASE WHEN " + points[place] + " < " + QString::number(best) + " THEN 1";
    for (int other = 0; other < std::ssize(all); ++other)
        if (other != place)
            text += "\n      + CASE WHEN " + points[other] + " - " + points[place] + (other < place ? " <= " : " < ") +
                    QString::number(all[other].pointRange().second - best) + " THEN 1 ELSE 0 END";
    return text + "\n    END";
}

/// `overruling` are the lines for rows that the points do not decide.
QString decisionCase(const PointDecisions& decisions, const QString& total, const QString& overruling,
                     const SqlWords& sql) {
    const auto name = [&](qsizetype band) {
        return decisions.names.value(band).isEmpty() ? QStringLiteral("NULL") : sql.string(decisions.names[band]);
    };
    QString whens = overruling;
    for (int band = 0; const int cutoff : decisions.cutoffs)
        whens += "    WHEN " + total + " < " + QString::number(cutoff) + " THEN " + name(band++) + '\n';
    const QString last = name(decisions.names.size() - 1);
    return whens.isEmpty() ? last : "CASE\n" + whens + "    ELSE " + last + "\n  END";
}

} // namespace

QString scorecardSql(const Analysis& analysis, const QString& tableName, SqlDialect dialect, QStringList* notes) {
    const Scorecard& scorecard = *scorecardOf(analysis.current());
    const Experiment& experiment = *analysis.experiment;
    const Strategy& strategy = strategyOf(analysis);
    Features used = scorecard.requiredFeatures();
    std::ranges::copy(firstRuleColumns(strategy, *experiment.table), std::back_inserter(used));
    SqlSource source(*experiment.table, used, tableName, dialect);
    const SqlWords& sql = source.words();
    const Scorecard::Parts& parts = scorecard.parts();
    const std::vector<Characteristic>& all = parts.characteristics;
    const auto forEach = [&](const QString& prefix, const std::function<QString(int)>& valueAt) {
        std::vector<std::pair<QString, QString>> columns(all.size());
        for (int place = 0; place < std::ssize(all); ++place)
            columns[place] = {prefix + scorecard.columnOf(all[place]).name, valueAt(place)};
        return source.addStep(columns);
    };
    const QStringList points = forEach("points_", [&](int place) { return pointsCase(all[place], scorecard, source); });
    const QStringList ranks = forEach("rank_", [&](int place) { return reasonRank(place, all, points); });
    const QString total = '(' + (QStringList(QString::number(parts.startingPoints)) + points).join(" + ") + ')';

    const QStringList& classes = experiment.target->classes;
    const PointScale& scale = parts.scale;
    source.addResult("prediction", "CASE WHEN " + total + " < " + QString::number(std::ceil(scale.pointsAt(0.5))) +
                                       " THEN " + sql.string(classes[parts.badClass]) + " ELSE " +
                                       sql.string(classes[1 - parts.badClass]) + " END");
    const QString risk =
        QStringLiteral("1 / (1 + %1 * POWER(%2, %3 / %4))")
            .arg(QString::number(scale.baseOdds), sql.asDouble("2"),
                 sql.asDouble(total + " - " + QString::number(scale.basePoints)), QString::number(scale.doubleOdds));
    source.addResult("score", experiment.positive == parts.badClass ? risk : "1 - " + risk);
    source.addResult("points", total);
    SqlUnknowns unknowns(experiment, source);
    for (const ColumnPtr& column : scorecard.requiredFeatures())
        unknowns.add(*column);
    if (makesDecisions(analysis.current()) || !strategy.firstRules.empty())
        source.addResult("decision",
                         decisionCase(pointDecisionsOf(analysis.current()), total, unknowns.overruling(strategy), sql));
    for (int reason = 1; reason <= Scorecard::reasonCount; ++reason) {
        QString whens;
        for (int place = 0; place < std::ssize(all); ++place)
            whens += "\n    WHEN " + ranks[place] + " = " + QString::number(reason) + " THEN " +
                     sql.string(scorecard.columnOf(all[place]).name);
        source.addResult("reason_" + QString::number(reason), all.empty() ? "NULL" : "CASE" + whens + "\n  END");
    }
    unknowns.addCheck();
    return source.select(notes);
}

} // namespace coppice
