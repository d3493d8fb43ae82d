#include "core/recipe/evaluation.h"

#include "core/base/parallel.h"
#include "core/data/dates.h"
#include "core/data/reshaping.h"

#include <QHash>

#include <chrono>

namespace coppice {
namespace {

/// One term's values in a block of rows. NaN is missing, a truth is 1 or 0, and a text is its place among all the
/// formula's texts in code point order. So one set of loops serves every type.
using Values = std::span<double>;
using Operands = std::vector<const double*>;

template <class Function>
void fillWith(Values out, const Operands& in, Function function) {
    const double* const first = in.front();
    const double* const second = in.back();
    for (std::size_t row = 0; row < out.size(); ++row)
        if constexpr (std::is_invocable_v<Function, double>)
            out[row] = function(first[row]);
        else
            out[row] = function(first[row], second[row]);
}

double finiteOrMissing(double value) {
    return std::abs(value) < HUGE_VAL ? value : missingNumber;
}

template <class Function>
void calculate(Values out, const Operands& in, Function function) {
    fillWith(out, in, [&](double a, double b) { return finiteOrMissing(function(a, b)); });
}

template <class Test>
void compareBy(Values out, const Operands& in, Test test) {
    fillWith(out, in, [&](double a, double b) {
        return std::isunordered(a, b) ? missingNumber : test(a, b) ? 1.0 : 0.0;
    });
}

/// AND is settled by a false side, and OR by a true one, even if the other is missing.
void combine(Values out, const Operands& in, double decisive) {
    fillWith(out, in, [=](double a, double b) { return a == decisive || b == decisive ? decisive : a * b; });
}

template <class Function>
void foldAll(Values out, const Operands& in, Function function) {
    std::copy_n(in.front(), out.size(), out.begin());
    for (const double* const operand : std::span(in).subspan(1))
        fillWith(out, {out.data(), operand}, function);
}

template <class Test>
void extreme(Values out, const Operands& in, Test beats) {
    foldAll(out, in, [&](double a, double b) { return std::isnan(b) || beats(b, a) ? b : a; });
}

void chooseCase(Values out, const Operands& in) {
    std::copy_n(in.back(), out.size(), out.begin());
    for (std::size_t end = in.size() - 1; end > 0; end -= 2)
        for (std::size_t row = 0; row < out.size(); ++row)
            out[row] = in[end - 2][row] == 1 ? in[end - 1][row] : out[row];
}

/// Halves go away from zero. The SQL takes the same steps, since engines round in their own ways.
void roundValues(Values out, const Operands& in, double decimals) {
    const double scale = std::round(std::pow(10.0, std::abs(decimals)));
    fillWith(out, in, [=](double value) {
        const double size = decimals < 0 ? std::floor(std::abs(value) / scale + 0.5) * scale
                                         : std::floor(std::abs(value) * scale + 0.5) / scale;
        return finiteOrMissing(std::copysign(size, value));
    });
}

double dayOf(double seconds) {
    return std::floor(seconds / secondsPerDay);
}

template <class Part>
void partOfDate(Values out, const Operands& in, Part part) {
    using namespace std::chrono;
    fillWith(out, in, [&](double date) {
        return std::isnan(date) ? date : part(year_month_day(sys_days(days(static_cast<int>(dayOf(date))))));
    });
}

void hourOf(Values out, const Operands& in, ValueType type) {
    fillWith(out, in, [=](double seconds) {
        return std::floor(seconds / 3600) - (type == ValueType::Date ? 24 * dayOf(seconds) : 0);
    });
}

class Evaluator {
public:
    explicit Evaluator(const Formula& formula) : formula_(formula), constants_(formula.terms.size()) {
        std::vector<int> firstOfTerm;
        for (const Term& term : formula.terms) {
            if (term.column && !firstOfColumn_.contains(term.column.get())) {
                firstOfColumn_.insert(term.column.get(), texts_.size());
                for (int code = 0; code < term.column->categories.size(); ++code)
                    texts_.append(term.column->categories[code]);
            }
            firstOfTerm.push_back(texts_.size());
            for (const Constant& constant : term.constants)
                if (!constant.text.isEmpty())
                    texts_.append(constant.text.toStdString());
        }
        places_ = texts_.sortAndMerge();
        for (std::size_t id = 0; id < formula.terms.size(); ++id) {
            for (const Constant& constant : formula.terms[id].constants)
                constants_[id].push_back(constant.text.isEmpty() ? constant.number : places_[firstOfTerm[id]++]);
            std::ranges::sort(constants_[id]);
        }
    }

    const TextList& texts() const { return texts_; }

    /// Hands over the values of each block, with its first row, on all threads.
    void run(Progress& progress, const std::function<void(std::int64_t, std::span<const double>)>& take) const {
        constexpr std::int64_t rowsPerTask = 1 << 15;
        constexpr std::int64_t valuesInCache = 1 << 15;
        const std::int64_t terms = std::ssize(formula_.terms);
        const std::int64_t block =
            std::min(formula_.rowCount, std::clamp<std::int64_t>(valuesInCache / terms, 32, 2048));
        progress.begin(tr("Working out the formula"), formula_.rowCount);
        parallelRanges(formula_.rowCount, rowsPerTask, [&](std::int64_t begin, std::int64_t end) {
            Buffer<double> values(terms * block);
            Operands operands;
            for (std::int64_t first = begin; first < end; first += block) {
                const auto valuesOf = [&](std::int64_t id) {
                    return Values(values).subspan(id * block, std::min(block, end - first));
                };
                for (int id = 0; id < terms; ++id) {
                    operands.clear();
                    for (const int operand : formula_.terms[id].operands)
                        operands.push_back(valuesOf(operand).data());
                    compute(id, first, valuesOf(id), operands);
                }
                take(first, valuesOf(terms - 1));
            }
            progress.advance(end - begin);
        });
    }

private:
    void load(const Column& column, std::int64_t first, Values out) const {
        const int* const places = places_.data() + firstOfColumn_.value(&column);
        if (!column.hasLabels())
            std::copy_n(column.numbers.begin() + first, out.size(), out.begin());
        else
            for (std::size_t index = 0; index < out.size(); ++index) {
                const int code = column.codeAt(static_cast<Row>(first + index));
                out[index] = code < 0 ? missingNumber : places[code];
            }
    }

