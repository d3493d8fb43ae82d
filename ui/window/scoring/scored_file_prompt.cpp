#include "ui/window/scoring/scored_file_prompt.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/grids/workbook.h"
#include "ui/widgets/prompts.h"

#include <QFileDialog>

namespace coppice {
namespace {

struct ScoredFileKind {
    ScoredFormat format;
    QString suffix;
    QString title;

    QString filter() const { return title + " (*." + suffix + ')'; }
};

std::vector<ScoredFileKind> scoredFileKinds(std::int64_t rows) {
    std::vector<ScoredFileKind> kinds = {{ScoredFormat::Workbook, "xlsx", tr("Excel workbook")},
                                         {ScoredFormat::SpreadsheetCsv, "csv", tr("CSV for a spreadsheet")},
                                         {ScoredFormat::PlainCsv, "csv", tr("Plain CSV for other programs")}};
    std::erase_if(kinds,
                  [&](const auto& kind) { return kind.format == ScoredFormat::Workbook && rows > mostSheetRows; });
    return kinds;
}

} // namespace

void chooseScoredFile(QWidget* parent, const QString& title, const QString& stem, std::int64_t rows,
                      const QStringList& inputs, const std::function<void(const QString&, ScoredFormat)>& then) {
    const std::vector<ScoredFileKind> kinds = scoredFileKinds(rows);
    QStringList filters;
    for (const ScoredFileKind& kind : kinds)
        filters << kind.filter();
    auto* dialog = new QFileDialog(parent, title, outputFolder());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(kinds.front().suffix);
    dialog->selectFile(stem + '.' + kinds.front().suffix);
    const auto chosen = [=] { return kinds[std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter()))]; };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [=] { dialog->setDefaultSuffix(chosen().suffix); });
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [=](const QString& path) {
        // The name has the last word, since it is what other programs go by.
        const ScoredFormat format = scoredFormatOf(
            path, chosen().format == ScoredFormat::Workbook ? ScoredFormat::SpreadsheetCsv : chosen().format);
        const auto carryOn = [=] {
            rememberFolderOf(path);
            if (std::ranges::none_of(inputs,
                                     [&](const QString& input) { return !input.isEmpty() && isSameFile(input, path); }))
                then(path, format);
            else
                ask(parent, tr("%1 would be overwritten.").arg(QFileInfo(path).fileName()),
                    tr("The scores are made from it, so they need a file of their own."),
                    {{tr("Choose another name…"), [=] { chooseScoredFile(parent, title, stem, rows, inputs, then); }}});
        };
        QMetaObject::invokeMethod(parent, carryOn, Qt::QueuedConnection);
    });
    dialog->open();
}

} // namespace coppice
