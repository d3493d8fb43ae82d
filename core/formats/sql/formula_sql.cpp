#include "core/formats/sql/formula_sql.h"

namespace coppice {
namespace {

class FormulaWriter {
public:
    FormulaWriter(const Formula& formula, const SqlWords& words, const std::function<QString(const Column&)>& columnSql)
        : formula_(formula), words_(words), columnSql_(columnSql) {}

    QString write(const std::function<QString(const QString&)>& shorten) {
        for (const Term& term : formula_.terms) {
            Part part = isAlwaysNull(term) ? Part{term.type == ValueType::Number ? words_.asDouble("NULL") : "NULL"}
                                           : partOf(term);
            part.text = modestSql(part.text);
            if (shorten && term.type != ValueType::Truth)
                part.text = shorten(part.text);
            parts_.push_back(std::move(part));
        }
        return text(static_cast<int>(parts_.size()) - 1, whole);
    }

private:
    /// How tightly an expression holds together.
    static constexpr int either = 1, both = 2, negation = 3, comparison = 4, sum = 5, product = 6, whole = 7;
    struct Part {
        QString text;
        int binding = whole;
    };

    QString text(int id, int binding = either) const {
        return parts_[id].binding >= binding ? parts_[id].text : '(' + parts_[id].text + ')';
    }
    /// Databases would divide and multiply whole numbers as such.
    QString real(int id, int binding = either) const {
        const bool isReal = parts_[id].binding == sum || parts_[id].binding == product;
        return isReal ? text(id, binding) : words_.asDouble(text(id));
    }
    Part infix(const Term& term, const char* sign, int binding) const {
        const int left = term.operands[0];
        return {(binding >= sum ? real(left, binding) : text(left, binding)) + ' ' + sign + ' ' +
                    text(term.operands[1], binding + 1),
                binding};
    }

    /// Engines refuse a bare NULL in many places, since it has no type.
    bool isAlwaysNull(const Term& term) const {
        const bool skipsNull = term.operation == Operation::Case || term.operation == Operation::Coalesce;
        const auto isNull = [this](int operand) { return formula_.terms[operand].type == ValueType::Null; };
        return term.type == ValueType::Null ||
               (!skipsNull && term.type == ValueType::Number && std::ranges::any_of(term.operands, isNull));
    }

    QString constant(const Term& term) const {
        const Constant& value = term.constants.front();
        return term.type == ValueType::Text ? words_.string(value.text) : words_.constant(term.type, value.number);
    }

    Part compare(const Term& term, const char* sign) const {
        const Term& right = formula_.terms[term.operands[1]];
        const bool toConstant = right.operation == Operation::Constant;
        const QString left = text(term.operands[0], sum);
        const QString other = text(term.operands[1], sum);
        if (right.type == ValueType::Text)
            return {words_.exactText(left) + ' ' + sign + ' ' + (toConstant ? other : words_.exactText(other)),
                    comparison};
        if (!toConstant || right.type == ValueType::Number)
            return {left + ' ' + sign + ' ' + other, comparison};
        const double moment = right.constants.front().number;
        if (term.operation == Operation::Equal || term.operation == Operation::NotEqual)
            return {words_.isIn(left, right.type, right.constants, term.operation == Operation::NotEqual), comparison};
        if (term.operation == Operation::Less || term.operation == Operation::GreaterOrEqual)
            return {words_.isBefore(left, right.type, moment, term.operation == Operation::GreaterOrEqual), comparison};
        return {left + ' ' + sign + ' ' + words_.limit(right.type, moment), comparison};
    }

    QString cases(const std::vector<int>& operands) const {
        QString all = "CASE";
        for (std::size_t index = 0; index + 1 < operands.size(); index += 2)
            all = modestSql(all + " WHEN " + text(operands[index]) + " THEN " + text(operands[index + 1]));
        return all + " ELSE " + text(operands.back()) + " END";
    }

