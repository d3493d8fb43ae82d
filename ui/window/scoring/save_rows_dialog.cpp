#include "ui/window/scoring/save_rows_dialog.h"

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/base/language.h"
#include "core/formats/grids/workbook.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/reasons.h"
#include "core/formats/scoring/score_file.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/recipe/formula.h"
#include "ui/data/combining/joined_files.h"
#include "ui/data/import_dialog.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"
#include "ui/window/scoring/scored_file_prompt.h"

#include <QDir>
#include <QFormLayout>

#include <array>

namespace coppice {
namespace {

/// A way to end a list among rows with equal scores.
struct TieChoice {
    /// Not yet translated.
    const char* title;
    std::int64_t ListEdge::* end;
};

constexpr std::array tieChoices = {
    TieChoice{QT_TR_NOOP("Take the first of the equal rows: %1 in all"), &ListEdge::taken},
    TieChoice{QT_TR_NOOP("Take all the equal rows: %1 in all"), &ListEdge::end},
    TieChoice{QT_TR_NOOP("Take none of the equal rows: %1 in all"), &ListEdge::begin}};

QString firstReason(const ScoredRows& scored, Row row, const Style& style) {
    const ForMachines asInTheFile;
    const Reasons reasons(*scored.tree(), scored.codedFeatures(), scored.spelledFeatures(), style.columnNames);
    return reasons.text(reasons.strongestFirst(scored.leaf(row), scored.experiment().positive, true), row);
}

} // namespace

SaveRowsDialog::ScoredTable::ScoredTable(AnalysisPtr owner, int position, TablePtr source, Progress& progress)
    : analysis(std::move(owner)), model(position), table(std::move(source)),
      scored(*analysis, analysis->models[model], *table, progress) {}

SaveRowsDialog::SaveRowsDialog(Document& document, const Focus& focus, RowScope scope, const QString& decision,
                               Announce announce, QWidget* parent)
    : QDialog(parent), document_(document), analysis_(document.analysis()), style_(focus.style()),
      groups_(rowGroupsFor(*analysis_, focus, scope, decision)), announce_(std::move(announce)),
      tables_{document.table()}, group_(makeCombo(tr("Which rows"), "rowGroup")),
      source_(makeCombo(tr("From which table"), "rowSource", {tables_.front()->fileName(), tr("Another table…")})),
      ties_(makeCombo(tr("Equal scores at the end of the list"), "rowTies")), amount_(new QLineEdit),
      form_(new ListForm(focus.exportChoices().list, style_, this)), cutoff_(focus.chosenCutoff()),
      count_(makeLabel({}, TextStyle::Section, "rowCount")), details_(makeLabel({}, TextStyle::Muted, "rowDetails")),
      save_(makeButton(tr("Save…"), "saveRowsNow")) {
    setWindowTitle(tr("Save rows as a list, scored by %1").arg(document.analysis()->current().title()));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const RowGroup& each : groups_.all)
        group_->addItem(each.title);
    group_->setCurrentIndex(groups_.first);
    amount_->setObjectName("rowAmount");
    amount_->setAccessibleName(tr("How many rows"));
    amount_->setToolTip(
        plainTip(tr("A share of the rows that may be listed, such as 15%, or a number of rows, such as 500.")));
    amount_->setText(exactText(roundToDigits(100 * focus.cutoff(), 4)) + '%');
    if (const ListChoices& last = form_->choices();
        scope == RowScope::Top && !last.amount.isEmpty() && last.cutoff == cutoff_) {
        group_->setCurrentIndex(0);
        amount_->setText(last.amount);
    }
    amount_->setAlignment(Qt::AlignRight);
    amount_->setFixedWidth(90);
    ties_->setToolTip(plainTip(tr("All rows of a leaf score alike, so the model cannot say which of them to prefer.")));
    for (std::size_t index = 0; index < tieChoices.size(); ++index)
        ties_->addItem({});
    layOut();