    void compute(int id, std::int64_t first, Values out, const Operands& in) const {
        using enum Operation;
        const std::vector<double>& constants = constants_[id];
        switch (formula_.terms[id].operation) {
        case Column:
            load(*formula_.terms[id].column, first, out);
            break;
        case Constant:
            std::ranges::fill(out, constants.front());
            break;
        case Negate:
            fillWith(out, in, std::negate());
            break;
        case Add:
            calculate(out, in, std::plus());
            break;
        case Subtract:
            calculate(out, in, std::minus());
            break;
        case Multiply:
            calculate(out, in, std::multiplies());
            break;
        case Divide:
            calculate(out, in, std::divides());
            break;
        case Equal:
            compareBy(out, in, std::equal_to());
            break;
        case NotEqual:
            compareBy(out, in, std::not_equal_to());
            break;
        case Less:
            compareBy(out, in, std::less());
            break;
        case LessOrEqual:
            compareBy(out, in, std::less_equal());
            break;
        case Greater:
            compareBy(out, in, std::greater());
            break;
        case GreaterOrEqual:
            compareBy(out, in, std::greater_equal());
            break;
        case And:
            combine(out, in, 0);
            break;
        case Or:
            combine(out, in, 1);
            break;
        case Not:
            fillWith(out, in, [](double truth) { return 1 - truth; });
            break;
        case IsNull:
            fillWith(out, in, [](double value) { return std::isnan(value) ? 1 : 0; });
            break;
        case In:
            fillWith(out, in, [&](double value) {
                return std::isnan(value) ? value : static_cast<double>(std::ranges::binary_search(constants, value));
            });
            break;
        case Case:
            chooseCase(out, in);
            break;
        case AsNumber:
            fillWith(out, in, std::identity());
            break;
        case Abs:
            fillWith(out, in, [](double value) { return std::abs(value); });
            break;
        case Round:
            roundValues(out, in, constants.front());
            break;
        case Ln:
            fillWith(out, in, [](double value) { return value > 0 ? std::log(value) : missingNumber; });
            break;
        case Least:
            extreme(out, in, std::less());
            break;
        case Greatest:
            extreme(out, in, std::greater());
            break;
        case Coalesce:
            foldAll(out, in, [](double a, double b) { return std::isnan(a) ? b : a; });
            break;
        case Year:
            partOfDate(out, in, [](auto date) { return static_cast<int>(date.year()); });
            break;
        case Month:
            partOfDate(out, in, [](auto date) { return static_cast<unsigned>(date.month()); });
            break;
        case Hour:
            hourOf(out, in, formula_.terms[formula_.terms[id].operands.front()].type);
            break;
        case DaysBetween:
            fillWith(out, in, [](double from, double to) { return dayOf(to) - dayOf(from); });
            break;
        }
    }

    const Formula& formula_;
    TextList texts_;
    /// The place in texts_ of each column's categories and of each constant, as they were added.
    std::vector<int> places_;
    QHash<const Column*, int> firstOfColumn_;
    std::vector<std::vector<double>> constants_;
};

} // namespace

ColumnPtr computeColumn(const Formula& value, const QString& name, Progress& progress) {
    const Evaluator evaluator(value);
    const ValueType type = value.terms.back().type;
    auto column = std::make_shared<Column>();
    column->name = name;
    for (const Term& term : value.terms)
        if (term.operation == Operation::Column)
            column->unread = unreadOfBoth(column->unread, term.column->unread);
    if (type != ValueType::Text) {
        column->type = type == ValueType::Date   ? ColumnType::Date
                       : type == ValueType::Time ? ColumnType::Time
                                                 : ColumnType::Number;
        column->numbers.resize(value.rowCount);
        evaluator.run(progress, [&](std::int64_t first, std::span<const double> values) {
            // Adding zero turns a negative zero into a plain one.
            std::ranges::transform(values, column->numbers.begin() + first, [](double each) { return each + 0.0; });
        });
        return column;
    }
    column->type = ColumnType::Category;
    column->categories = evaluator.texts();
    column->codes.resize(value.rowCount);
    evaluator.run(progress, [&](std::int64_t first, std::span<const double> values) {
        std::ranges::transform(values, column->codes.begin() + first,
                               [](double place) { return std::isnan(place) ? missingCode : static_cast<int>(place); });
    });
    dropUnusedCategories(*column);
    return column;
}

Rows rowsWhere(const Formula& condition, const Rows& rows, Progress& progress) {
    Buffer<std::uint8_t> holds(condition.rowCount);
    Evaluator(condition).run(progress, [&](std::int64_t first, std::span<const double> values) {
        std::ranges::transform(values, holds.begin() + first, [](double truth) { return truth == 1 ? 1 : 0; });
    });
    Rows kept(rows.size());
    std::size_t count = 0;
    for (const Row row : rows) {
        kept[count] = row;
        count += holds[row];
    }
    kept.resize(count);
    return kept;
}

} // namespace coppice
