#include "core/formats/sql/scorecard_sql.h"

#include "core/formats/sql/sql_source.h"
#include "core/formats/sql/sql_unknowns.h"

namespace coppice {
namespace {

/// The first test that a value passes gives its points.
QString pointsCase(const Scorecard::Characteristic& characteristic, const Column& column, const SqlSource& source) {
    const Binning& binning = characteristic.binning;
    const QString name = source.column(column);
    QString text = "CASE";
    const auto when = [&](const QString& test, int bin) {
        text += "\n        WHEN " + test + " THEN " + QString::number(characteristic.points[bin]);
    };
    when(name + " IS NULL", binning.missingValuesBin());
    for (int bin = 0; bin < std::ssize(binning.edges); ++bin)
        when(name + " <= " + source.limit(column, binning.edges[bin]), bin);
    std::vector<std::vector<int>> categories(binning.bins.size());
    for (const CategoryRoute& route : binning.categories)
        if (route.branch != binning.otherBin)
            categories[route.branch].push_back(route.code);
    for (int bin = 0; bin < std::ssize(categories); ++bin)
        if (!categories[bin].empty())
            when(source.isIn(column, categories[bin]), bin);
    const int lastBin = column.isCategory() ? binning.otherBin : binning.missingValuesBin() - 1;
    return text + "\n        ELSE " + QString::number(characteristic.points[lastBin]) + "\n      END";
}

} // namespace

QString scorecardSql(const Scorecard& scorecard, const Experiment& experiment, const QString& tableName,
                     SqlDialect dialect, QStringList* notes) {
    SqlSource source(*experiment.table, scorecard.requiredFeatures(), tableName, dialect);
    const SqlWords& sql = source.words();
    const Scorecard::Parts& parts = scorecard.parts();
    // Written out for each result, since standard SQL cannot name one result in another.
    QString points = "(" + QString::number(parts.basePoints);
    for (const Scorecard::Characteristic& each : parts.characteristics) {
        const Column& column = *scorecard.features()[each.feature];
        points += "\n    + " + pointsCase(each, column, source);
    }
    points += ')';
    const QStringList& classes = experiment.target->classes;
    const double evenOdds = Scorecard::anchorPoints - Scorecard::pointsToDouble * std::log2(Scorecard::anchorOdds);
    const QString prediction = "CASE WHEN " + points + " < " + QString::number(std::ceil(evenOdds)) + " THEN " +
                               sql.string(classes[parts.positive]) + " ELSE " +
                               sql.string(classes[1 - parts.positive]) + " END";
    const QString score = QStringLiteral("1 / (1 + %1 * POWER(%2, %3 / %4))")
                              .arg(QString::number(Scorecard::anchorOdds), sql.asDouble("2"),
                                   sql.asDouble(points + " - " + QString::number(Scorecard::anchorPoints)),
                                   QString::number(Scorecard::pointsToDouble));
    source.addResult("prediction", prediction);
    source.addResult("score", score);
    source.addResult("points", points);
    addSqlCheck(source, experiment, scorecard.requiredFeatures());
    return source.select(notes);
}

} // namespace coppice
