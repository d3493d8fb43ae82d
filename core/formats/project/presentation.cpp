#include "core/formats/project/presentation.h"

#include "core/formats/project/style_file.h"
#include "core/formats/project/validation_codec.h"

namespace coppice {
namespace {

bool isPageSide(double centimetres) {
    return centimetres >= leastPageSide && centimetres <= mostPageSide;
}

const PageKind* findPage(const QString& key) {
    const auto found = std::ranges::find_if(pageKinds(), [&](const PageKind& kind) { return key == kind.key; });
    return found == pageKinds().end() ? nullptr : &*found;
}

ReportChoices readReportChoices(const codec::Field& field) {
    return {field["author"].text(), field["comments"].text(), field["left_out"].texts(),
            field["slides_left_out"].optional(&codec::Field::texts).value_or(QStringList())};
}

QCborMap writeReportChoices(const ReportChoices& report) {
    return {{"author", report.author},
            {"comments", report.comments},
            {"left_out", QCborArray::fromStringList(report.leftOut)},
            {"slides_left_out", QCborArray::fromStringList(report.slidesLeftOut)}};
}

QCborMap writeListChoices(const ListChoices& list) {
    return {{"without_positives", list.order.withoutPositives},
            {"where", list.order.condition},
            {"tie_break", tieBreakKinds().key(list.order.tieBreak.kind)},
            {"tie_break_name", list.order.tieBreak.name},
            {"columns", list.columns ? QCborValue(QCborArray::fromStringList(*list.columns)) : nullptr},
            {"control", list.controlShare},
            {"amount", list.amount},
            {"cutoff", codec::orNull(list.cutoff)}};
}

ListChoices readListChoices(const codec::Field& field) {
    const double control = field["control"].finite();
    field["control"].require(control >= 0 && control < 1);
    return {{field["without_positives"].flag(),
             field["where"].text(),
             {field["tie_break"].choice(tieBreakKinds()), field["tie_break_name"].text()}},
            field["columns"].optional(&codec::Field::texts),
            control,
            field["amount"].text(),
            field["cutoff"].optional(&codec::Field::finite)};
}

ExportChoices readExportChoices(const codec::Field& field) {
    ExportChoices choices{.format = field["format"].text(),
                          .page = field["page"].text(),
                          .ownCentimetres = {field["width_cm"].finite(), field["height_cm"].finite()},
                          .dpi = static_cast<int>(field["dpi"].integer(10, 2400)),
                          .depth = field["depth"].count(),
                          .mostLeaves = field["leaves"].count(),
                          .morePages = field["more_pages"].flag()};
    choices.listTable = field["list_table"].optional(&codec::Field::text).value_or(QString());
    choices.list = field["list"].optional(readListChoices).value_or(ListChoices());
    choices.sqlTable = field["sql_table"].optional(&codec::Field::text).value_or(choices.sqlTable);
    if (field["dialect"].isSet())
        choices.dialect = field["dialect"].choice(sqlDialects());
    choices.report = field["report"].optional(readReportChoices).value_or(ReportChoices());
    field["page"].require(findPage(choices.page) && isPageSide(choices.ownCentimetres.width()) &&
                          isPageSide(choices.ownCentimetres.height()));
    return choices;
}

ChartChoices readChartChoices(const codec::Field& field) {
    ChartChoices choices{.view = field["view"].text(),
                         .counts = field["counts"].flag(),
                         .showTraining = field["training"].flag(),
                         .band = field["band"].flag(),
                         .hiddenCurves = field["hidden"].texts(),
                         .cutoff = field["cutoff"].optional(&codec::Field::finite)};
    field["cutoff"].require(choices.cutoff.value_or(0) >= 0 && choices.cutoff.value_or(0) <= 1);
    return choices;
}

} // namespace

const std::vector<PageKind>& pageKinds() {
    static const std::vector<PageKind> all = {{"slide", QT_TR_NOOP("Slide (16:9)"), {960, 540}},
                                              {"a4", QT_TR_NOOP("A4, upright"), {595, 842}},
                                              {"a4-landscape", QT_TR_NOOP("A4, landscape"), {842, 595}},
                                              {"letter", QT_TR_NOOP("Letter"), {612, 792}},
                                              {"own", QT_TR_NOOP("Own size"), {}},
                                              {"fitted", QT_TR_NOOP("As large as the content"), {}}};
    return all;
}

QSizeF parsePage(const QString& word) {
    QStringList keys;
    for (const PageKind& kind : pageKinds())
        if (!kind.points.isEmpty())
            keys << kind.key;
    if (keys.contains(word.toLower()))
        return findPage(word.toLower())->points;
    const QStringList sides = word.toLower().split('x');
    if (sides.size() == 2 && isPageSide(sides[0].toDouble()) && isPageSide(sides[1].toDouble()))
        return QSizeF(sides[0].toDouble(), sides[1].toDouble()) * pointsPerCentimetre;
    throw Error(tr("%1 is not a page. Use %2, or a size such as 24x13.5, with sides of %3 to %4 centimetres.")
                    .arg(quoted(word), keys.join(", "), countText(leastPageSide), countText(mostPageSide)),
                Error::Kind::Usage);
}

Presentation withWorkOf(const Presentation& earlier, Presentation now) {
    now.style = earlier.style;
    now.validation = earlier.validation;
    now.chart.cutoff = earlier.chart.cutoff;
    now.chart.band = earlier.chart.band;
    now.exporting.report = earlier.exporting.report;
    return now;
}

QSizeF ExportChoices::pagePoints() const {
    return page == "own" ? ownCentimetres * pointsPerCentimetre : findPage(page)->points;
}

QCborMap codec::write(const Presentation& presentation) {
    const ChartChoices& chart = presentation.chart;
    const ExportChoices& exporting = presentation.exporting;
    return {{"style", write(presentation.style)},
            {"validation", write(presentation.validation)},
            {"tree_layout", treeLayouts().key(presentation.treeLayout)},
            {"folded", presentation.folded ? pack<std::int32_t>(*presentation.folded) : QCborValue(nullptr)},
            {"chart", QCborMap{{"view", chart.view},
                               {"counts", chart.counts},
                               {"training", chart.showTraining},
                               {"band", chart.band},
                               {"hidden", QCborArray::fromStringList(chart.hiddenCurves)},
                               {"cutoff", orNull(chart.cutoff)}}},
            {"export", QCborMap{{"format", exporting.format},
                                {"page", exporting.page},
                                {"width_cm", exporting.ownCentimetres.width()},
                                {"height_cm", exporting.ownCentimetres.height()},
                                {"dpi", exporting.dpi},
                                {"depth", exporting.depth},
                                {"leaves", exporting.mostLeaves},
                                {"more_pages", exporting.morePages},
                                {"sql_table", exporting.sqlTable},
                                {"list_table", exporting.listTable},
                                {"list", writeListChoices(exporting.list)},
                                {"dialect", sqlDialects().key(exporting.dialect)},
                                {"report", writeReportChoices(exporting.report)}}}};
}

Presentation codec::readPresentation(const Field& field, int nodes) {
    const auto readFolded = [nodes](const Field& folded) {
        const Buffer<std::int32_t> ids = folded.array<std::int32_t>();
        std::vector<int> known;
        std::ranges::copy_if(ids, std::back_inserter(known), [nodes](int id) { return id >= 0 && id < nodes; });
        return known;
    };
    return {.style = readStyle(field["style"]),
            .treeLayout = field["tree_layout"].choice(treeLayouts()),
            .folded = field["folded"].optional(readFolded),
            .chart = readChartChoices(field["chart"]),
            .exporting = readExportChoices(field["export"]),
            .validation = field["validation"].optional(readValidationChoices).value_or(ValidationChoices())};
}

} // namespace coppice