    form_->setForAllRows(group().isAll);
    connect(group_, &QComboBox::activated, this, [this] {
        form_->setForAllRows(group().isAll);
        rank();
    });
    connect(source_, &QComboBox::activated, this, &SaveRowsDialog::chooseTable);
    connect(ties_, &QComboBox::activated, this, &SaveRowsDialog::refresh);
    connect(amount_, &QLineEdit::textEdited, this, &SaveRowsDialog::refresh);
    connect(form_, &ListForm::orderChanged, this, [this] {
        if (ranked_) // else a table is on its way, and will be ranked by the latest choices
            rank();
    });
    connect(form_, &ListForm::layoutChanged, this, &SaveRowsDialog::refresh);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { wait(message, true); });
    connect(save_, &QPushButton::clicked, this, [this] {
        const QString& input = ranked_->table->path;
        chooseScoredFile(this, tr("Save %1").arg(style_.rowsText(static_cast<double>(listed_.size()))),
                         QFileInfo(input).completeBaseName() + '-' + group().stem, std::ssize(listed_),
                         inputFiles(*tables_.front(), analysis_.get()) << input << document_.projectPath(),
                         [this](const QString& path, ScoredFormat format) { save(path, format); });
    });
    rank();
    if (!group().holds) {
        amount_->setFocus();
        amount_->selectAll();
    }
}

void SaveRowsDialog::layOut() {
    constexpr int detailLines = 8;
    auto* form = new QFormLayout;
    form->setSpacing(8);
    QHBoxLayout* which = makeRow({group_, amount_});
    which->setStretch(0, 1);
    form->addRow(tr("Rows"), which);
    form->addRow(tr("From"), source_);
    form_->addRowsTo(*form, ties_);
    details_->setAlignment(Qt::AlignTop);
    QScrollArea* area = makeScrollArea(details_);
    area->setAccessibleName(tr("About the list"));
    area->setMinimumHeight(detailLines * fontMetrics().lineSpacing());
    QPushButton* cancel = makeButton(tr("Cancel"), "cancelRows");
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    save_->setDefault(true);
    auto* left = new QWidget;
    QVBoxLayout* column = makeColumn(left, 0, 8, {count_, area});
    column->setStretchFactor(area, 1);
    column->insertSpacing(0, 8);
    column->insertLayout(0, form);
    left->setMinimumWidth(520);
    QVBoxLayout* layout = makeColumn(this, 16, 8);
    layout->addLayout(makeRow({left, form_->columnPicker()}, 18), 1);
    layout->addLayout(makeRow({nullptr, cancel, save_}, 8));
    resize(sizeHint() + QSize(0, 40)); // with room for the row that a table with outcomes adds
}

void SaveRowsDialog::chooseTable(int index) {
    if (index < std::ssize(tables_)) {
        table_ = index;
        Q_EMIT tableChosen(index == 0 ? QString() : tables_[index]->path);
        rank();
        return;
    }
    source_->setCurrentIndex(table_);
    chooseFileToOpen(this, tr("Choose the table to take the rows from"), tableFilter(), [this](const QString& path) {
        chooseJoinedFiles(this, *analysis_->experiment->table, path,
                          [this, path](const ImportOptions& options) { readTable(path, options); });
    });
}

void SaveRowsDialog::readTable(const QString& path, const ImportOptions& options) {
    wait(tr("Reading %1…").arg(QFileInfo(path).fileName()), false);
    const auto read = [path, options, analysis = analysis_](Progress& progress) {
        return openToScore(Source::fromFile(path, progress), options, *analysis, progress);
    };
    const auto show = [this](const TablePtr& table) {
        table_ = static_cast<int>(tables_.size());
        tables_.push_back(table);
        source_->insertItem(table_, table->fileName());
        source_->setCurrentIndex(table_);
        Q_EMIT tableChosen(table->path);
        rank();
    };
    jobs_.replace(read, show, [=, this](const Error& error) {
        wait(error.message(), true);
        if (error.kind() != Error::Kind::Import)
            return;
        auto* dialog = new ImportDialog(path, options, error.message(), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this, [=, this] { readTable(path, dialog->options()); });
        dialog->open();
    });
}

