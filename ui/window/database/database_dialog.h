#pragma once

#include "core/data/table.h"
#include "core/sources/database/database_address.h"
#include "ui/document/jobs.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;

namespace coppice {

class TableView;

/// Chooses a database, and a table or a query in it, with a preview. It connects only when a button says so.
class DatabaseDialog : public QDialog {
    Q_OBJECT
public:
    enum class Purpose : std::uint8_t {
        Open,
        Refresh, ///< only the password can be typed
        Judge,   ///< no sample is offered
    };

    /// It starts from `address`, or if that is empty, from the one that was last used.
    DatabaseDialog(Purpose purpose, const QString& address, ImportOptions options, QWidget* parent);

    QString address() const;
    ImportOptions options() const;

    void accept() override;

private:
    QFormLayout* makeServerForm();
    QWidget* makeRowsPanel();
    void fill(const DatabaseAddress& address);
    void followEngine();
    void forgetTables();
    bool permit();
    void listTables();
    void preview();
    void say(const QString& text, bool warns);

    Purpose purpose_;
    ImportOptions options_;
    QString sslMode_;
    QFormLayout* form_ = nullptr;
    QComboBox *engine_, *table_;
    QLineEdit *host_, *name_, *user_, *password_;
    QSpinBox *port_, *sample_;
    QPushButton *browse_, *connect_, *preview_;
    QPlainTextEdit* query_;
    TableView* view_;
    QLabel* outcome_;
    Jobs jobs_;
};

} // namespace coppice
