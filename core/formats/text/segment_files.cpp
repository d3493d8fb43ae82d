#include "core/formats/text/segment_files.h"

#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// Excel's formats.
constexpr auto asCount = "#,##0";
constexpr auto asShare = "0.0%";
constexpr auto asMoney = "#,##0.00";

/// A column of a file with one row per `Item`. It has either a number, with a format, or a text.
template <class Item>
struct RecordField {
    QString key;
    std::function<double(const Item&)> number;
    const char* format = "";
    std::function<QString(const Item&)> text = {};
};

template <class Item>
using RecordFields = std::vector<RecordField<Item>>;

const char* rateFormat(const Segmentation& all) {
    return all.isRegression() ? "" : asShare;
}

/// The figures of one sample, with `prefix` before each key.
template <class Item>
void addFigures(RecordFields<Item>& fields, const Segmentation& all, const QString& prefix, SegmentSums Item::* sums,
                Counted counted) {
    using Part = const SegmentFigures&;
    const auto add = [&](const char* key, const char* format, const std::function<double(Part)>& of) {
        fields.push_back({prefix + key, [=](const Item& item) { return of((item.*sums).of(counted)); }, format});
    };
    const bool regression = all.isRegression();
    add("rows", asCount, &SegmentFigures::rows);
    add("share", asShare, [whole = all.whole().of(counted)](Part own) { return own.weight / whole.weight; });
    add("positives", asCount, [regression](Part own) { return regression ? undefined : own.positives; });
    add("rate", rateFormat(all), &SegmentFigures::rate);
    if (!all.amount)
        return;
    // Sums of decimals gather noise in their last bits.
    add("amount", asMoney, [](Part own) { return roundToDigits(own.amount, 15); });
    add("positive_amount", asMoney,
        [regression](Part own) { return regression ? undefined : roundToDigits(own.positiveAmount, 15); });
}

RecordFields<Segment> segmentFields(const SegmentationPtr& all, const Style& style) {
    const auto textField = [](const char* key, std::function<QString(const Segment&)> text) {
        return RecordField<Segment>{.key = key, .number = {}, .text = std::move(text)};
    };
    const auto words = std::make_shared<const TreeWords>(*all->tree);
    RecordFields<Segment> fields = {
        {"leaf", [all](const Segment& each) { return all->tree->number(each.node); }},
        textField("segment", [all](const Segment& each) { return all->nodeOf(each).name; }),
        textField("decision", [all](const Segment& each) { return all->nodeOf(each).decision; }),
        textField("rule", [all, words](const Segment& each) { return words->rule(each.node, {.exact = true}); })};
    if (!all->isRegression())
        fields.push_back(textField("prediction", [all](const Segment& each) {
            return all->experiment->target->classes[all->tree->majority(each.node)];
        }));
    fields.push_back({"score", &Segment::score, rateFormat(*all)});
    addFigures(fields, *all, {}, &Segment::own, Counted::Training);
    fields.push_back({"rate_low", [all](const Segment& each) { return all->intervalOf(each).low; }, rateFormat(*all)});
    fields.push_back(
        {"rate_high", [all](const Segment& each) { return all->intervalOf(each).high; }, rateFormat(*all)});
    const SegmentFigures whole = all->whole().training;
    if (all->training->ranking)
        fields.push_back(
            {"lift", [whole](const Segment& each) { return each.own.training.rate() / whole.rate(); }, "0.00"});
    if (all->holdout)
        addFigures(fields, *all, "holdout_", &Segment::own, Counted::Holdout);
    addFigures(fields, *all, "running_", &Segment::running, Counted::Training);
    if (all->training->ranking)
        fields.push_back(
            {"captured", [whole](const Segment& each) { return each.running.training.gain / whole.gain; }, asShare});
    constexpr int mostClasses = 30;
    for (int label = 0; all->tree->classCount > 2 && label < std::min(all->tree->classCount, mostClasses); ++label)
        fields.push_back({"rate_of_" + all->experiment->target->classes[label],
                          [all, label](const Segment& each) { return all->tree->rate(each.node, label); }, asShare});
    fields.push_back(textField("description", [all, words, names = style.columnNames](const Segment& each) {
        return words->rule(each.node, {.names = names});
    }));
    if (all->holdout)
        addFigures(fields, *all, "all_", &Segment::own, Counted::All);
    return fields;
}

RecordFields<DecisionSummary> decisionFields(const Segmentation& all) {
    RecordFields<DecisionSummary> fields = {{.key = "decision", .number = {}, .text = &DecisionSummary::decision},
                                            {"segments", &DecisionSummary::segments}};
    addFigures(fields, all, {}, &DecisionSummary::sums, Counted::Training);
    if (all.holdout) {
        addFigures(fields, all, "holdout_", &DecisionSummary::sums, Counted::Holdout);
        addFigures(fields, all, "all_", &DecisionSummary::sums, Counted::All);
    }
    return fields;
}

template <class Item>
Sheet sheetOfRecords(const QString& name, const RecordFields<Item>& fields, const std::vector<Item>& items) {
    QStringList keys;
    for (const RecordField<Item>& field : fields)
        keys << field.key;
    return {name, keys, std::ssize(items), [fields, items](SheetWriter& sheet) {
                for (const Item& item : items) {
                    for (const RecordField<Item>& field : fields)
                        field.text ? sheet.text(field.text(item).toStdString())
                                   : sheet.number(field.number(item), field.format);
                    sheet.endRow();
                }
            }};
}

/// Never with an exponent where a spreadsheet would show none: 100000, not 1e+05.
QString recordText(double value) {
    if (!std::isfinite(value))
        return {};
    return std::abs(value) < 1e15 && value == std::round(value) ? QString::number(static_cast<qint64>(value))
                                                                : exactText(value);
}

} // namespace

Grid segmentRecords(const SegmentationPtr& segmentation, const Style& style) {
    const RecordFields<Segment> fields = segmentFields(segmentation, style);
    Grid grid;
    for (const RecordField<Segment>& field : fields)
        grid.headings.push_back({field.key, {}, field.text != nullptr});
    grid.rowCount = static_cast<int>(segmentation->segments.size());
    grid.cell = [fields, segmentation](int row, int column) {
        const Segment& segment = segmentation->segments[row];
        if (fields[column].text)
            return Grid::Cell{fields[column].text(segment)};
        const double value = fields[column].number(segment);
        return Grid::Cell{recordText(value), value};
    };
    return grid;
}

std::vector<Sheet> segmentSheets(const SegmentationPtr& segmentation, const Style& style) {
    std::vector<Sheet> sheets = {
        sheetOfRecords("Segments", segmentFields(segmentation, style), segmentation->segments)};
    if (const std::vector<DecisionSummary> summaries = summariseDecisions(*segmentation);
        !summaries.front().decision.isEmpty())
        sheets.push_back(sheetOfRecords("Decisions", decisionFields(*segmentation), summaries));
    return sheets;
}

} // namespace coppice
