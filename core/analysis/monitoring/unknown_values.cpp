#include "core/analysis/monitoring/unknown_values.h"

#include "core/data/matching.h"
#include "core/recipe/preparation.h"

#include <algorithm>

namespace coppice {
namespace {

/// Fewer rows can all be unusual by chance.
constexpr std::int64_t fewestRowsToMisfit = 20;

QString spanText(const Column& column, double least, double greatest) {
    const auto text = [&](double value) {
        return column.type == ColumnType::Number ? numberText(value) : column.valueText(value);
    };
    return least == greatest ? text(least) : tr("%1 to %2").arg(text(least), text(greatest));
}

} // namespace

KnownValues knownValues(const Experiment& experiment, const Column& column) {
    constexpr std::size_t mostSizes = 10'000;
    const Table& table = *experiment.table;
    const Rows all = experiment.training ? Rows() : allRows(table.rowCount());
    const Rows& rows = experiment.training ? experiment.training->rows : all;
    const bool isUnfiltered = column.size() != table.rowCount();
    const std::size_t stride = rows.size() / mostSizes + 1;
    KnownValues known;
    std::vector<bool> seen(column.categories.size());
    std::vector<double> sizes;
    std::size_t blanks = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row row = isUnfiltered ? sourceRow(table, rows[index]) : rows[index];
        if (column.isMissing(row)) {
            ++blanks;
        } else if (column.isCategory()) {
            seen[column.codes[row]] = true;
        } else {
            const double value = column.numbers[row];
            known.least = known.least <= value ? known.least : value;
            known.greatest = known.greatest >= value ? known.greatest : value;
            if ((index - blanks) % stride == 0)
                sizes.push_back(std::abs(value));
        }
    }
    known.blankShare = static_cast<double>(blanks) / static_cast<double>(rows.size());
    for (int code = 0; code < std::ssize(seen); ++code)
        if (seen[code])
            known.codes.push_back(code);
    if (!sizes.empty()) {
        const auto middle = sizes.begin() + std::ssize(sizes) / 2;
        std::ranges::nth_element(sizes, middle);
        known.usualSize = *middle;
    }
    return known;
}

QString newValueLead(const QString& column) {
    return "New value in " + column + ": ";
}

QString noValueText(const QString& column) {
    return "No value in " + column;
}

bool placesBlanksByHand(const Node& node) {
    return node.edited && node.split.missingBranch != noBranch;
}

UnknownValues::Kind UnknownValues::Watched::kindAt(Row row) const {
    if (const Column* unread = column->unread.get();
        unread && !unread->isMissing(row) && !isKnownUnread[unread->codes[row]])
        return Kind::New;
    if (column->isMissing(row))
        return known.blankShare > 0 ? Kind::Known : Kind::Blank;
    return !column->isCategory() || (column->codes[row] >= 0 && isKnown[column->codes[row]]) ? Kind::Known : Kind::New;
}

UnknownValues::UnknownValues(const Experiment& experiment, const Model& model, const Table& aligned)
    : fileName_(aligned.fileName()) {
    const Features columns = model.featuresIn(aligned);
    const Features required = model.requiredFeatures();
    for (int feature = 0; feature < std::ssize(columns); ++feature) {
        const ColumnPtr& learned = model.features()[feature];
        if (!columns[feature] || std::ranges::find(required, learned) == required.end())
            continue;
        Watched& watched = watched_.emplace_back(Watched{feature, columns[feature], knownValues(experiment, *learned)});
        watched.isKnown.resize(learned->categories.size());
        for (const int code : watched.known.codes)
            watched.isKnown[code] = true;
        if (const ColumnPtr& unread = watched.column->unread) {
            watched.isKnownUnread.resize(unread->categories.size());
            if (learned->unread) {
                const CategoryMatcher matcher(*learned->unread);
                for (int code = 0; code < unread->categories.size(); ++code)
                    watched.isKnownUnread[code] = matcher.codeOf(unread->categories.text(code)) >= 0;
            }
        }
        const std::int64_t rows = aligned.rowCount();
        for (Row row = 0; row < rows; ++row) {
            if (watched.kindAt(row) == Kind::Known)
                continue;
            doubtful_.resize(rows);
            doubtful_[row] = true;
        }
    }
}