void SaveRowsDialog::rank() {
    amount_->setHidden(static_cast<bool>(group().holds));
    if (ranked_ && ranked_->table == tables_[table_] && ranked_->model == group().model) {
        putInOrder();
        return;
    }
    wait(tr("Scoring…"), false);
    jobs_.replace(
        [analysis = analysis_, model = group().model, table = tables_[table_]](Progress& progress) {
            return std::make_shared<const ScoredTable>(analysis, model, table, progress);
        },
        [this](const std::shared_ptr<const ScoredTable>& scored) {
            ranked_ = scored;
            putInOrder();
        });
}

void SaveRowsDialog::putInOrder() {
    order_.reset();
    save_->setEnabled(false);
    const auto work = [source = ranked_, wanted = form_->choices().order](Progress& progress) {
        Order order;
        try {
            order.eligible = eligibleRows(source->scored, wanted, progress);
            order.eligible.rows = rankedRows(*source->analysis, source->scored, std::move(order.eligible.rows),
                                             wanted.tieBreak, progress);
        } catch (const FormulaError& error) {
            order.problem = tr("The condition cannot be used. %1").arg(error.problem());
        } catch (const Error& error) {
            order.problem = tr("Equal scores cannot be ordered so. %1").arg(error.message());
        }
        return order;
    };
    jobs_.replace(work, [this](Order order) {
        order_ = std::move(order);
        form_->offer(*analysis_, ranked_->scored);
        if (order_->problem.isEmpty())
            form_->showPositives(*analysis_->experiment, order_->eligible.positives);
        refresh();
    });
}

void SaveRowsDialog::wait(const QString& text, bool isProblem) {
    ranked_.reset();
    order_.reset();
    count_->setText(isProblem ? tr("There is nothing to save.") : text);
    details_->setText(isProblem ? text : QString());
    ties_->setItemText(ties_->currentIndex(), {});
    ties_->setEnabled(false);
    save_->setEnabled(false);
}

std::int64_t SaveRowsDialog::takeTop() {
    edge_ = edgeOf(ranked_->scored, order_->eligible.rows,
                   parseTopRows(amount_->text()).of(std::ssize(order_->eligible.rows)));
    if (!edge_.splitsTie())
        return edge_.taken;
    for (int index = 0; index < ties_->count(); ++index)
        ties_->setItemText(index, coppice::tr(tieChoices.at(index).title)
                                      .arg(style_.rowsText(static_cast<double>(edge_.*tieChoices.at(index).end))));
    return edge_.*tieChoices.at(ties_->currentIndex()).end;
}

void SaveRowsDialog::refresh() {
    if (!order_)
        return;
    const Rows& order = order_->eligible.rows;
    listed_.clear();
    edge_ = {};
    ties_->setItemText(ties_->currentIndex(), tr("None are divided"));
    try {
        if (!order_->problem.isEmpty())
            throw Error(order_->problem);
        if (group().holds)
            std::ranges::copy_if(order, std::back_inserter(listed_),
                                 [&](Row row) { return group().holds(ranked_->scored, row); });
        else
            listed_.assign(order.begin(), order.begin() + takeTop());
        describe();
    } catch (const Error& error) {
        count_->setText(tr("There is nothing to save."));
        details_->setText(error.message());
    }
    ties_->setEnabled(edge_.splitsTie());
    save_->setEnabled(!listed_.empty());
    save_->setText(ranked_->scored.misfits().isEmpty() ? tr("Save…") : tr("Save anyway…"));
    save_->setDefault(ranked_->scored.misfits().isEmpty());
    save_->setAutoDefault(save_->isDefault());
}

