#include "ui/scorecard/bin_editor.h"

#include "core/data/shown_values.h"
#include "core/models/scorecard/round_edges.h"
#include "core/tree/conditions.h"
#include "ui/drawing/scorecard/bin_chart.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/category_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typed_numbers.h"
#include "ui/widgets/typed_thresholds.h"

namespace coppice {

BinEditor::BinEditor(CardFocus& card)
    : card_(card), title_(makeLabel({}, TextStyle::Title, "characteristicName")),
      facts_(makeLabel({}, TextStyle::Muted, "characteristicFacts")),
      remark_(makeLabel({}, TextStyle::Body, "characteristicRemark")), histogram_(new Histogram(5)),
      typed_(new QLineEdit),
      regroup_(makeButton(tr("Regroup…"), "regroupBins", tr("Choose which bin each category is in"))),
      automatic_(makeFlatButton(tr("Reset bins"), "automaticBins", tr("Go back to the bins that Coppice finds best"))),
      direction_(makeCombo(tr("Direction"), "binDirection", directions().titles())) {
    histogram_->setObjectName("binHistogram");
    typed_->setObjectName("binEdges");
    typed_->setAccessibleName(tr("Edges of the bins"));
    typed_->setPlaceholderText(tr("Edges, such as 25; 40; 60"));
    typed_->setToolTip(plainTip(tr("Type the highest value of each bin but the last, with semicolons between them, and "
                                   "press Enter. Or drag the edges on the histogram.")));
    direction_->setToolTip(plainTip(tr("Which way the rate runs as the value rises. Either takes the better direction, "
                                       "unless the data clearly have a peak or a valley. Bins of your own that go "
                                       "against a direction share their points.")));
    QVBoxLayout* layout = makeColumn(this, 0, 5, {title_, facts_, histogram_, typed_});
    layout->addLayout(makeRow({direction_, regroup_, nullptr, automatic_}));
    layout->addWidget(remark_); // last, so that the controls stay in place as it comes and goes

    for (const auto signal : {&CardFocus::cardChanged, &CardFocus::selectionChanged})
        connect(&card, signal, this, &BinEditor::refresh);
    connect(&card, &CardFocus::leftOutChanged, this, [this] {
        if (card_.selected() && card_.leftOut(card_.selected()->feature) && !isHeld_ && !typed_->isModified())
            refresh();
    });
    connectHistogram();
    connect(typed_, &QLineEdit::returnPressed, this, &BinEditor::applyTyped);
    connect(regroup_, &QPushButton::clicked, this, &BinEditor::regroup);
    connect(automatic_, &QPushButton::clicked, this,
            [this] { editSelected(tr("Reset the bins"), &CharacteristicEditor::makeAutomatic); });
    connect(direction_, &QComboBox::activated, this, [this](int index) {
        editSelected(tr("Set the direction"),
                     [index](CharacteristicEditor& editor) { editor.setDirection(directions().at(index)); });
    });
    connect(&jobs_, &Jobs::failed, &card.document(), &Document::failed);
}

void BinEditor::connectHistogram() {
    connect(histogram_, &Histogram::dragged, this, [this](double value) {
        if (!profile_ || edges_.empty())
            return;
        const auto distance = [&](double edge) {
            return std::abs(histogram_->positionOf(edge) - histogram_->positionOf(value));
        };
        if (!std::exchange(isHeld_, true))
            handle_ = static_cast<int>(std::ranges::min_element(edges_, {}, distance) - edges_.begin());
        // The roundest value within a few pixels of the pointer.
        const double reach = (distribution_.high - distribution_.low) / 100;
        const ColumnType type = distribution_.column->type;
        const auto [below, above] = profile_->valuesAround(profile_->snapped(value));
        moveEdge(above - below > reach || type == ColumnType::Ordered
                     ? roundEdgeIn(type, below, above)
                     : roundEdgeIn(type, value - reach, value + reach));
    });
    connect(histogram_, &Histogram::stepped, this, [this](bool up) {
        if (!profile_ || edges_.empty())
            return;
        const auto [below, above] = profile_->valuesAround(profile_->stepped(edges_[handle_], up));
        moveEdge(roundEdgeIn(distribution_.column->type, below, above));
    });
    connect(histogram_, &Histogram::turned, this, [this] {
        ++handle_;
        showEdges();
    });
    connect(histogram_, &Histogram::released, this, [this] {
        isHeld_ = false;
        applyEdges();
    });
}

void BinEditor::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void BinEditor::refresh() {
    const Characteristic* each = card_.selected();
    jobs_.cancel();
    setEnabled(each != nullptr);
    if (!card_.words()) {
        distribution_ = {};
        profile_.reset();
        studiedRows_.reset();
    }
    if (!each || !isVisible())
        return;
    showFacts(*each);
    edges_ = each->binning.edges;
    isHeld_ = false;
    const CardWords& words = *card_.words();
    const ColumnPtr& column = words.card().features()[each->feature];
    const SamplePtr& training = words.experiment().training;
    const bool isStudied = distribution_.column == column && studiedRows_ == training;
    regroup_->setEnabled(isStudied);
    if (!isStudied)
        profile_.reset();
    showEdges();
    if (isStudied)
        return;
    const auto study = [column, training](Progress&) {
        return std::pair(distributionOf(column, training->rows, training->target.get(), training->positive),
                         column->isCategory() ? nullptr
                                              : std::make_shared<const ThresholdProfile>(
                                                    *column, training->rows, *training->target, training->positive));
    };
    jobs_.replace(study, [this, training](auto made) {
        std::tie(distribution_, profile_) = std::move(made);
        studiedRows_ = training;
        histogram_->setDraggable(profile_ != nullptr);
        histogram_->setDistribution(distribution_, false);
        regroup_->setEnabled(true);
        if (!typed_->isModified())
            showEdges();
    });
}

void BinEditor::showFacts(const Characteristic& each) {
    const CardWords& words = *card_.words();
    const Column& column = words.card().columnOf(each);
    const Settings& settings = words.experiment().settings;
    title_->setText(readableName(words.name(each.feature)));
    facts_->setText(
        strengthAndStability(each, binsIn(words.experiment().holdout.get(), words.card(), each)).replace(". ", ".\n"));
    const LeftOut* off = card_.leftOut(each.feature);
    setTextOrHide(remark_, off ? tr("Left out. %1").arg(words.reason(*off)) : words.caution(each));
    histogram_->setVisible(!column.isCategory());
    typed_->setVisible(!column.isCategory());
    direction_->setVisible(!column.isCategory());
    regroup_->setVisible(column.isCategory());
    direction_->setCurrentIndex(directions().indexOf(directionOf(settings, column.name)));
    automatic_->setEnabled(settings.scorecard.bins.contains(column.name) ||
                           settings.scorecard.missingWith.contains(column.name));
}

void BinEditor::showEdges() {
    if (!card_.selected())
        return;
    const Column& column = card_.words()->card().columnOf(*card_.selected());
    const Dialect& dialect = card_.words()->experiment().table->dialect;
    QStringList labels, texts;
    for (const double edge : edges_) {
        labels << thresholdText(edge, column);
        texts << (column.type == ColumnType::Number ? textToType(edge, dialect) : shownValue(column, edge));
    }
    handle_ = handle_ < std::ssize(edges_) ? handle_ : 0;
    histogram_->setThresholds(profile_ ? edges_ : std::vector<double>(), profile_ ? labels : QStringList(), handle_);
    typed_->setText(texts.join("; "));
    typed_->setCursorPosition(0);
}

void BinEditor::moveEdge(double edge) {
    std::vector<double> edges = edges_;
    edges.erase(edges.begin() + handle_);
    const auto rowsUpTo = [this](double value) { return profile_->sides(value).first.rows; };
    if (!std::isfinite(edge) || rowsUpTo(edge) == 0 || rowsUpTo(edge) == rowsUpTo(HUGE_VAL) ||
        std::ranges::count(edges, rowsUpTo(edge), rowsUpTo) > 0)
        return; // a bin would be empty
    const auto place = edges.insert(std::ranges::lower_bound(edges, edge), edge);
    handle_ = static_cast<int>(place - edges.begin());
    edges_ = edges;
    showEdges();
}

void BinEditor::applyEdges() {
    if (card_.selected() && edges_ != card_.selected()->binning.edges)
        editSelected(tr("Change the bins"), [edges = edges_](CharacteristicEditor& editor) { editor.setEdges(edges); });
}

void BinEditor::applyTyped() {
    if (!card_.selected())
        return;
    const CardWords& words = *card_.words();
    try {
        edges_ = typed_->text().trimmed().isEmpty()
                     ? std::vector<double>()
                     : typedThresholds(typed_->text(), words.card().columnOf(*card_.selected()),
                                       words.experiment().table->dialect);
    } catch (const Error& error) {
        const QString text = typed_->text();
        Q_EMIT card_.document().failed(error.message());
        typed_->setText(text); // to be mended, not typed again
        return;
    }
    histogram_->setFocus(); // a text field would keep Undo for itself
    showEdges();
    applyEdges();
}

void BinEditor::regroup() {
    const Binning& binning = card_.selected()->binning;
    const bool hasMissingApart = binning.missingWith == noBranch && distribution_.missing.rows > 0;
    Split split;
    split.branches = binning.valueBins() + int{hasMissingApart};
    split.missingBranch = hasMissingApart ? binning.valueBins() : binning.missingWith;
    split.largestBranch = std::max(0, binning.otherBin);
    for (int code = 0; code < std::ssize(binning.binOfCategory); ++code)
        if (binning.binOfCategory[code] != noBranch)
            split.categories.push_back({code, binning.binOfCategory[code]});
    auto* dialog = new CategoryDialog(split, distribution_, card_.document().analysis()->experiment, this,
                                      CategoryDialog::Groups::Bins);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(&card_, &CardFocus::selectionChanged, dialog, &QDialog::reject);
    connect(&card_.document(), &Document::analysisChanged, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, dialog, count = binning.binOfCategory.size()] {
        const Split moved = dialog->split();
        std::vector<int> groups(count, noBranch);
        for (const CategoryRoute& route : moved.categories)
            groups[route.code] = route.branch;
        editSelected(tr("Regroup categories"), [groups, missing = moved.missingBranch](CharacteristicEditor& editor) {
            editor.setGroups(groups, missing);
        });
    });
    dialog->open();
}

void BinEditor::editSelected(const QString& name, const std::function<void(CharacteristicEditor&)>& change) {
    if (card_.selected())
        card_.editCharacteristic(name, card_.selected()->feature,
                                 [change](CharacteristicEditor& editor, const Experiment&) { change(editor); });
}

} // namespace coppice
