#include "ui/tree/split_editor.h"

#include "core/analysis/editing/round_thresholds.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/names.h"
#include "core/tree/bands.h"
#include "core/tree/best_bands.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/category_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typed_thresholds.h"

#include <QAbstractItemView>
#include <QMenu>

namespace coppice {
namespace {

/// Among the choices for missing values, beside the branches.
constexpr int ownBranch = -2;

} // namespace

SplitEditor::SplitEditor(Document& document)
    : document_(document), heading_(makeLabel({}, TextStyle::Section, "splitHeading")),
      sides_(makeLabel({}, TextStyle::Muted, "splitSides")), histogram_(new Histogram(4, true)),
      threshold_(new QLineEdit),
      bands_(makeFlatButton(tr("Best cuts ▾"), "bestBands", tr("The best splits into two, three and four"))),
      round_(makeFlatButton(tr("Round off"), "roundThresholds", tr("Move each threshold to a round value nearby"))),
      categories_(makeButton(tr("Regroup…"), "moveCategories", tr("Choose which branch each category takes"))),
      missing_(makeCombo(tr("Where missing values go"), "missingBranch")) {
    histogram_->setObjectName("splitHistogram");
    threshold_->setObjectName("threshold");
    threshold_->setAccessibleName(tr("Thresholds"));
    threshold_->setPlaceholderText(tr("Thresholds"));
    threshold_->setToolTip(plainTip(tr(
        "Type a threshold, or several with semicolons between them, and press Enter. Or drag them on the histogram.")));
    sides_->setToolTip(
        plainTip(tr("The rate, or the mean, and the training rows of each band, from the lowest values up.")));
    missing_->setToolTip(plainTip(tr("The branch that rows with a missing value take.")));
    sides_->setAlignment(Qt::AlignTop);
    QHBoxLayout* head = makeRow({heading_, round_, bands_}, 2);
    head->setStretch(0, 1);
    QHBoxLayout* controls = makeRow({threshold_, categories_, missing_});
    controls->setStretch(0, 3);
    controls->setStretch(2, 5);
    QVBoxLayout* layout = makeColumn(this, 0, 3, {histogram_, sides_});
    layout->insertLayout(0, head);
    layout->addLayout(controls);

    connectHistogram();
    connect(threshold_, &QLineEdit::textEdited, this, &SplitEditor::typed);
    connect(threshold_, &QLineEdit::returnPressed, this, &SplitEditor::apply);
    connect(categories_, &QPushButton::clicked, this, &SplitEditor::moveCategories);
    connect(bands_, &QPushButton::clicked, this, &SplitEditor::findBands);
    connect(round_, &QPushButton::clicked, this, [this] {
        split_ = withThresholds(split_, rounded());
        threshold_->setModified(false);
        apply();
    });
    connect(missing_, &QComboBox::activated, this, [this] {
        const int branch = missing_->currentData().toInt();
        split_ = branch == ownBranch ? withMissingApart(split_) : withMissingIn(split_, branch);
        apply();
    });
    connect(&document, &Document::tableChanged, this, [this] {
        hide();
        suspend();
        analysis_.reset();
        profile_.reset();
    });
    for (const Jobs* jobs : {&jobs_, &searching_})
        connect(jobs, &Jobs::failed, &document, &Document::failed);
}

void SplitEditor::connectHistogram() {
    connect(histogram_, &Histogram::dragged, this, [this](double value) {
        if (!profile_)
            return;
        const std::vector<double> thresholds = thresholdsOf(split_);
        const auto distance = [&](double threshold) {
            return std::abs(histogram_->positionOf(threshold) - histogram_->positionOf(value));
        };
        if (!std::exchange(held_, true))
            handle_ = static_cast<int>(std::ranges::min_element(thresholds, {}, distance) - thresholds.begin());
        moveThreshold(profile_->snapped(value));
    });
    connect(histogram_, &Histogram::stepped, this, [this](bool up) {
        if (profile_)
            moveThreshold(profile_->stepped(split_.cut(handle_).exact, up));
    });
    connect(histogram_, &Histogram::turned, this, [this] {
        ++handle_;
        if (profile_)
            refresh();
    });
    connect(histogram_, &Histogram::released, this, [this] {
        held_ = false;
        apply();
    });
}

void SplitEditor::suspend() {
    jobs_.cancel();
    searching_.cancel();
    threshold_->setModified(false);
}

void SplitEditor::show(const Subject& subject) {
    suspend();
    const AnalysisPtr analysis = document_.analysis();
    // An edit of the node's own threshold leaves its rows as they were.
    const bool isKnown = analysis_ && analysis_->experiment == analysis->experiment && subject_.rows == subject.rows &&
                         subject_.split.feature == subject.split.feature;
    const auto study = [analysis, rows = subject.rows, feature = subject.split.feature,
                        known = isKnown ? std::optional(std::pair(distribution_, profile_)) : std::nullopt](Progress&) {
        if (known)
            return *known;
        const Experiment& experiment = *analysis->experiment;
        const ColumnPtr& own = experiment.features[feature];
        return std::pair(distributionOf(own, *rows, experiment.target.get(), experiment.positive),
                         own->isCategory() ? nullptr
                                           : std::make_shared<const ThresholdProfile>(*own, *rows, *experiment.target,
                                                                                      experiment.positive));
    };
    jobs_.replace(study, [=, this](auto result) {
        searching_.cancel();
        analysis_ = analysis;
        subject_ = subject;
        split_ = subject.split;
        std::tie(distribution_, profile_) = std::move(result);
        histogram_->setDraggable(profile_ != nullptr);
        histogram_->setDistribution(distribution_, analysis->experiment->target->isRegression());
        refresh();
        setVisible(true);
    });
}

void SplitEditor::refresh() {
    const bool isOwn = analysis_->tree()->nodes[subject_.node].split.sendsRowsLike(subject_.split);
    constexpr int nameRoom = 32;
    const QString name = readableName(subject_.featureName);
    heading_->setText((isOwn ? tr("Split on %1") : tr("If split on %1")).arg(withoutMiddle(name, nameRoom)));
    heading_->setToolTip(name.size() > nameRoom ? plainTip(name) : QString());
    bands_->setText(profile_ ? tr("Best cuts ▾") : tr("Best groups ▾"));
    round_->setVisible(profile_ && column().type != ColumnType::Ordered);
    threshold_->setVisible(profile_ != nullptr);
    sides_->setVisible(profile_ != nullptr);
    categories_->setVisible(!profile_);
    listMissingChoices();
    if (!profile_)
        return;
    const std::vector<double> thresholds = thresholdsOf(split_);
    handle_ = handle_ < std::ssize(thresholds) ? handle_ : 0;
    round_->setEnabled(rounded() != thresholds);
    histogram_->setThresholds(thresholds, thresholdLabels(split_, feature()), handle_);
    threshold_->setText(thresholdsToType(split_, feature(), analysis_->experiment->table->dialect));
    threshold_->setCursorPosition(0);
    sides_->setText(bandsText());
}

void SplitEditor::listMissingChoices() {
    missing_->clear();
    missing_->setVisible(hasMissing(feature()));
    if (split_.missingBranch == noBranch)
        missing_->addItem(tr("Missing: with most rows"), noBranch);
    const bool apart = keepsMissingApart(split_);
    for (int branch = 0; branch < split_.branches && (!apart || split_.branches > 2); ++branch)
        if (!split_.isForMissing(branch))
            missing_->addItem(missingChoice(branch), branch);
    if (distribution_.missing.rows > 0)
        missing_->addItem(tr("Missing: apart"), ownBranch);
    missing_->setCurrentIndex(missing_->findData(apart ? ownBranch : split_.missingBranch));
    missing_->view()->setMinimumWidth(std::min(320, missing_->view()->sizeHintForColumn(0) + 24));
}

QString SplitEditor::missingChoice(int branch) const {
    constexpr qsizetype mostNamedBranches = 100;
    if (!profile_) {
        // A branch goes by its commonest category.
        const auto isIn = [&](int code) { return branchOfCategory(split_.categories, code) == branch; };
        const auto code =
            branch < mostNamedBranches ? std::ranges::find_if(distribution_.codes, isIn) : distribution_.codes.end();
        return code != distribution_.codes.end()
                   ? tr("Missing: with %1").arg(readableName(column().categories.text(*code)))
                   : tr("Missing: branch %1").arg(branch + 1);
    }
    const auto last = static_cast<int>(thresholdsOf(split_).size());
    if (branch == 0)
        return last == 1 ? tr("Missing: with lower") : tr("Missing: with lowest");
    if (branch == last)
        return last == 1 ? tr("Missing: with higher") : tr("Missing: with highest");
    return last == 2 ? tr("Missing: with middle") : tr("Missing: with band %1").arg(branch + 1);
}

QString SplitEditor::bandsText() const {
    QStringList texts;
    Bar before;
    for (int branch = 0; branch < split_.branches; ++branch) {
        const Bar upTo = profile_->sides(branch + 1 < split_.branches ? split_.cut(branch).exact : HUGE_VAL).first;
        const Bar band =
            upTo - std::exchange(before, upTo) + (branch == split_.missingBranch ? distribution_.missing : Bar());
        texts << (split_.isForMissing(branch) ? tr("missing %1 of %2") : tr("%1 of %2"))
                     .arg(rateText(*analysis_->experiment, band.rate()), countText(band.rows))
                     .replace(' ', QChar::Nbsp);
    }
    const bool isRegression = analysis_->experiment->target->isRegression();
    return (isRegression ? tr("Means: %1 rows") : tr("Rates: %1 rows")).arg(texts.join(QStringLiteral(" · ")));
}

std::vector<double> SplitEditor::rounded() const {
    return roundThresholds(thresholdsOf(split_), *profile_, column().type);
}

void SplitEditor::moveThreshold(double threshold) {
    std::vector<double> thresholds = thresholdsOf(split_);
    if (handle_ < std::ssize(thresholds))
        thresholds.erase(thresholds.begin() + handle_);
    const auto rowsUpTo = [this](double value) { return profile_->sides(value).first.rows; };
    if (!std::isfinite(threshold) || std::ranges::count(thresholds, rowsUpTo(threshold), rowsUpTo) > 0)
        return; // a band would be empty
    const auto place = thresholds.insert(std::ranges::lower_bound(thresholds, threshold), threshold);
    handle_ = static_cast<int>(place - thresholds.begin());
    split_ = withThresholds(split_, thresholds);
    std::vector<Limit> cuts = split_.cuts();
    std::tie(cuts[handle_].below, cuts[handle_].above) = profile_->valuesAround(threshold);
    split_.setCuts(cuts);
    refresh();
}

void SplitEditor::moveCategories() {
    auto* dialog = new CategoryDialog(split_, distribution_, analysis_->experiment, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const int node = subject_.node;
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, address = NodeAddress(*analysis_, node), own = analysis_->tree()->nodes[node].split] {
                if (!dialog->split().sendsRowsLike(own))
                    request(address, dialog->split());
            });
    dialog->open();
}

