#include "ui/data/recipe/recipe_bar.h"

#include "core/recipe/preparation.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QEvent>

namespace coppice {
namespace {

constexpr int chipHeight = 24;
constexpr int chipGap = 5;

} // namespace

RecipeBar::RecipeBar(Document& document, RecipeActions& actions)
    : document_(document), actions_(actions), scroll_(makeScrollArea(field_)),
      rows_(makeCaption({}, TextStyle::Muted, "rowsKept")) {
    setObjectName("recipeBar");
    setAccessibleName(tr("Recipe"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFrameShape(QFrame::StyledPanel);
    QHBoxLayout* row = makeRow({scroll_, rows_}, 10);
    row->setStretch(0, 1);
    row->setAlignment(rows_, Qt::AlignTop);
    row->setContentsMargins(10, 6, 12, 6);
    setLayout(row);
    rows_->setFixedHeight(chipHeight);
    scroll_->installEventFilter(this);
    hide();
    connect(&document, &Document::tableChanged, this, &RecipeBar::fill);
}

void RecipeBar::fill() {
    for (QWidget* chip : std::exchange(chips_, {})) {
        chip->hide();
        chip->deleteLater();
    }
    const Table& table = *document_.table();
    listAddedTables();
    for (std::size_t index = 0; const Step& step : recipeOf(table))
        addChip(
            stepText(step, 7), tr("%1: %2").arg(coppice::tr(kindOf(step).title), stepOutcomeText(table, index++)),
            [this, step] { actions_.edit(step); }, [this, step] { actions_.remove(step); });
    rows_->setText(filteredRows(table) > 0
                       ? tr("%1 of %2").arg(countText(table.rowCount()), rowsText(table.source->rowCount()))
                       : QString());
    setVisible(!chips_.empty());
    wrap();
}

void RecipeBar::listAddedTables() {
    const Table& table = *document_.table();
    QStringList stacked;
    for (const AddedTable& added : table.options.added)
        if (added.kind == AddedTable::Kind::Stack)
            stacked << added.fileName();
    for (int index = 0; const AddedTable& added : table.options.added) {
        if (++index < stacked.size()) // all added rows are one step
            continue;
        const bool isJoin = added.kind == AddedTable::Kind::Join;
        const QString text =
            isJoin ? tr("Columns from %1").arg(added.fileName()) : tr("Rows from %1").arg(listText(stacked, 2));
        const QString whole = isJoin
                                  ? tr("Matched on %1 in %2: %3")
                                        .arg(listText(added.ourKeys), rowsText(added.rows), listText(added.columns, 20))
                                  : listText(stacked, 20);
        addChip(
            text, whole, [this, added] { actions_.combining().edit(added); },
            [this, added] { actions_.combining().remove(added); });
    }
}

void RecipeBar::addChip(const QString& text, const QString& whole, const std::function<void()>& change,
                        const std::function<void()>& drop) {
    constexpr int widest = 290;
    QPushButton* edit = makeFlatButton({}, "editStep", whole.left(600) + '\n' + tr("Click to change it."));
    QPushButton* remove = makeFlatButton(QStringLiteral("×"), "removeStep", tr("Remove this step"));
    auto* chip = new QFrame(field_);
    chip->setObjectName("chip");
    chip->setLayout(makeRow({edit, remove}, 0));
    edit->ensurePolished();
    edit->setText(withLiteralAmpersands(edit->fontMetrics().elidedText(text, Qt::ElideRight, widest)));
    chip->show();
    connect(edit, &QPushButton::clicked, this, change);
    connect(remove, &QPushButton::clicked, this, drop);
    chips_.push_back(chip);
}

void RecipeBar::wrap() {
    constexpr int mostLines = 3;
    constexpr int scrollBar = 12;
    const int room = std::max(1, scroll_->width() - scrollBar);
    QPoint next;
    for (QWidget* chip : chips_) {
        const int width = std::min(room, chip->sizeHint().width());
        if (next.x() > 0 && next.x() + width > room)
            next = {0, next.y() + chipHeight + chipGap};
        chip->setGeometry({next, QSize(width, chipHeight)});
        next.rx() += width + chipGap;
    }
    field_->setMinimumHeight(next.y() + chipHeight);
    scroll_->setFixedHeight(std::min(next.y(), (mostLines - 1) * (chipHeight + chipGap)) + chipHeight);
}

bool RecipeBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize)
        wrap();
    return QFrame::eventFilter(watched, event);
}

} // namespace coppice
