#include "ui/window/new_tables.h"

#include "core/workflow/new_data.h"
#include "ui/data/import_dialog.h"
#include "ui/validate/match_dialog.h"
#include "ui/widgets/prompts.h"

#include <QFileInfo>

namespace coppice {

struct NewTableActions::Batch {
    /// With the matches that were made for the tables so far.
    AnalysisPtr analysis;
    QStringList waiting;
    std::vector<NewData> tables = {};
    /// Columns that the analyst has left unmatched, so that the next table's same ones need no question.
    QStringList passedOver = {};
    QStringList problems = {};
};

NewTableActions::NewTableActions(Document& document, Banner& banner, QWidget* window)
    : document_(document), banner_(banner), window_(window) {}

void NewTableActions::choose() {
    chooseFilesToOpen(window_, tr("Choose one or more new tables"), tableFilter(),
                      [this](const QStringList& paths) { add(paths); });
}

void NewTableActions::add(const QStringList& paths) {
    if (document_.analysis())
        readNext(std::make_shared<Batch>(Batch{document_.analysis(), paths}));
}

void NewTableActions::readNext(const BatchPtr& batch) {
    if (!document_.analysis() || document_.analysis()->experiment->table != batch->analysis->experiment->table)
        banner_.showAlert({tr("Nothing was added, because the table that the models learned from is no longer open.")});
    else if (batch->waiting.isEmpty())
        commit(batch);
    else
        read(batch, batch->waiting.takeFirst(), {}, {}, true);
}

void NewTableActions::read(const BatchPtr& batch, const QString& path, const ImportOptions& options,
                           const ColumnMatches& matches, bool mayAsk) {
    const auto work = [=, analysis = batch->analysis, passedOver = batch->passedOver](Progress& progress) {
        const NewData data = openNewData(path, options, *analysis, matches, progress);
        const auto isPassedOver = [&](const QString& name) { return passedOver.contains(name); };
        const bool asks = mayAsk && data.invitesMatching() &&
                          !(data.unmatched.needed.isEmpty() && std::ranges::all_of(data.unmatched.spare, isPassedOver));
        if (!asks) // it throws now what would otherwise stop the other tables too
            requireAddable(data, *analysis);
        return std::pair(data, asks);
    };
    const QString name = QFileInfo(path).fileName();
    const auto done = [=, this](const std::pair<NewData, bool>& outcome) {
        const auto& [arrival, asks] = outcome;
        if (asks) {
            askForMatches(batch, path, options, arrival.unmatched);
            return;
        }
        if (!mayAsk)
            batch->passedOver << arrival.unmatched.spare;
        if (!arrival.refusal().isEmpty()) {
            batch->problems << arrival.refusal();
        } else {
            auto knowing = std::make_shared<Analysis>(*batch->analysis);
            knowing->matches = allMatches(*knowing, matches);
            batch->analysis = knowing;
            batch->tables.push_back(arrival);
        }
        readNext(batch);
    };
    document_.output().start(work, done, [=, this](const Error& error) {
        if (error.kind() == Error::Kind::Import) {
            askForOptions(batch, path, options, error.message());
            return;
        }
        batch->problems << tr("%1 was not added. %2").arg(name, error.message());
        readNext(batch);
    });
}

void NewTableActions::askForMatches(const BatchPtr& batch, const QString& path, const ImportOptions& options,
                                    const Unmatched& unmatched) {
    auto* dialog = new MatchDialog(QFileInfo(path).fileName(), unmatched, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] { read(batch, path, options, dialog->matches(), false); });
    connect(dialog, &QDialog::rejected, this, [=, this] { readNext(batch); });
    dialog->open();
}

void NewTableActions::askForOptions(const BatchPtr& batch, const QString& path, const ImportOptions& options,
                                    const QString& problem) {
    auto* dialog = new ImportDialog(path, options, problem, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] { read(batch, path, dialog->options(), {}, true); });
    connect(dialog, &QDialog::rejected, this, [=, this] {
        batch->problems << tr("%1 was not added. %2").arg(QFileInfo(path).fileName(), problem);
        readNext(batch);
    });
    dialog->open();
}

void NewTableActions::commit(const BatchPtr& batch) {
    const auto count = static_cast<double>(batch->tables.size());
    const auto tell = [this, problems = batch->problems] {
        if (!problems.isEmpty())
            banner_.showAlert({problems.join('\n')});
    };
    if (batch->tables.empty()) {
        tell();
        return;
    }
    const auto revision = [tables = batch->tables](const AnalysisPtr& current, Progress& progress) {
        return withNewTables(current, tables, progress);
    };
    document_.revise(plural("Add %n tables", "Add %n table", count), revision, Change::Edited, [=, this] {
        tell();
        Q_EMIT document_.announced(plural("Added %n tables.", "Added %n table.", count));
        Q_EMIT added();
    });
}

} // namespace coppice
