#include "core/recipe/formula.h"

#include "core/data/limits.h"
#include "core/recipe/formula_builder.h"

namespace coppice {
namespace {

/// The problem, then the formula on one line with marks under the place.
QString pointedAt(const QString& problem, const QString& formula, int begin, int end) {
    constexpr int around = 40;
    const int first = std::max(0, begin - around);
    const int marks = std::clamp(end - begin, 1, around);
    const QString lead = first > 0 ? "  …" : "  ";
    QString line = formula.mid(first, begin - first + marks + around);
    const bool cut = first + line.size() < formula.size();
    std::ranges::replace_if(line, [](QChar letter) { return letter.category() == QChar::Other_Control; }, QChar(' '));
    return problem + '\n' + lead + line + (cut ? "…\n" : "\n") + QString(lead.size() + begin - first, ' ') +
           QString(marks, '^');
}

/// Recursive descent, with SQL's precedence. Each member reads one level and returns its term.
class FormulaParser {
public:
    FormulaParser(const QString& text, const Table& table) : tokens_(tokensOf(text)), builder_(text, table) {}

    Formula parse(bool isCondition) {
        if (next().kind == Token::Kind::End)
            fail(tr("The formula is empty."));
        const int whole = expression();
        if (next().kind != Token::Kind::End)
            failAfterValue(tr("The formula should end here, or go on with a sign, AND or OR."));
        isCondition ? builder_.asCondition(whole) : builder_.asValue(whole);
        return builder_.finish();
    }

private:
    const Token& next() const { return tokens_[position_]; }
    const Token& last() const { return tokens_[position_ - 1]; }
    bool take(const char* word) {
        const bool found = (next().kind == Token::Kind::Keyword || next().kind == Token::Kind::Sign) &&
                           next().text == QString::fromUtf8(word);
        position_ += found ? 1 : 0;
        return found;
    }
    void expect(const char* word) {
        if (!take(word))
            failAfterValue(tr("%1 is needed here.").arg(quoted(word)));
    }
    [[noreturn]] void fail(const QString& problem) const { builder_.fail(problem, next().begin, next().end); }
    [[noreturn]] void failAfterValue(const QString& problem) const {
        const bool thousands = last().kind == Token::Kind::Number && next().text == "," &&
                               tokens_[position_ + 1].kind == Token::Kind::Number;
        fail(thousands ? tr("Write numbers with a decimal point and no thousands marks, like 12500.5.") : problem);
    }

    int nested(int (FormulaParser::*level)()) {
        if (++depth_ > limits::formulaNesting)
            fail(tr("The formula is nested more than %1 deep, which is the limit. Make its inner part a column of its "
                    "own.")
                     .arg(limits::formulaNesting));
        const int term = (this->*level)();
        --depth_;
        return term;
    }
    int expression() { return nested(&FormulaParser::either); }

    int either() {
        int term = both();
        while (take("OR"))
            term = builder_.logic(Operation::Or, {term, both()});
        return term;
    }
    int both() {
        int term = negation();
        while (take("AND"))
            term = builder_.logic(Operation::And, {term, negation()});
        return term;
    }
    int negation() {
        const int begin = next().begin;
        return take("NOT") ? builder_.placed(negated(true, nested(&FormulaParser::negation)), begin, 0) : comparison();
    }
    int negated(bool negate, int term) {
        return builder_.placed(negate ? builder_.logic(Operation::Not, {term}) : term, last().begin, last().end);
    }

    int comparison() {
        using enum Operation;
        static const std::vector<std::pair<const char*, Operation>> signs = {
            {"=", Equal},         {"==", Equal},       {"<>", NotEqual},   {"!=", NotEqual}, {"≠", NotEqual},
            {"<", Less},          {"<=", LessOrEqual}, {"≤", LessOrEqual}, {">", Greater},   {">=", GreaterOrEqual},
            {"≥", GreaterOrEqual}};
        const int left = sum();
        for (const auto& [sign, operation] : signs)
            if (take(sign))
                return builder_.compare(operation, left, sum());
        if (take("IS")) {
            const bool negate = take("NOT");
            expect("NULL");
            return negated(negate, builder_.isNull(left));
        }
        const bool negate = take("NOT");
        if (take("IN")) {
            const int value = builder_.asValue(left);
            return negated(negate, builder_.in(value, list()));
        }
        if (take("BETWEEN")) {
            const int low = builder_.compare(GreaterOrEqual, left, sum());
            expect("AND");
            return negated(negate, builder_.logic(And, {low, builder_.compare(LessOrEqual, left, sum())}));
        }
        if (negate)
            fail(tr("IN or BETWEEN is needed here."));
        return left;
    }
    std::vector<int> list() {
        expect("(");
        std::vector<int> items = {expression()};
        while (take(","))
            items.push_back(expression());
        expect(")");
        return items;
    }

    int sum() {
        int term = product();
        while (take("+") || take("-")) {
            const Operation operation = last().text == "+" ? Operation::Add : Operation::Subtract;
            term = builder_.arithmetic(operation, term, product());
        }
        return term;
    }
    int product() {
        int term = signedValue();
        while (take("*") || take("/")) {
            const Operation operation = last().text == "*" ? Operation::Multiply : Operation::Divide;
            term = builder_.arithmetic(operation, term, signedValue());
        }
        return term;
    }
    int signedValue() {
        const int begin = next().begin;
        return take("-") ? builder_.negate(nested(&FormulaParser::signedValue), begin) : value();
    }

    int value() {
        const Token& token = next();
        if (take("(")) {
            const int inner = expression();
            expect(")");
            return builder_.placed(inner, token.begin, last().end);
        }
        if (take("CASE")) {
            const int chosen = cases();
            return builder_.placed(chosen, token.begin, last().end);
        }
        if (take("NULL"))
            return builder_.constant(token);
        if (token.kind == Token::Kind::Keyword || token.kind == Token::Kind::Sign || token.kind == Token::Kind::End)
            fail(tr("A column, a number or a text is needed here."));
        ++position_;
        if (token.kind != Token::Kind::Function)
            return token.kind == Token::Kind::Name ? builder_.column(token) : builder_.constant(token);
        const std::vector<int> arguments = list();
        return builder_.call(token, arguments, last().end);
    }
    int cases() {
        std::optional<int> subject;
        if (!take("WHEN")) {
            subject = expression();
            expect("WHEN");
        }
        std::vector<int> operands;
        do {
            operands.push_back(subject ? builder_.compare(Operation::Equal, *subject, expression()) : expression());
            expect("THEN");
            operands.push_back(expression());
        } while (take("WHEN"));
        operands.push_back(take("ELSE") ? expression()
                                        : builder_.constant({Token::Kind::Keyword, {}, next().begin, next().end}));
        expect("END");
        return builder_.choose(operands);
    }

    std::vector<Token> tokens_;
    FormulaBuilder builder_;
    std::size_t position_ = 0;
    int depth_ = 0;
};

} // namespace

FormulaError::FormulaError(const QString& problem, const QString& formula, int begin, int end)
    : Error(pointedAt(problem, formula, begin, end)), problem_(problem), begin_(begin), end_(end) {}

Formula parseCondition(const QString& text, const Table& table) {
    return FormulaParser(text, table).parse(true);
}

Formula parseValue(const QString& text, const Table& table) {
    return FormulaParser(text, table).parse(false);
}

} // namespace coppice
