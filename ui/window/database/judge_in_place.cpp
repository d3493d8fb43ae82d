#include "ui/window/database/judge_in_place.h"

#include "core/base/files.h"
#include "core/base/language.h"
#include "core/formats/grids/workbook.h"
#include "core/formats/in_place/counted_figures.h"
#include "core/formats/in_place/counting_sql.h"
#include "core/recipe/preparation.h"
#include "ui/drawing/chart/plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/prompts.h"
#include "ui/window/database/database_dialog.h"

#include <QDir>
#include <QPainter>
#include <QTabWidget>

namespace coppice {
namespace {

class CountedCap : public QWidget {
public:
    explicit CountedCap(Ranking ranking) : ranking_(std::move(ranking)) {
        setObjectName("countedCap");
        setAccessibleName(coppice::tr("CAP chart"));
        setFixedSize(340, 340);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = currentTheme();
        const Plot::Axis percent{100, "%"};
        Plot plot(size(), QRectF(rect()).adjusted(66, 10, -18, -52), {0, 0, 1, 1}, percent, percent, theme, 11);
        QPolygonF curve;
        for (const CurvePoint& point : ranking_.thinned(500))
            curve << QPointF(point.x, point.y);
        plot.addLine(QPolygonF({QPointF(0, 0), QPointF(1, 1)}), QPen(theme.muted, 1, Qt::DashLine));
        plot.addLine(QPolygonF({QPointF(0, 0), QPointF(ranking_.gain() / ranking_.rows(), 1), QPointF(1, 1)}),
                     QPen(theme.muted, 1));
        plot.addLine(curve, QPen(theme.series(0), 2.5));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.paint(painter);
        paintAxisTitles(painter, plot.area(), "cap", coppice::tr("Rows, highest score first"),
                        coppice::tr("Positives found"), theme);
    }

private:
    Ranking ranking_;
};

void saveCounts(const LeafCounts& counts, Document& document, QWidget* parent) {
    const auto write = [counts, &document](const QString& path) {
        document.output().start(
            [counts, path](Progress& progress) {
                const ForMachines plainly;
                std::vector sheets = {
                    sheetOf("Summary", Grid::of({{"Summary", {}, true}}, {{{countedSummary(counts)}}}))};
                for (const auto& [title, grid] : countedGrids(counts))
                    sheets.push_back(sheetOf(title, grid));
                writeAtomically(path, [&](QIODevice& file) { writeWorkbook(file, sheets, progress); });
                return path;
            },
            [&document](const QString& saved) {
                Q_EMIT document.announced(tr("Exported %1").arg(QDir::toNativeSeparators(saved)));
            });
    };
    chooseFileToSave(parent, tr("Save the counts"), QStringLiteral("XLSX (*.xlsx)"),
                     QDir(outputFolder()).filePath(asFileStem(counts.tableName) + "-counts.xlsx"), write);
}

void showCounts(const LeafCounts& counts, Document& document, QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("countsDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("%1 on %2").arg(counts.analysis->current().title(), counts.tableName));
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(tr("Counts"));
    tabs->setDocumentMode(true);
    tabs->setTabBarAutoHide(true);
    for (const auto& [title, grid] : countedGrids(counts)) {
        auto* view = new GridView(document, title, "countedGrid");
        view->makeCompact();
        view->setGrid(grid, tabs->count() == 0 ? 1 : -1);
        tabs->addTab(view, title);
    }
    QHBoxLayout* figures = makeRow({tabs}, 12);
    if (!std::isnan(counts.whole.figures.accuracyRatio))
        figures->insertWidget(0, new CountedCap(counts.whole.ranking), 0, Qt::AlignTop);
    QPushButton* copy = makeButton(tr("Copy the table"), "copyCounts");
    QPushButton* save = makeButton(tr("Save as a workbook…"), "saveCounts");
    QPushButton* close = makeButton(tr("Close"), "closeCounts");
    close->setDefault(true);
    QVBoxLayout* layout =
        makeColumn(dialog, 16, 12, {makeLabel(countedSummary(counts), TextStyle::Body, "countedSummary")});
    layout->addLayout(figures, 1);
    layout->addLayout(makeRow({nullptr, save, copy, close}, 8));
    QObject::connect(copy, &QPushButton::clicked, tabs,
                     [tabs] { static_cast<GridView*>(tabs->currentWidget())->copy(false); });
    QObject::connect(save, &QPushButton::clicked, dialog,
                     [counts, &document, dialog] { saveCounts(counts, document, dialog); });
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    dialog->resize(1060, 520);
    dialog->show();
}

} // namespace

void judgeInPlace(Document& document, QWidget* window) {
    const AnalysisPtr analysis = document.analysis();
    try {
        requireCountable(*analysis);
    } catch (const Error& error) {
        Q_EMIT document.failed(error.message());
        return;
    }
    const auto count = [&document, window, analysis](const QString& path, const ImportOptions& options) {
        const ValidationChoices choices = document.project().presentation.validation;
        document.output().start(
            [=](Progress& progress) {
                return countLeaves(analysis, path, options, periodColumnOf(*analysis, choices), choices.period,
                                   progress);
            },
            [&document, window](const LeafCounts& counts) { showCounts(counts, document, window); });
    };
    const auto inDatabase = [=] {
        const Table& table = *sourceOf(analysis->experiment->table);
        const bool isOwn = isDatabase(table.path);
        auto* dialog = new DatabaseDialog(DatabaseDialog::Purpose::Judge, isOwn ? table.path : QString(),
                                          isOwn ? withoutTypes(table.options) : ImportOptions(), window);
        QObject::connect(dialog, &QDialog::accepted, window, [=] { count(dialog->address(), dialog->options()); });
        dialog->open();
    };
    const auto fromResult = [=] {
        chooseFileToOpen(window, tr("Choose the result of the counting SQL"), tableFilter(),
                         [=](const QString& path) { count(path, {}); });
    };
    ask(window, tr("Judge %1 on a table of any size").arg(analysis->current().title()),
        tr("The database counts the rows in each leaf, and only those counts come here. If Coppice cannot connect to "
           "yours, export “SQL that counts by leaf”, run it there, and open its result."),
        {{tr("Connect to a database…"), inDatabase}, {tr("Open a result…"), fromResult}});
}

} // namespace coppice
