#include "ui/window/model_strip.h"

#include "core/analysis/learners/learner.h"
#include "core/workflow/named_models.h"
#include "ui/data/recipe/derive_dialog.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/explained_choices.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/type_mark.h"

#include <QPainter>

namespace coppice {
namespace {

/// Marks a model that waits for a training. It stands out on the current tab and on the others, in either theme.
QIcon untrainedMark() {
    QPixmap dot(32, 32);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 3));
    painter.setBrush(QColor(0xff9f1a));
    painter.drawEllipse(dot.rect().adjusted(2, 2, -2, -2));
    return dot;
}

} // namespace

ModelStrip::ModelStrip(Document& document) : document_(document), add_(new ExplainedMenu(tr("A&dd a model"), this)) {
    const auto command = [this](const QString& text, const char* id, const QKeySequence& keys, const auto& act) {
        auto* action = new QAction(text, this);
        action->setObjectName(id);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    copy_ = command(tr("Cop&y this model"), "copyModel", Qt::CTRL | Qt::Key_K,
                    [this] { document_.changeModels(tr("Copy model"), withCopy); });
    copy_->setStatusTip(tr("Keep this model as it is, and go on with a copy that has its edits and decisions"));
    rename_ = command(tr("Re&name this model…"), "renameModel", {}, [this] { rename(); });
    remove_ = command(tr("&Remove this model"), "removeModel", {},
                      [this] { document_.changeModels(tr("Remove model"), withoutModel); });
    next_ = command(tr("Ne&xt model"), "nextModel", Qt::CTRL | Qt::Key_M,
                    [this] { document_.selectModel((tabs_->currentIndex() + 1) % tabs_->count()); });
    changeRule_ = command(tr("Change the rule…"), "changeRule", {}, [this] { typeRule(false); });
    fillAddMenu();

    tabs_->setObjectName("models");
    tabs_->setAccessibleName(tr("Models"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setIconSize({12, 12});
    tabs_->setElideMode(Qt::ElideNone);
    tabs_->setContextMenuPolicy(Qt::CustomContextMenu);
    QPushButton* plus = makeFlatButton(tr("+ Model"), "addModel", tr("Add another model, on the same holdout"));
    plus->setAccessibleName(tr("Add a model"));
    plus->setMenu(add_);
    // The menu takes the pointer without the button hearing that it has left.
    connect(add_, &QMenu::aboutToHide, plus, [plus] { plus->setAttribute(Qt::WA_UnderMouse, false); });
    QPushButton* renameButton = makeButton(rename_, tr("Rename…"));
    renameButton->setFlat(true);
    setLayout(makeRow({tabs_, plus, renameButton, nullptr}, 4));
    layout()->setContentsMargins(36, 0, 0, 0);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    connect(tabs_, &QTabBar::currentChanged, &document, &Document::selectModel);
    connect(tabs_, &QTabBar::tabBarDoubleClicked, this, [this](int index) {
        if (index >= 0)
            rename();
    });
    connect(tabs_, &QWidget::customContextMenuRequested, this, [this](QPoint place) {
        if (const int index = tabs_->tabAt(place); index >= 0)
            document_.selectModel(index);
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions({copy_, rename_, remove_});
        menu->popup(tabs_->mapToGlobal(place));
    });
    connect(&document, &Document::savedStateChanged, this, &ModelStrip::refresh);
    refresh();
}

void ModelStrip::fillAddMenu() {
    for (const Learner* learner : learners()) {
        QAction* action = add_->addAction(coppice::tr(learner->listTitle), this, [this, learner] {
            document_.addModel(newModel(document_.setUp(), learner->key));
        });
        action->setObjectName(QString(learner->key) + "Model");
        action->setStatusTip(coppice::tr(learner->tip));
    }
    add_->addSeparator();
    QMenu* scores = add_->addMenu(tr("Existing score or grade"));
    scores->setObjectName("addScore");
    scores->menuAction()->setStatusTip(tr("A column that already ranks the rows"));
    connect(scores, &QMenu::aboutToShow, this, [this, scores] { listScores(scores); });
    QAction* rule = add_->addAction(tr("Typed rule…"), this, [this] { typeRule(true); });
    rule->setObjectName("ruleModel");
    rule->setStatusTip(tr("A condition or formula of your own, such as today's policy"));
    add_->addSeparator();
    add_->addAction(tr("A copy of this model"), copy_, &QAction::trigger)
        ->setStatusTip(tr("To change, while this one stays as it is"));
}

void ModelStrip::listScores(QMenu* menu) {
    menu->clear();
    for (const ColumnPtr& column : possibleScores(document_.project())) {
        const QString text = withLiteralAmpersands(fontMetrics().elidedText(column->name, Qt::ElideMiddle, 280));
        menu->addAction(typeMark(column->type), text, this,
                        [this, name = column->name] { document_.addModel(newScore(document_.project(), name)); });
    }
    if (menu->isEmpty())
        menu->addAction(tr("No other column holds numbers or grades"))->setEnabled(false);
}

void ModelStrip::typeRule(bool isNew) {
    auto usable = std::make_shared<Table>(*document_.table());
    std::erase_if(usable->columns,
                  [&](const ColumnPtr& column) { return column->name == document_.settings().target; });
    auto* dialog =
        new DeriveDialog(usable, {}, {Step::Kind::Derive, {}, isNew ? "" : document_.settings().rule}, window());
    dialog->setWindowTitle(tr("Type a rule: a condition, or a number that is high for the positive class"));
    dialog->hideName();
    connect(dialog, &QDialog::accepted, this, [=, this] {
        Settings settings = document_.settings();
        ModelSettings fresh = newModel(document_.setUp(), ruleLearner().key);
        settings.rule = fresh.rule = dialog->step().text;
        isNew ? document_.addModel(fresh) : document_.setSettings(settings);
    });
    dialog->open();
}

void ModelStrip::rename() {
    const QString title = titleOf(document_.setUp().models[document_.setUp().current]);
    askForText(window(), tr("Rename %1").arg(title), tr("New name:"), title, [this, title](const QString& name) {
        if (name != title)
            document_.changeModels(tr("Rename model"), [name](Project project, const QString& model, Progress&) {
                return withName(std::move(project), model, name);
            });
    });
}

void ModelStrip::refresh() {
    const Project& project = document_.project();
    const std::vector<NamedModel>& models = project.setUp.models;
    for (QAction* action : commands())
        action->setEnabled(project.table && (models.size() > 1 || (action != remove_ && action != next_)));

    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > std::ssize(models))
        tabs_->removeTab(tabs_->count() - 1);
    for (int index = 0; index < std::ssize(models); ++index) {
        const QString title = titleOf(models[index]);
        const QString text = withLiteralAmpersands(fontMetrics().elidedText(title, Qt::ElideMiddle, 170));
        if (index == tabs_->count())
            tabs_->addTab(text);
        else if (tabs_->tabText(index) != text)
            tabs_->setTabText(index, text);
        const bool followsAtOnce = index == project.setUp.current && document_.isAboutToTrain();
        const QString state = !project.analysis || !project.analysis->find(models[index].name) ? tr("Not trained yet")
                              : isStale(project, index) && !followsAtOnce ? tr("Out of date: train it again")
                                                                          : QString();
        if (const bool marked = project.analysis && !state.isEmpty(); marked == tabs_->tabIcon(index).isNull())
            tabs_->setTabIcon(index, marked ? untrainedMark() : QIcon());
        tabs_->setTabToolTip(
            index, plainTip(title + '\n' + (state.isEmpty() ? tr("Right-click to copy, rename or remove it") : state)));
    }
    tabs_->updateGeometry(); // it does not do so by itself while it is hidden
    tabs_->setCurrentIndex(project.setUp.current);
}

} // namespace coppice