void SaveRowsDialog::describe() {
    const ScoredRows& scored = ranked_->scored;
    const auto taken = static_cast<double>(listed_.size());
    const auto all = static_cast<double>(order_->eligible.rows.size());
    count_->setText(listed_.empty() ? tr("There is nothing to save.")
                                    : tr("%1 of %2 will be written (%3).")
                                          .arg(countText(taken), style_.rowsText(all), percentText(taken / all)));
    QStringList lines = scored.misfits();
    if (!lines.isEmpty())
        count_->setText(tr("This table does not fit the model, so the list may be wrong."));
    lines << order_->eligible.warnings;
    if (const double left = static_cast<double>(scored.table().rowCount()) - all; left > 0)
        lines << tr("Of the table's %1, the filters leave out %2.").arg(style_.rowsText(all + left), countText(left));
    if (const QStringList absent = form_->absentColumns(); !absent.isEmpty())
        lines << tr("This table lacks some of the columns that you chose: %1.").arg(listText(absent));
    if (const auto control = static_cast<double>(controlSize(std::ssize(listed_), form_->choices().controlShare));
        control > 0)
        lines << tr("Of the listed rows, the column “group” marks %1 as the control group, and %2 to contact.")
                     .arg(countText(control), countText(taken - control));
    if (edge_.splitsTie())
        lines << (std::ssize(listed_) == edge_.taken
                      ? tieNote(edge_, form_->choices().order.tieBreak)
                      : tr("At %1 the list would end among %2 with equal scores.")
                            .arg(amount_->text().trimmed(), rowsText(static_cast<double>(edge_.end - edge_.begin))));
    if (!listed_.empty()) {
        const auto scoreOf = [&](Row row) { return numberText(scored.result().shownScore(scored.score(row)), 3); };
        if (!scorecardOf(scored.result()))
            lines << tr("%1 ranks them, with scores from %2 to %3.")
                         .arg(quoted(scored.result().title()), scoreOf(listed_.front()), scoreOf(listed_.back()));
        if (table_ > 0 && scored.tree() && !scored.experiment().target->isRegression()) {
            double expected = 0;
            for (const Row row : listed_)
                expected += scored.score(row);
            lines << tr("Going by the training rows, about %1 of them would be positive.")
                         .arg(countText(std::round(expected)));
        }
        lines
            << (scored.tree()
                    ? tr("Each has its reason. The first reads: %1.").arg(firstReason(scored, listed_.front(), style_))
                : scorecardOf(scored.result())
                    ? tr("Each has its points and up to four reason codes.")
                    : tr("Only a tree or a scorecard can give reasons, so the list has none."));
    }
    if (std::ssize(listed_) > mostSheetRows)
        lines << tr("That is more than a sheet in Excel holds, so it can only be saved as CSV.");
    if (table_ > 0)
        lines << ranked_->table->notes;
    else if (analysis_->experiment->training &&
             (order_->eligible.positives == 0 || !form_->choices().order.withoutPositives))
        lines << tr("This is the table that the models were made from, so its outcomes are known already. To list new "
                    "rows, choose another table.");
    for (const Note& note : scored.notes())
        lines << note.text;
    details_->setText(lines.join('\n'));
}

void SaveRowsDialog::save(const QString& path, ScoredFormat format) {
    const bool explains = ranked_->scored.tree() != nullptr;
    const ScoredLayout layout{format,
                              true,
                              explains || scorecardOf(ranked_->scored.result()) != nullptr,
                              explains && !form_->columns(), // with chosen columns, the reason says enough
                              style_.columnNames,
                              form_->columns(),
                              form_->choices().controlShare};
    ListChoices used = form_->choicesToKeep();
    if (!group().holds) {
        used.amount = amount_->text();
        used.cutoff = cutoff_;
    }
    Q_EMIT choicesUsed(used);
    const QString summary =
        tr("Saved %1 into %2.")
            .arg(style_.rowsText(static_cast<double>(listed_.size())), QDir::toNativeSeparators(path));
    document_.output().start(
        [ranked = ranked_, listed = listed_, path, layout, summary](Progress& progress) {
            QStringList lines(summary);
            for (const Note& note : writeScoredRows(path, ranked->scored, &listed, layout, progress))
                lines << note.text;
            return lines.join('\n');
        },
        announce_);
    accept();
}

} // namespace coppice
