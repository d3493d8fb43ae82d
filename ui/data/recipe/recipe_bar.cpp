#include "ui/data/recipe/recipe_bar.h"

#include "core/recipe/preparation.h"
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
    for (std::size_t index = 0; index < recipeOf(table).size(); ++index)
        chips_.push_back(chipFor(index));
    rows_->setText(filteredRows(table) > 0
                       ? tr("%1 of %2").arg(countText(table.rowCount()), rowsText(table.source->rowCount()))
                       : QString());
    setVisible(!chips_.empty());
    wrap();
}

QWidget* RecipeBar::chipFor(std::size_t index) {
    constexpr int widest = 290;
    const Step step = recipeOf(*document_.table())[index];
    const QString whole = tr("%1: %2").arg(coppice::tr(kindOf(step).title), stepOutcomeText(*document_.table(), index));
    QPushButton* edit = makeFlatButton({}, "editStep", whole.left(600) + '\n' + tr("Click to change it."));
    QPushButton* remove = makeFlatButton(QStringLiteral("×"), "removeStep", tr("Remove this step"));
    auto* chip = new QFrame(field_);
    chip->setObjectName("chip");
    chip->setLayout(makeRow({edit, remove}, 0));
    edit->ensurePolished();
    edit->setText(withLiteralAmpersands(edit->fontMetrics().elidedText(stepText(step, 7), Qt::ElideRight, widest)));
    chip->show();
    connect(edit, &QPushButton::clicked, this, [this, step] { actions_.edit(step); });
    connect(remove, &QPushButton::clicked, this, [this, step] { actions_.remove(step); });
    return chip;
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
