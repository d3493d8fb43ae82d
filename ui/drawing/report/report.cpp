#include "ui/drawing/report/report.h"

#include "core/analysis/wording/narrative.h"
#include "core/base/language.h"
#include "ui/drawing/report/sections.h"
#include "ui/drawing/strategy/strategy_section.h"

#include <QCoreApplication>
#include <QDate>

namespace coppice {
namespace {

ReportDocument titledReport(const Analysis& analysis, const Theme& theme, const ReportOptions& options,
                            ReportFormat format) {
    const Captions& captions = options.captions;
    const QString source = provenanceText(analysis, theme.style);
    ReportDocument report(
        captions.title.isEmpty() ? tr("Model report for %1").arg(theme.style.outcomeText(*analysis.experiment))
                                 : captions.title,
        captions.subtitle.isEmpty() ? source : captions.subtitle + QStringLiteral(" · ") + source, theme, format);
    const QString date = localDate(QDate::currentDate().toString(Qt::ISODate));
    const QString version = QCoreApplication::applicationVersion();
    const QString author = options.choices.author.simplified();
    report.addByline(author.isEmpty() ? tr("Written on %1 with Coppice %2.").arg(date, version)
                                      : tr("Written on %1 by %2, with Coppice %3.").arg(date, author, version));
    return report;
}

/// Such comments leave the first page room for its pictures.
bool suitsFirstPage(const QString& comments) {
    return comments.size() <= 300 && comments.count('\n') < 3;
}

void writeComments(ReportDocument& report, const QString& comments) {
    report.addHeading(tr("Comments"));
    report.addComments(comments);
}

/// With `isCover`, it stops when the first page is full.
ReportDocument composeSections(const ChartInput& input, const Theme& theme, const ReportOptions& options,
                               ReportFormat format, bool isCover, Progress& progress) {
    ReportDocument report = titledReport(*input.analysis, theme, options, format);
    Reporter reporter(report, input, options.choices, progress);
    std::vector<const ReportSection*> chosen;
    QStringList leftOut;
    for (const ReportSection& section : reportSections())
        if (section.isOffered(input) && reporter.includes(section.key))
            chosen.push_back(&section);
        else if (section.isOffered(input))
            leftOut << tr(section.title);
    if (!leftOut.isEmpty())
        report.addByline(tr("Sections left out: %1.").arg(leftOut.join("; ")));

    QString comments = options.choices.comments.trimmed();
    if (report.isWorkbook() || !reporter.includes("summary") || suitsFirstPage(comments))
        report.addComments(std::exchange(comments, {}));
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        progress.begin(tr("Writing the report"), std::ssize(chosen));
        progress.advance(static_cast<std::int64_t>(index));
        chosen[index]->write(reporter);
        if (isCover && (reporter.includes("summary") || report.roomLeft() < 0))
            break;
        if (!comments.isEmpty())
            writeComments(report, std::exchange(comments, {}));
    }
    return report;
}

} // namespace

const std::vector<ReportSection>& reportSections() {
    static const std::vector<ReportSection> all = {
        {"summary", QT_TR_NOOP("Summary page"), writeSummary},
        {"results", QT_TR_NOOP("Results"), writeResults},
        {"findings", QT_TR_NOOP("Findings"), writeFindings},
        {"decisions", QT_TR_NOOP("Cut-off, decisions"), writePolicy, hasReportedPolicy},
        {"strategy", QT_TR_NOOP("Decisions in money"), writeStrategySection, hasStrategy},
        {"tree", QT_TR_NOOP("Tree, segments"), writeTreeSection, hasReportedTree},
        {"edits", QT_TR_NOOP("Hand edits"), writeHandEdits, hasReportedTree},
        {"scorecard", QT_TR_NOOP("Scorecard"), writeScorecards, hasAnyScorecard},
        {"importance", QT_TR_NOOP("Importance"), writeImportance, hasReportedImportance},
        {"calibration", QT_TR_NOOP("Calibration"), writeCalibration},
        {"groups", QT_TR_NOOP("Groups, periods"), writeGroups, hasReportedGroups},
        {"stability", QT_TR_NOOP("Stability"), writeStability, hasReportedTables},
        {"folds", QT_TR_NOOP("Cross-validation"), writeFolds, hasReportedFolds},
        {"source", QT_TR_NOOP("Source, recipe"), writeSources},
        {"columns", QT_TR_NOOP("Columns, notes"), writeColumnsAndNotes},
        {"settings", QT_TR_NOOP("Settings, terms"), writeSettingsAndTerms}};
    return all;
}

QStringList reportSectionKeys() {
    QStringList keys;
    for (const ReportSection& section : reportSections())
        keys << section.key;
    return keys;
}

ReportDocument composeReport(const ChartInput& input, const Theme& theme, const ReportOptions& options,
                             ReportFormat format, Progress& progress) {
    return composeSections(input, theme, options, format, false, progress);
}

Picture reportCover(const ChartInput& input, const Theme& theme, const ReportOptions& options, ReportFormat format) {
    Progress progress;
    if (format != ReportFormat::Xlsx)
        return composeSections(input, theme, options, ReportFormat::Pdf, true, progress).firstPage();
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Sheet& sheet : composeReport(input, theme, options, format, progress).sheets())
        rows.push_back({{sheet.name}, {countText(static_cast<double>(sheet.rowCount))}});
    ReportDocument contents = titledReport(*input.analysis, theme, options, ReportFormat::Pdf);
    contents.addHeading(tr("The workbook's sheets"));
    contents.addGrid(Grid::of({{tr("Sheet"), {}, true}, {tr("Rows")}}, std::move(rows)));
    return contents.firstPage();
}

} // namespace coppice
