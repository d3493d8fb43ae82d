#pragma once

#include "core/recipe/formula.h"
#include "core/recipe/tokens.h"

namespace coppice {

/// Makes a formula's terms as the parser finds them, and checks their types. Terms go by their positions. Every member
/// may throw a FormulaError.
class FormulaBuilder {
public:
    FormulaBuilder(QString text, const Table& table);

    [[noreturn]] void fail(const QString& problem, int begin, int end) const;
    [[noreturn]] void fail(const QString& problem, int term) const;

    int column(const Token& name);
    /// A number, a text or NULL.
    int constant(const Token& token);
    int negate(int operand, int begin);
    int arithmetic(Operation operation, int left, int right);
    int compare(Operation operation, int left, int right);
    int logic(Operation operation, const std::vector<int>& operands);
    int isNull(int operand);
    /// `listed` are the newest terms.
    int in(int operand, const std::vector<int>& listed);
    /// Conditions and results by turns, then the result otherwise.
    int choose(std::vector<int> operands);
    int call(const Token& name, std::vector<int> arguments, int end);
    /// Widens the term's place, as for its brackets.
    int placed(int term, int begin, int end);

    int asValue(int term);
    int asCondition(int term) const;
    Formula finish() { return std::move(formula_); }

private:
    Term& at(int term) { return formula_.terms[term]; }
    const Term& at(int term) const { return formula_.terms[term]; }
    bool isConstant(int term) const { return at(term).operation == Operation::Constant; }
    bool isOrdered(int term) const { return at(term).column && at(term).column->type == ColumnType::Ordered; }
    QString excerpt(int term) const;
    int add(Term term);
    /// Gives the term that type, if it is a text that reads as a date or is NULL; otherwise it must have it.
    int as(ValueType type, int term);
    /// Gives all the terms one type, and returns it.
    ValueType unify(std::span<int> terms);
    int compareInOrder(Operation operation, int column, int level);
    void warnIfAbsent(int column, int constant);
    int round(const std::vector<int>& arguments);

    QString text_;
    const Table& table_;
    QStringList names_;
    Formula formula_;
};

} // namespace coppice
