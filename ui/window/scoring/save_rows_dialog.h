#pragma once

#include "core/formats/scoring/scored_layout.h"
#include "ui/window/scoring/list_form.h"
#include "ui/window/scoring/row_groups.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace coppice {

/// Saves some rows of the open table, or of another, as a ranked list with their reasons.
class SaveRowsDialog : public QDialog {
    Q_OBJECT
public:
    using Announce = std::function<void(const QString&)>;

    /// The document must have an analysis. `announce` hears what was written, after the dialog has gone.
    SaveRowsDialog(Document& document, const Focus& focus, RowScope scope, const QString& decision, Announce announce,
                   QWidget* parent);

    /// Takes the rows from another table.
    void readTable(const QString& path, const ImportOptions& options = {});

Q_SIGNALS:
    /// Empty for the open table.
    void tableChosen(const QString& path);
    /// A list is being saved with them.
    void choicesUsed(const coppice::ListChoices& choices);

private:
    /// A table with one model's scores, and all that they refer to.
    struct ScoredTable {
        ScoredTable(AnalysisPtr owner, int position, TablePtr source, Progress& progress);

        AnalysisPtr analysis;
        int model;
        TablePtr table;
        ScoredRows scored;
    };
    /// Its eligible rows, highest score first, or else why the choices do not fit it.
    struct Order {
        Eligible eligible;
        QString problem = {};
    };

    void layOut();
    const RowGroup& group() const { return groups_.all[group_->currentIndex()]; }
    void chooseTable(int index);
    void rank();
    void putInOrder();
    void wait(const QString& text, bool isProblem);
    void refresh();
    /// How many of the first rows are taken. Throws if what is typed is no amount.
    std::int64_t takeTop();
    void describe();
    void save(const QString& path, ScoredFormat format);

    Document& document_;
    AnalysisPtr analysis_;
    Style style_;
    RowGroups groups_;
    Announce announce_;
    /// The open table, and then those that were chosen.
    std::vector<TablePtr> tables_;
    int table_ = 0;
    std::shared_ptr<const ScoredTable> ranked_;
    /// Nothing while it is being worked out.
    std::optional<Order> order_;
    Rows listed_;
    ListEdge edge_;
    QComboBox *group_, *source_, *ties_;
    QLineEdit* amount_;
    ListForm* form_;
    std::optional<double> cutoff_;
    QLabel *count_, *details_;
    QPushButton* save_;
    Jobs jobs_;
};

} // namespace coppice
