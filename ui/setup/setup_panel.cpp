#include "ui/setup/setup_panel.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/study/sampling.h"
#include "core/corrections/values/date_numbers.h"
#include "core/recipe/preparation.h"
#include "ui/drawing/text_drawing.h"
#include "ui/setup/advanced_settings.h"
#include "ui/setup/feature_list.h"
#include "ui/setup/labelled_row.h"
#include "ui/setup/model_options.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <QAbstractItemView>
#include <QAction>
#include <QFileInfo>
#include <QScrollBar>

#include <numeric>

namespace coppice {

SetupPanel::SetupPanel(Document& document, Focus& focus, const Actions& actions)
    : document_(document), focus_(focus), actions_(actions), target_(makeCombo(tr("Target"), "target")),
      positive_(makeCombo(tr("Positive class"), "positive")), holdout_(makeCombo(tr("Holdout"), "holdout")) {
    target_->setToolTip(plainTip(tr("The column to predict.")));
    target_->setPlaceholderText(tr("Choose a column"));
    positive_->setToolTip(
        plainTip(tr("The positive class: the value of the target whose rate the cards and charts show.")));
    holdout_->setToolTip(plainTip(tr("Rows kept out of training, on which the models are judged fairly.")));
    auto* features = new FeatureList(document, focus);
    auto* advanced = new AdvancedSettings(document);
    QPushButton* unfold = makeFlatButton(tr("▸ Advanced"), "advanced");
    unfold->setCheckable(true);
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 14, 4);
    positiveRow_ = makeLabelledRow(tr("Look for"), {positive_});
    holdoutRows_ = new QWidget;
    holdoutMeaning_ = makeLabel({}, TextStyle::Muted, "holdoutMeaning");
    makeColumn(holdoutRows_, 0, 3, {makeLabelledRow(tr("Holdout"), {holdout_}), holdoutMeaning_});
    layout->addWidget(makeLabelledRow(tr("&Target"), {target_}));
    layout->addWidget(positiveRow_);
    QLabel* owner = makeLabel({}, TextStyle::Muted, "featureOwner");
    layout->addWidget(owner);
    layout->addWidget(features, 1);
    layout->addSpacing(4);
    layout->addWidget(new ModelOptions(document, actions.changeRule));
    layout->addSpacing(2);
    layout->addWidget(holdoutRows_);
    layout->addLayout(makeRow({unfold, nullptr}));
    layout->addWidget(advanced);
    layout->addStretch();
    layout->setContentsMargins(14, 10, 14, 0);
    advanced->hide();

    QPushButton* trainButton = makeButton(actions.train, tr("Train"));
    trainButton->setProperty("primary", true);
    auto* foot = new QWidget;
    makeColumn(foot, 0, 3, {trainButton})->setContentsMargins(14, 4, 14, 10);
    QScrollArea* scroll = makeScrollArea(content);
    setMinimumWidth(236);
    makeColumn(this, 0, 0, {scroll, foot});

    connect(unfold, &QPushButton::toggled, this, [=](bool open) {
        unfold->setText(open ? tr("▾ Advanced") : tr("▸ Advanced"));
        advanced->setVisible(open);
        // Its heading goes to the top, so that as many settings as possible show below it.
        QTimer::singleShot(20, scroll, [=] { scroll->verticalScrollBar()->setValue(open ? unfold->y() : 0); });
    });
    connect(&document, &Document::tableChanged, this, &SetupPanel::fillTargets);
    connect(&document, &Document::targetAdviceChanged, this, &SetupPanel::fillClasses);
    connect(&document, &Document::settingsChanged, this, &SetupPanel::refresh);
    connect(&document, &Document::settingsChanged, features, [this, features, owner] {
        const SetUp& setUp = document_.setUp();
        const auto learns = [](const NamedModel& model) { return learnerOf(model.settings.kind).learns(); };
        const NamedModel& current = setUp.models[setUp.current];
        const QString title = owner->fontMetrics().elidedText(titleOf(current), Qt::ElideMiddle, 130);
        features->setVisible(learns(current));
        setTextOrHide(owner, learns(current) && std::ranges::count_if(setUp.models, learns) > 1
                                 ? tr("For %1 alone:").arg(quoted(title))
                                 : QString());
    });
    connect(&document, &Document::analysisChanged, this, &SetupPanel::refresh);
    connect(features, &FeatureList::columnChosen, &focus, &Focus::selectColumn);
    connect(target_, &QComboBox::activated, this, &SetupPanel::chooseTarget);
    connect(holdout_, &QComboBox::activated, this, &SetupPanel::chooseHoldout);
    connect(positive_, &QComboBox::activated, this, [this] {
        if (positive_->currentData().isNull()) {
            positive_->setCurrentIndex(document_.positiveClass());
            actions_.groupTarget->trigger();
            return;
        }
        Settings settings = document_.settings();
        settings.positive = positive_->currentData().toString();
        document_.setSettings(settings);
    });
}