    /// Engines differ on LEAST, and on what it makes of NULL.
    QString extreme(const std::vector<int>& operands, const char* sign) const {
        QString all = "CASE";
        for (const int own : operands) {
            QString tests;
            for (const int other : operands)
                if (other != own)
                    tests =
                        modestSql(tests + (tests.isEmpty() ? "" : " AND ") + text(own, sum) + sign + text(other, sum));
            all = modestSql(all + " WHEN " + tests + " THEN " + text(own));
        }
        return all + " END";
    }

    QString coalesce(const std::vector<int>& operands) const {
        QString all;
        for (const int operand : operands)
            all = modestSql(all + (all.isEmpty() ? "" : ", ") + text(operand));
        return "COALESCE(" + all + ')';
    }

    QString round(const Term& term) const {
        const double decimals = term.constants.front().number;
        return QString(decimals < 0 ? "SIGN(%1) * FLOOR(ABS(%1) / %2 + %3) * %2"
                                    : "SIGN(%1) * FLOOR(ABS(%1) * %2 + %3) / %2")
            .arg(real(term.operands[0]), words_.number(std::round(std::pow(10.0, std::abs(decimals)))),
                 words_.number(0.5));
    }

    Part partOf(const Term& term) const {
        using enum Operation;
        const std::vector<int>& of = term.operands;
        switch (term.operation) {
        case Column:
            return {columnSql_(*term.column)};
        case Constant:
            return {constant(term)};
        case Negate:
            return {"(-" + text(of[0], whole) + ')'};
        case Add:
            return infix(term, "+", sum);
        case Subtract:
            return infix(term, "-", sum);
        case Multiply:
            return infix(term, "*", product);
        case Divide:
            return {real(of[0], product) + " / NULLIF(" + text(of[1]) + ", 0)", product};
        case Equal:
            return compare(term, "=");
        case NotEqual:
            return compare(term, "<>");
        case Less:
            return compare(term, "<");
        case LessOrEqual:
            return compare(term, "<=");
        case Greater:
            return compare(term, ">");
        case GreaterOrEqual:
            return compare(term, ">=");
        case And:
            return infix(term, "AND", both);
        case Or:
            return infix(term, "OR", either);
        case Not:
            return {"NOT " + text(of[0], whole), negation};
        case IsNull:
            return {text(of[0], whole) + " IS NULL", comparison};
        case In:
            return {words_.isIn(text(of[0], sum), formula_.terms[of[0]].type, term.constants), comparison};
        case Case:
            return {cases(of)};
        case AsNumber:
            return {QStringLiteral("CASE WHEN %1 THEN 1 WHEN NOT %1 THEN 0 END").arg(text(of[0], whole))};
        case Abs:
            return {"ABS(" + text(of[0]) + ')'};
        case Round:
            return {round(term), product};
        case Ln:
            return {words_.ln(QStringLiteral("CASE WHEN %1 > 0 THEN %1 END").arg(real(of[0])))};
        case Least:
            return {extreme(of, " <= ")};
        case Greatest:
            return {extreme(of, " >= ")};
        case Coalesce:
            return {coalesce(of)};
        case Year:
            return {words_.year(text(of[0]))};
        case Month:
            return {words_.month(text(of[0]))};
        case Hour:
            return {words_.hour(text(of[0]), formula_.terms[of[0]].type)};
        case DaysBetween:
            return {words_.daysBetween(text(of[0]), text(of[1]))};
        }
        throw std::logic_error("an operation has no SQL");
    }

    const Formula& formula_;
    const SqlWords& words_;
    const std::function<QString(const Column&)>& columnSql_;
    std::vector<Part> parts_;
};

} // namespace

QString formulaSql(const Formula& formula, const SqlWords& words,
                   const std::function<QString(const Column&)>& columnSql,
                   const std::function<QString(const QString&)>& shorten) {
    return FormulaWriter(formula, words, columnSql).write(shorten);
}

QString modestSql(const QString& sql) {
    constexpr qsizetype longest = 200'000;
    if (sql.size() > longest)
        throw Error(tr("A step of the recipe would take more than %1 characters of SQL. Make it simpler, or score the "
                       "table with Coppice.")
                        .arg(countText(longest)));
    return sql;
}

} // namespace coppice