void SplitEditor::findBands() {
    // Starting from the split that is listed, so that no offer is worse.
    const std::vector<double> thresholds = thresholdsOf(subject_.best);
    Split like = thresholds.empty() ? split_ : withThresholds(split_, thresholds);
    if (!subject_.best.categories.empty())
        like = keepsMissingApart(split_) ? withMissingApart(subject_.best) : subject_.best;
    const auto search = [like, experiment = analysis_->experiment, rows = subject_.rows](Progress& progress) {
        GrowOptions options = experiment->growing;
        const auto find = [&] {
            return bestBands(*experiment->features[like.feature], *rows, *experiment->target, experiment->positive,
                             like, options, progress);
        };
        auto offers = find();
        // A node too small to split automatically can still be split by hand.
        return offers.front() || std::exchange(options.minLeaf, 1) == 1 ? offers : find();
    };
    searching_.replace(search, [this](const std::vector<std::optional<Candidate>>& offers) { offerBands(offers); });
}

void SplitEditor::offerBands(const std::vector<std::optional<Candidate>>& offers) {
    auto* menu = new QMenu(this);
    menu->setObjectName("bandOffers");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const NodeAddress address(*analysis_, subject_.node);
    const Node& node = analysis_->tree()->nodes[subject_.node];
    int bands = 2;
    for (const std::optional<Candidate>& offer : offers) {
        const QString title = (profile_ ? tr("Best &%1 bands") : tr("Best &%1 groups")).arg(bands++);
        if (!offer) {
            menu->addAction(tr("%1: too few rows or values").arg(title))->setEnabled(false);
            continue;
        }
        const QString cuts = withLiteralAmpersands(readableName(thresholdLabels(offer->split, feature()).join("; ")));
        const double improvement = node.impurity > 0 ? std::max(0.0, 1 - offer->impurity / node.impurity) : 0;
        QAction* action = menu->addAction((profile_ ? tr("%1: %2").arg(title, cuts) : title) + '\t' +
                                              tr("%1 less mixed").arg(percentText(improvement)),
                                          this, [this, address, split = offer->split] { request(address, split); });
        action->setEnabled(!offer->split.sendsRowsLike(node.split));
    }
    menu->popup(bands_->mapToGlobal(bands_->rect().bottomRight() - QPoint(menu->sizeHint().width(), 0)));
}

void SplitEditor::apply() {
    if (!document_.tree() || !analysis_)
        return;
    if (hasTyped()) {
        try {
            split_ = withThresholds(
                split_, typedThresholds(threshold_->text(), column(), analysis_->experiment->table->dialect));
        } catch (const Error& error) {
            Q_EMIT document_.failed(error.message());
            return;
        }
        histogram_->setFocus(); // a text field would keep Undo for itself
    }
    const bool settled = analysis_ == document_.analysis() && document_.actions().isIdle();
    if (!settled || !split_.sendsRowsLike(analysis_->tree()->nodes[subject_.node].split))
        request(NodeAddress(*analysis_, subject_.node), split_);
}

void SplitEditor::request(const NodeAddress& address, const Split& split) {
    document_.editTree(tr("Change split"), address, [split](const TreeEditor& editor, int node, Progress& progress) {
        return editor.setSplit(node, split, progress);
    });
}

} // namespace coppice
