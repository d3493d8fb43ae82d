#include "ui/window/welcome_page.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QIcon>

namespace coppice {
namespace {

constexpr int pageWidth = 700;

QWidget* dropZone(FileActions& files) {
    QPushButton* open = makeButton(tr("Open a file…"), "welcomeOpen");
    open->setProperty("primary", true);
    open->setMinimumWidth(170);
    QObject::connect(open, &QPushButton::clicked, &files, &FileActions::chooseAndOpen);
    QPushButton* paste = makeButton(tr("Paste a table"), "welcomePaste");
    paste->setToolTip(plainTip(tr("Open cells that were copied from a spreadsheet, with their header row")));
    paste->setMinimumWidth(170);
    QObject::connect(paste, &QPushButton::clicked, &files, &FileActions::paste);
    auto* zone = new QFrame;
    zone->setObjectName("dropZone");
    QVBoxLayout* layout = makeColumn(zone, 24, 8);
    for (QWidget* widget :
         QList<QWidget*>{makeCaption(tr("Drop a table here"), TextStyle::Title),
                         makeCaption(tr("CSV, Excel, OpenDocument, SAS, SPSS, Stata, or a Coppice project"))})
        layout->addWidget(widget, 0, Qt::AlignHCenter);
    layout->addSpacing(8);
    layout->addLayout(makeRow({nullptr, open, paste, nullptr}, 8));
    QPushButton* database = makeFlatButton(tr("Open from a database…"), "welcomeDatabase");
    QObject::connect(database, &QPushButton::clicked, &files, &FileActions::chooseDatabase);
    layout->addWidget(database, 0, Qt::AlignHCenter);
    return zone;
}

QPushButton* sampleCard(const SampleTable& sample, FileActions& files) {
    QPushButton* card = makeButton(QString(), sample.id);
    card->setAccessibleName(sample.title);
    card->setAccessibleDescription(sample.description);
    card->setProperty("card", true);
    card->setCursor(Qt::PointingHandCursor);
    QLabel* description = makeLabel(sample.description, TextStyle::Muted);
    description->setAttribute(Qt::WA_TransparentForMouseEvents);
    makeColumn(card, 12, 2, {makeCaption(sample.title, TextStyle::Section), description});
    description->setToolTip(plainTip(sample.description));
    card->setToolTip(description->toolTip());
    QObject::connect(card, &QPushButton::clicked, &files, [&files, sample] { files.openSample(sample); });
    return card;
}

} // namespace

WelcomePage::WelcomePage(FileActions& files) : files_(files), recent_(new QVBoxLayout) {
    setObjectName("welcome");
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/coppice.svg").pixmap(QSize(56, 56), devicePixelRatio()));
    auto* names = new QWidget;
    makeColumn(names, 0, 0,
               {makeCaption(QStringLiteral("Coppice"), TextStyle::Body, "productName"),
                makeCaption(tr("Grow a decision tree, shape it by hand, and judge it on a CAP chart."))});
    auto* samples = new QVBoxLayout;
    samples->setSpacing(8);
    samples->addWidget(makeCaption(tr("Try a sample"), TextStyle::Section));
    for (const SampleTable& sample : sampleTables())
        samples->addWidget(sampleCard(sample, files));
    samples->addStretch(1);
    auto* lists = new QHBoxLayout;
    lists->setSpacing(32);
    lists->addLayout(samples, 1);
    lists->addLayout(recent_, 1);

    auto* page = new QWidget;
    page->setFixedWidth(pageWidth);
    QVBoxLayout* layout = makeColumn(page, 0, 18, {dropZone(files)});
    layout->insertLayout(0, makeRow({logo, names, nullptr}, 14));
    layout->addLayout(lists);
    makeColumn(this, 16, 0, {nullptr, page, nullptr})->setAlignment(page, Qt::AlignHCenter);
    listRecentFiles();
}

void WelcomePage::listRecentFiles() {
    constexpr int mostListed = 6;
    recent_->setSpacing(2);
    recent_->addWidget(makeCaption(tr("Recent files"), TextStyle::Section));
    recent_->addSpacing(4);
    const QStringList paths = FileActions::recentFiles().mid(0, mostListed);
    if (paths.isEmpty())
        recent_->addWidget(makeCaption(tr("Files that you open will be listed here.")));
    for (const QString& path : paths) {
        const QString name = fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, pageWidth / 2 - 60);
        QPushButton* link = makeFlatButton(withLiteralAmpersands(name), "recentFile", QDir::toNativeSeparators(path));
        recent_->addWidget(link, 0, Qt::AlignLeft);
        connect(link, &QPushButton::clicked, this, [this, path] { files_.open(path); });
    }
    recent_->addStretch(1);
}

} // namespace coppice
