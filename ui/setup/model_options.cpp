#include "ui/setup/model_options.h"

#include "core/analysis/learners/learner.h"
#include "ui/drawing/text_drawing.h"
#include "ui/setup/labelled_row.h"
#include "ui/setup/setting_field.h"
#include "ui/widgets/explained_choices.h"

namespace coppice {

ModelOptions::ModelOptions(Document& document, QAction* changeRule)
    : document_(document), heading_(makeLabel({}, TextStyle::Section)),
      meaning_(makeLabel({}, TextStyle::Muted, "methodMeaning")), cart_(new QWidget),
      method_(makeCombo(tr("Tree method"), "method", treeMethods().titles())),
      direction_(
          makeCombo(tr("Direction of the score"), "scoreDirection", {tr("High values first"), tr("Low values first")})),
      rule_(makeLabel({}, TextStyle::Body, "ruleText")), changeRule_(makeButton(changeRule, tr("Change the rule…"))) {
    explainChoices(method_, treeMethods().meanings());
    direction_->setToolTip(plainTip(tr("Which end of the score points to the positive class.")));

    methodRow_ = makeLabelledRow(tr("Method"), {method_});
    QWidget* depth = makeSettingField(document, settingOf("max_depth"),
                                      [this](Settings& settings) { matchPruningToDepth(settings.tree); });
    depth->setToolTip(plainTip(depth->accessibleDescription()));
    depth->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    criterion_ = makeSettingField(document, settingOf("criterion"));
    makeColumn(cart_, 0, 4,
               {makeLabelledRow(tr("Depth"), {depth, criterion_}, TextStyle::Body),
                makeLabelledRow(tr("Pruning"), {makeSettingField(document, settingOf("prune"))}, TextStyle::Body)});
    makeColumn(this, 0, 3, {heading_, methodRow_, cart_, meaning_, direction_, rule_, changeRule_});

    connect(&document, &Document::targetAdviceChanged, this, &ModelOptions::refresh);
    connect(&document, &Document::settingsChanged, this, &ModelOptions::refresh);
    connect(method_, &QComboBox::activated, this, [this](int index) {
        Settings settings = document_.settings();
        settings.tree.method = treeMethods().at(index);
        document_.setSettings(settings);
    });
    connect(direction_, &QComboBox::activated, this, [this](int index) {
        Settings settings = document_.settings();
        settings.score.ascending = index == 1;
        document_.setSettings(settings);
    });
}

void ModelOptions::matchPruningToDepth(TreeSettings& tree) {
    constexpr int fewLevels = 4;
    const bool isShallow = tree.depthLimit() > 0 && tree.depthLimit() <= fewLevels;
    if (isShallow && !tree.prune) {
        tree.prune = false;
        liftedPruning_ = true;
    } else if (!isShallow && std::exchange(liftedPruning_, false) && tree.prune == false) {
        tree.prune.reset();
    }
}

void ModelOptions::refresh() {
    const Settings& settings = document_.settings();
    const bool isTree = settings.kind == "tree";
    const bool isScore = settings.kind == scoreLearner().key;
    const bool isRule = settings.kind == ruleLearner().key;
    setTextOrHide(heading_, isScore  ? tr("Existing score: %1").arg(settings.score.column)
                            : isRule ? tr("Rule")
                                     : QString());
    const TreeMethod method = settings.tree.method;
    const TargetPtr& target = document_.targetAdvice().target;
    methodRow_->setVisible(isTree);
    const QString cartMeaning = settings.tree.prune.value_or(true)
                                    ? tr("Branches that do not help are cut off.")
                                    : tr("Pruning is off, so every branch grows to that depth.");
    setTextOrHide(meaning_, !isTree                        ? QString()
                            : method == TreeMethod::Guided ? tr("A small tree, with nothing to tune.")
                            : method == TreeMethod::Cart   ? cartMeaning
                                                           : tr("Splits where a test finds a difference."));
    cart_->setVisible(standsBesideMethod(settingOf("prune"), settings));
    criterion_->setVisible(!target || !target->isRegression());
    method_->setCurrentIndex(treeMethods().indexOf(settings.tree.method));
    direction_->setVisible(isScore);
    direction_->setCurrentIndex(settings.score.ascending ? 1 : 0);
    setTextOrHide(rule_, settings.rule);
    changeRule_->setVisible(isRule);
}

} // namespace coppice