std::vector<int> UnknownValues::featuresOf(Row row, const Tree* tree, int leaf) const {
    std::vector<int> features;
    for (const Watched& watched : watched_) {
        const Kind kind = watched.kindAt(row);
        if (kind == Kind::Known)
            continue;
        bool decides = !tree;
        for (int id = tree ? tree->nodes[leaf].parent : -1; id >= 0 && !decides; id = tree->nodes[id].parent)
            decides = tree->nodes[id].split.feature == watched.feature &&
                      (kind == Kind::New || !placesBlanksByHand(tree->nodes[id]));
        if (decides)
            features.push_back(watched.feature);
    }
    return features;
}

QString UnknownValues::text(int feature, Row row, const Column& spelled) const {
    const Watched& watched = *std::ranges::find(watched_, feature, &Watched::feature);
    const Column& column = *watched.column;
    if (watched.kindAt(row) == Kind::Blank)
        return noValueText(column.name);
    return newValueLead(column.name) +
           (column.unread && !column.unread->isMissing(row) ? *column.unread : spelled).text(row);
}

QStringList UnknownValues::misfits(std::span<const Row> rows) const {
    QStringList sentences;
    for (const Watched& watched : watched_)
        if (const QString text = std::ssize(rows) < fewestRowsToMisfit ? QString() : misfitOf(watched, rows);
            !text.isEmpty())
            sentences << text;
    return sentences;
}

QString UnknownValues::misfitOf(const Watched& watched, std::span<const Row> rows) const {
    const Column& column = *watched.column;
    const KnownValues& known = watched.known;
    const bool hasRange = !column.hasLabels() && !std::isnan(known.least);
    std::int64_t blank = 0, unknownBlank = 0, fresh = 0, outside = 0;
    double least = HUGE_VAL, greatest = -HUGE_VAL;
    for (const Row row : rows) {
        const Kind kind = watched.kindAt(row);
        fresh += kind == Kind::New ? 1 : 0;
        unknownBlank += kind == Kind::Blank ? 1 : 0;
        blank += kind != Kind::New && column.isMissing(row) ? 1 : 0;
        if (!hasRange || kind != Kind::Known || column.isMissing(row))
            continue;
        const double value = column.numbers[row];
        least = std::min(least, value);
        greatest = std::max(greatest, value);
        // Time moves on, so later dates are to be expected.
        outside += value < known.least || (value > known.greatest && column.type != ColumnType::Date) ? 1 : 0;
    }
    const std::int64_t all = std::ssize(rows);
    const auto worded = [&](const QString& pattern, std::int64_t count, const QString& own, const QString& usual) {
        return pattern.arg(fileName_, quoted(column.name), countText(static_cast<double>(count)),
                           rowsText(static_cast<double>(all)), own, usual);
    };
    // A range that starts at 0 also holds the same values in thousands, or as fractions in place of per cent.
    constexpr double shrinking = 20;
    const bool hasShrunk = column.type == ColumnType::Number && least < greatest &&
                           shrinking * std::max(-least, greatest) < known.usualSize;
    const bool isEmptied = blank == all && known.blankShare < 0.5;
    if (2 * (unknownBlank + fresh + outside) <= all && !isEmptied && !hasShrunk)
        return {};
    if (hasShrunk && 2 * outside <= all)
        return tr("In %1, %2 runs from %3, where it was typically %4 in training. It may be in other units.")
            .arg(fileName_, quoted(column.name), spanText(column, least, greatest), numberText(known.usualSize));
    if (outside >= std::max(fresh, isEmptied ? blank : unknownBlank))
        return worded(tr("In %1, %2 lies outside training’s range in %3 of %4: it holds %5, where training had %6. It "
                         "may be in other units."),
                      outside, spanText(column, least, greatest), spanText(column, known.least, known.greatest));
    if (fresh < blank)
        return tr("In %1, %2 is empty in %3 of %4, against %5 of training’s.")
            .arg(fileName_, quoted(column.name), countText(static_cast<double>(blank)),
                 rowsText(static_cast<double>(all)), percentText(known.blankShare, 0));
    QStringList usual;
    for (int code = 0; code < column.categories.size(); ++code)
        if (!column.isCategory() || watched.isKnown[code])
            usual << quoted(column.categories.text(code));
    return tr("In %1, %2 has values that training never had in %3 of %4. Training had %5.")
        .arg(fileName_, quoted(column.name), countText(static_cast<double>(fresh)), rowsText(static_cast<double>(all)),
             hasRange ? spanText(column, known.least, known.greatest) : listText(usual));
}

} // namespace coppice