void SetupPanel::fillTargets() {
    target_->clear();
    const Table& table = *document_.table();
    for (const ColumnPtr& column : table.columns) {
        const QString label = table.labels.value(column->name).simplified();
        target_->addItem(typeMark(column->type), label.isEmpty() ? column->name : column->name + " · " + label);
    }
    target_->view()->setMinimumWidth(std::min(target_->view()->sizeHintForColumn(0) + 24, 420));
}

void SetupPanel::fillClasses() {
    const TargetAdvice& advice = document_.targetAdvice();
    const bool regression = advice.target && advice.target->isRegression();
    positive_->clear();
    const double rows = std::accumulate(advice.classSizes.begin(), advice.classSizes.end(), 0.0);
    for (int label = 0; label < std::ssize(advice.classSizes); ++label) {
        const QString& name = advice.target->classes[label];
        positive_->addItem(
            tr("%1 (%2 of rows)")
                .arg(name.simplified(), percentText(static_cast<double>(advice.classSizes[label]) / rows)),
            name);
    }
    if (advice.classSizes.size() > 2 ||
        findStep(recipeOf(*document_.table()), Step::Kind::Group, document_.settings().target))
        positive_->addItem(tr("Group or leave out values…"));
    positive_->setEnabled(advice.target != nullptr);
    positiveRow_->setVisible(!regression);
    positive_->setCurrentIndex(document_.positiveClass());
}

void SetupPanel::fillHoldouts() {
    const HoldoutSettings& holdout = document_.settings().holdout;
    const std::int64_t known =
        document_.table()->rowCount() -
        (target_->currentIndex() < 0 ? 0 : document_.columnAdvice()[target_->currentIndex()].missing);
    const double chosen = holdout.fraction.value_or(known < smallTable ? 0 : usualHoldout);
    std::vector<double> fractions = {0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5};
    if (std::ranges::find(fractions, chosen) == fractions.end())
        fractions.insert(std::ranges::upper_bound(fractions, chosen), chosen);
    holdout_->clear();
    for (const double fraction : fractions) {
        const QString pattern = holdout.sampling == Sampling::Stratified ? tr("%1% of the rows") : tr("%1%, shuffled");
        holdout_->addItem(fraction == 0 ? tr("None") : pattern.arg(numberText(100 * fraction)), fraction);
    }
    holdout_->setCurrentIndex(holdout_->findData(chosen));
    if (!holdout.by.isEmpty()) {
        const QString pattern =
            holdsDates(*document_.table()->column(holdout.by)) ? tr("Latest %1% by %2") : tr("%1% by %2");
        holdout_->addItem(pattern.arg(numberText(100 * chosen), holdout.by));
        holdout_->setCurrentIndex(holdout_->count() - 1);
    }
    // Each other way shows what it has chosen, if it is the one in use.
    const auto addWay = [&](QAction* action, const QString& title, const QString& inUse) {
        holdout_->addItem(inUse.isEmpty() ? title : inUse.simplified(), QVariant::fromValue(action));
        if (!inUse.isEmpty())
            holdout_->setCurrentIndex(holdout_->count() - 1);
    };
    const bool byDate = !datesIn(*document_.table(), holdout.condition).empty();
    if (std::ranges::count(document_.table()->columns, ColumnType::Date, &Column::type) > 0)
        addWay(actions_.holdoutByDate, tr("By date…"), byDate ? holdout.condition : QString());
    addWay(actions_.holdoutByCondition, tr("By flag or condition…"), byDate ? QString() : holdout.condition);
    addWay(actions_.holdoutFile, tr("Another table…"), QFileInfo(holdout.file).fileName());
    holdoutRows_->setVisible(document_.settings().dividesRows);
    holdoutMeaning_->setText(holdout_->currentIndex() == 0 ? tr("No rows are kept back to test on.")
                                                           : tr("Kept out of training, to test on."));
}

void SetupPanel::refresh() {
    target_->setCurrentIndex(matchName(document_.table()->names(), document_.settings().target));
    positive_->setCurrentIndex(document_.positiveClass());
    fillHoldouts();
}

void SetupPanel::chooseTarget(int column) {
    const QString& name = document_.table()->columns[column]->name;
    if (name == document_.settings().target)
        return;
    document_.setTarget(name);
    focus_.selectColumn(column);
}

void SetupPanel::chooseHoldout(int index) {
    if (holdout_->itemData(index).isNull())
        return;
    auto* way = holdout_->itemData(index).value<QAction*>();
    if (!way) {
        Settings settings = document_.settings();
        settings.holdout = {holdout_->itemData(index).toDouble(), settings.holdout.sampling, {}};
        document_.setSettings(settings);
        return;
    }
    fillHoldouts();
    way->trigger();
}

} // namespace coppice
