#pragma once

#include "ui/data/encoding_choice.h"
#include "ui/data/sheet_choice.h"
#include "ui/data/table_view.h"
#include "ui/document/jobs.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>

class QComboBox;
class QLabel;
class QSpinBox;

namespace coppice {

/// Overrides how a file is read, with a live preview of its first rows.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    /// `problem` is why the file did not open, if it didn't.
    ImportDialog(QString path, const ImportOptions& options, const QString& problem, QWidget* parent);

    ImportOptions options() const;

private:
    QWidget* buildForm(const ImportOptions& options);
    void preview();
    void showPreview(const TablePtr& table);
    void showFieldsFor(const Table& table);
    void showField(QWidget* field, bool shown);
    void showProblem(const QString& problem);
    void chooseColumn(int column);
    void setTypeOfColumn(int choice);

    QString path_;
    QMap<QString, ColumnType> types_;
    AddedTables added_;
    int column_ = 0;
    QComboBox *encoding_ = nullptr, *separator_ = nullptr, *decimal_ = nullptr, *header_ = nullptr,
              *dateOrder_ = nullptr, *quote_ = nullptr;
    QSpinBox *skipRows_ = nullptr, *firstYear_ = nullptr;
    SheetChoice* sheet_ = nullptr;
    QLineEdit* missing_ = nullptr;
    QCheckBox* keepAll_ = nullptr;
    EncodingSample* sample_ = new EncodingSample;
    TableView* view_;
    QComboBox *columns_, *type_;
    QLabel *reason_, *problem_, *notes_;
    QPushButton* open_;
    Jobs jobs_;
};

} // namespace coppice
