#include "core/corrections/features/finders.h"

#include "core/data/column_names.h"
#include "core/recipe/preparation.h"
#include "core/recipe/tokens.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <QSet>

#include <map>

namespace coppice {
namespace {

/// In lower case: a derived target's ingredients, and whatever is derived from them or from the target.
QSet<QString> relativesByFormula(const Table& table, const QString& target) {
    QSet<QString> related = {target.toCaseFolded()};
    const Recipe& recipe = recipeOf(table);
    for (const Step& step : Recipe(recipe.rbegin(), recipe.rend()))
        if (step.kind == Step::Kind::Derive && related.contains(step.column.toCaseFolded()))
            for (const QString& name : namesIn(step.text))
                related.insert(name.toCaseFolded());
    const auto isRelated = [&](const QString& name) { return related.contains(name.toCaseFolded()); };
    for (const Step& step : recipe)
        if (step.kind == Step::Kind::Derive && std::ranges::any_of(namesIn(step.text), isRelated))
            related.insert(step.column.toCaseFolded());
    return related;
}

/// Centred, with missing values as zero, as a spreadsheet sums them.
Eigen::VectorXd centredValues(const Column& column, std::span<const Row> rows) {
    Eigen::VectorXd values(rows.size());
    for (Eigen::Index index = 0; index < values.size(); ++index)
        values[index] = column.isMissing(rows[index]) ? 0 : column.numbers[rows[index]];
    return values.array() - values.mean();
}

/// The positions of columns that give `outcome` exactly when they are added or subtracted, with their signs. They are
/// chosen one by one for what they explain of the rest, which takes time in proportion to the columns.
std::map<Eigen::Index, double> termsOf(const Eigen::VectorXd& outcome, const Eigen::MatrixXd& columns) {
    constexpr std::size_t mostTerms = 16;
    constexpr double rounding = 1e-3;
    Eigen::MatrixXd unexplained = columns;
    Eigen::VectorXd rest = outcome;
    std::vector<Eigen::Index> chosen;
    const Eigen::ArrayXd floor = 1e-12 * columns.colwise().squaredNorm().array() + 1e-300;
    while (rest.norm() > rounding * outcome.norm()) {
        const Eigen::ArrayXd sizes = unexplained.colwise().squaredNorm();
        const Eigen::ArrayXd gains =
            (sizes > floor).select((unexplained.transpose() * rest).array().square() / sizes, 0);
        Eigen::Index best = 0;
        if (chosen.size() == mostTerms || !(gains.maxCoeff(&best) > 0))
            return {};
        const Eigen::VectorXd direction = unexplained.col(best).normalized();
        rest -= direction.dot(rest) * direction;
        unexplained -= direction * (direction.transpose() * unexplained).eval();
        chosen.push_back(best);
    }
    const Eigen::MatrixXd terms = columns(Eigen::all, chosen);
    const Eigen::VectorXd factors = (terms.transpose() * terms).ldlt().solve(terms.transpose() * outcome);
    std::map<Eigen::Index, double> signs;
    for (Eigen::Index index = 0; index < factors.size(); ++index)
        if (std::abs(std::abs(factors[index]) - 1) < 0.02)
            signs[chosen[index]] = factors[index];
        else if (std::abs(factors[index]) * terms.col(index).norm() > 10 * rounding * outcome.norm())
            return {};
    return signs.size() > 1 ? signs : std::map<Eigen::Index, double>();
}

/// By column name, the sum in which it stands.
QHash<QString, QString> sumsOfTarget(const Screening& screening) {
    constexpr std::size_t fewestRows = 30;
    constexpr std::size_t mostRows = 400;
    constexpr int mostSums = 4;
    Features numbers;
    std::ranges::copy_if(screening.columns, std::back_inserter(numbers),
                         [](const ColumnPtr& column) { return column->type == ColumnType::Number; });
    const Column& target = *screening.target->column;
    const auto rows = std::span(screening.rows).first(std::min(screening.rows.size(), mostRows));
    if (!screening.target->isRegression() || numbers.size() < 2 || rows.size() < fewestRows)
        return {};
    Eigen::MatrixXd columns(rows.size(), numbers.size());
    for (Eigen::Index index = 0; index < columns.cols(); ++index)
        columns.col(index) = centredValues(*numbers[index], rows);
    const Eigen::VectorXd outcome = centredValues(target, rows);
    QHash<QString, QString> sums;
    // A term may have parts of its own, which show once it is out of the way.
    for (int round = 0; round < mostSums && outcome.norm() > 0; ++round) {
        const std::map<Eigen::Index, double> terms = termsOf(outcome, columns);
        if (terms.empty())
            break;
        QString sum;
        for (const auto& [index, sign] : terms)
            sum += (sign < 0 ? " − " : sum.isEmpty() ? " " : " + ") + quoted(numbers[index]->name);
        for (const auto& [index, sign] : terms)
            if (!sums.contains(numbers[index]->name))
                sums.insert(numbers[index]->name, quoted(target.name) + " =" + sum);
        const auto size = [&](const auto& term) { return columns.col(term.first).norm(); };
        columns.col(std::ranges::max_element(terms, {}, size)->first).setZero();
    }
    return sums;
}

bool isScoreOfTarget(const Screening& screening, const Column& column) {
    constexpr double telling = 0.8;
    static const QRegularExpression score = anyWord(R"(score|prob\w*|pred\w*|p|pd|hat|fitted|est\w*|classifier)");
    const QString target = plainWords(screening.target->column->name);
    return screening.explainedBy(column) >= telling && column.type == ColumnType::Number && !target.isEmpty() &&
           speaksOf(column.name, anyWord(QRegularExpression::escape(target))) && speaksOf(column.name, score);
}

} // namespace

Corrections findPartsOfTarget(const Screening& screening) {
    const QString& target = screening.target->column->name;
    const QSet<QString> related = relativesByFormula(screening.table, target);
    const QHash<QString, QString> sums = sumsOfTarget(screening);
    return screening.inEach([&](const Column& column) -> std::optional<Correction> {
        const auto found = [&](const QString& pattern, const QStringList& evidence) {
            return Correction{{}, column.name, pattern.arg(quoted(column.name), quoted(target)), evidence};
        };
        if (related.contains(column.name.toCaseFolded())) {
            QStringList formulas;
            for (const Step& step : recipeOf(screening.table))
                if (step.kind == Step::Kind::Derive && (step.column == target || step.column == column.name))
                    formulas << stepText(step);
            return found(tr("%1 is tied to %2 by a formula, so it gives the outcome away."), formulas);
        }
        if (sums.contains(column.name))
            return found(tr("%1 is one of the parts that add up to %2, so it gives the outcome away."),
                         {sums[column.name]});
        if (isScoreOfTarget(screening, column))
            return found(tr("%1 is a score of %2 that is too good to be a forecast, so it gives the outcome away."),
                         outcomesAlong(screening, column));
        return std::nullopt;
    });
}

} // namespace coppice
