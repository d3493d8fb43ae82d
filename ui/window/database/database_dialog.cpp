#include "ui/window/database/database_dialog.h"

#include "core/data/limits.h"
#include "core/sources/database/database.h"
#include "ui/data/table_view.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QStyle>

namespace coppice {
namespace {

QLineEdit* makeDatabaseField(const QString& name, const char* id) {
    auto* field = new QLineEdit;
    field->setObjectName(id);
    field->setAccessibleName(name);
    return field;
}

} // namespace

DatabaseDialog::DatabaseDialog(Purpose purpose, const QString& address, ImportOptions options, QWidget* parent)
    : QDialog(parent), purpose_(purpose), options_(std::move(options)),
      engine_(makeCombo(tr("Kind of database"), "databaseEngine",
                        {tr("SQLite file"), "PostgreSQL", tr("MySQL or MariaDB"), tr("Another, through ODBC")})),
      table_(makeCombo(tr("Table"), "databaseTable")), host_(makeDatabaseField(tr("Server"), "databaseHost")),
      name_(makeDatabaseField(tr("Database"), "databaseName")), user_(makeDatabaseField(tr("User"), "databaseUser")),
      password_(makeDatabaseField(tr("Password"), "databasePassword")),
      port_(makeSpin(tr("Port"), "databasePort", 0, 65'535, tr("The usual"))),
      sample_(makeSpin(tr("Rows of a random sample"), "databaseSample", 0, limits::rows, tr("All rows"))),
      browse_(makeButton(tr("Choose the file…"), "databaseBrowse")),
      connect_(makeButton(tr("Connect"), "databaseConnect")), preview_(makeButton(tr("Preview"), "databasePreview")),
      query_(new QPlainTextEdit), view_(new TableView(tr("Preview"), "databaseRows")),
      outcome_(makeLabel({}, TextStyle::Muted, "databaseOutcome")) {
    const auto index = static_cast<int>(purpose);
    setWindowTitle(
        QStringList{tr("Open from a database"), tr("Refresh from the database"), tr("Judge in a database")}.at(index));
    setObjectName("databaseDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* open = makeButton(QStringList{tr("Open"), tr("Refresh"), tr("Judge")}.at(index), "databaseOpen");
    QPushButton* cancel = makeButton(tr("Cancel"), "databaseCancel");
    outcome_->setFixedHeight(3 * fontMetrics().lineSpacing());
    outcome_->setAlignment(Qt::AlignVCenter);
    auto* server = new QWidget;
    server->setLayout(makeServerForm());
    server->setFixedWidth(300);
    QHBoxLayout* sides = makeRow({server, makeRowsPanel()}, 20);
    QHBoxLayout* foot = makeRow({outcome_, cancel, open}, 8);
    foot->setStretch(0, 1);
    QVBoxLayout* layout = makeColumn(this, 16, 6);
    layout->addLayout(sides, 1);
    layout->addLayout(foot);
    resize(920, 540);

    const QString start = address.isEmpty() ? QSettings().value("database").toString() : address;
    try {
        fill(start.isEmpty() ? DatabaseAddress{DatabaseAddress::Engine::Postgresql} : DatabaseAddress::of(start));
    } catch (const Error& error) {
        say(error.message(), true);
    }
    followEngine();
    (purpose == Purpose::Refresh ? open : connect_)->setDefault(true);
    if (purpose != Purpose::Open && !name_->text().isEmpty() && !password_->isHidden())
        password_->setFocus();
    if (purpose == Purpose::Judge && table_->count() > 0)
        say(tr("Connect to choose among all the tables."), false);
    connect(open, &QPushButton::clicked, this, &DatabaseDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { say(message, true); });
}

QFormLayout* DatabaseDialog::makeServerForm() {
    form_ = new QFormLayout;
    form_->setContentsMargins(0, 0, 0, 0);
    password_->setEchoMode(QLineEdit::Password);
    password_->setPlaceholderText(tr("It is never saved"));
    port_->setGroupSeparatorShown(false);
    form_->addRow(tr("Kind"), engine_);
    for (QWidget* field : QWidgetList{host_, port_, name_, user_, password_})
        form_->addRow(field->accessibleName(), field);
    form_->addRow(QString(), browse_);
    form_->addRow(QString(), connect_);
    for (QLineEdit* field : {host_, name_, user_}) {
        field->setReadOnly(purpose_ == Purpose::Refresh);
        connect(field, &QLineEdit::textEdited, this, &DatabaseDialog::forgetTables);
    }
    for (QWidget* field : QWidgetList{engine_, port_, browse_, table_, sample_})
        field->setEnabled(purpose_ != Purpose::Refresh);
    connect(engine_, &QComboBox::activated, this, [this] {
        name_->clear();
        forgetTables();
        followEngine();
    });
    connect(connect_, &QPushButton::clicked, this, &DatabaseDialog::listTables);
    connect(browse_, &QPushButton::clicked, this, [this] {
        chooseFileToOpen(this, tr("Choose the SQLite file"), {}, [this](const QString& path) {
            name_->setText(path);
            listTables();
        });
    });
    return form_;
}

QWidget* DatabaseDialog::makeRowsPanel() {
    table_->setPlaceholderText(tr("Connect to list the tables"));
    if (!options_.sheet.isEmpty()) {
        table_->addItem(options_.sheet);
        table_->setCurrentIndex(0);
    }
    query_->setObjectName("databaseQuery");
    query_->setAccessibleName(tr("Query"));
    query_->setPlaceholderText(tr("Or type a query, which is then used in place of the table."));
    query_->setPlainText(options_.query);
    query_->setReadOnly(purpose_ == Purpose::Refresh);
    query_->setTabChangesFocus(true);
    query_->setFixedHeight(6 * fontMetrics().lineSpacing());
    sample_->setValue(static_cast<int>(options_.sampleRows));
    sample_->setSingleStep(10'000);
    sample_->setGroupSeparatorShown(true);
    QLabel* sampleName = makeCaption(tr("Random sample"), TextStyle::Body);
    auto* panel = new QWidget;
    QVBoxLayout* layout = makeColumn(panel, 0, 8, {query_, view_});
    QHBoxLayout* top = makeRow({makeCaption(tr("Table"), TextStyle::Body), table_});
    top->setStretch(1, 1);
    layout->insertLayout(0, top);
    layout->insertLayout(2, makeRow({preview_, nullptr, sampleName, sample_}));
    for (QWidget* widget : QWidgetList{sampleName, sample_})
        widget->setHidden(purpose_ == Purpose::Judge);
    connect(preview_, &QPushButton::clicked, this, &DatabaseDialog::preview);
    connect(table_, &QComboBox::activated, this, &DatabaseDialog::preview);
    connect(query_, &QPlainTextEdit::textChanged, this,
            [this] { table_->setEnabled(query_->toPlainText().trimmed().isEmpty()); });
    return panel;
}

void DatabaseDialog::fill(const DatabaseAddress& address) {
    engine_->setCurrentIndex(static_cast<int>(address.engine));
    host_->setText(address.host);
    port_->setValue(address.port);
    name_->setText(address.name);
    user_->setText(address.user);
    sslMode_ = address.sslMode;
}

void DatabaseDialog::followEngine() {
    const auto engine = static_cast<DatabaseAddress::Engine>(engine_->currentIndex());
    const bool isFile = engine == DatabaseAddress::Engine::Sqlite;
    for (QWidget* field : QWidgetList{host_, port_})
        form_->setRowVisible(field, !isFile && engine != DatabaseAddress::Engine::Odbc);
    for (QWidget* field : QWidgetList{user_, password_})
        form_->setRowVisible(field, !isFile);
    form_->setRowVisible(browse_, isFile);
    form_->setRowVisible(connect_, purpose_ != Purpose::Refresh);
    name_->setPlaceholderText(engine == DatabaseAddress::Engine::Odbc ? tr("The data source's name") : QString());
}

void DatabaseDialog::forgetTables() {
    jobs_.cancel();
    table_->clear();
    view_->tableModel().show(std::make_shared<Table>());
    say({}, false);
}

QString DatabaseDialog::address() const {
    return DatabaseAddress{static_cast<DatabaseAddress::Engine>(engine_->currentIndex()),
                           name_->text().trimmed(),
                           host_->text().trimmed(),
                           port_->value(),
                           user_->text().trimmed(),
                           sslMode_}
        .text();
}

ImportOptions DatabaseDialog::options() const {
    ImportOptions options = options_;
    options.query = query_->toPlainText().trimmed();
    options.sheet = options.query.isEmpty() ? table_->currentText() : QString();
    options.sampleRows = sample_->value();
    return options;
}

bool DatabaseDialog::permit() {
    try {
        if (name_->text().trimmed().isEmpty())
            throw Error(tr("Name the database first."));
        permitConnection(address(), password_->text());
        return true;
    } catch (const Error& error) {
        say(error.message(), true);
        return false;
    }
}

void DatabaseDialog::listTables() {
    if (!permit())
        return;
    say(tr("Connecting…"), false);
    jobs_.replace([where = address()](Progress& progress) { return Database(where, progress).tableNames(); },
                  [this](const QStringList& names) {
                      const QString earlier = table_->currentText();
                      table_->clear();
                      table_->addItems(names);
                      table_->setCurrentIndex(std::max(0, table_->findText(earlier)));
                      findChild<QPushButton*>("databaseOpen")->setDefault(true);
                      preview();
                  });
}

void DatabaseDialog::preview() {
    if (!permit())
        return;
    say(tr("Reading the first rows…"), false);
    view_->tableModel().show(std::make_shared<Table>());
    jobs_.replace([where = address(), chosen = options()](
                      Progress& progress) { return openAlone(where, chosen, progress, {.startOnly = true}); },
                  [this](const TablePtr& table) {
                      view_->tableModel().show(table);
                      view_->fitColumns();
                      say(tr("These are the first rows, of %1. Nothing is ever written to the database.")
                              .arg(columnsText(table->columnCount())),
                          false);
                  });
}

void DatabaseDialog::accept() {
    if (!permit())
        return;
    if (options().query.isEmpty() && options().sheet.isEmpty()) {
        listTables();
        return;
    }
    // A wrong password is better told here, where it can be typed again.
    say(tr("Connecting…"), false);
    jobs_.replace([where = address()](Progress& progress) { return Database(where, progress).title(); },
                  [this](const QString& /*title*/) {
                      QSettings().setValue("database", address());
                      QDialog::accept();
                  });
}

void DatabaseDialog::say(const QString& text, bool warns) {
    outcome_->setText(text);
    outcome_->setToolTip(warns ? plainTip(text) : QString());
    outcome_->setProperty("textStyle", warns ? "warning" : "muted");
    style()->unpolish(outcome_);
    style()->polish(outcome_);
}

} // namespace coppice
