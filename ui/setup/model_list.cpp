#include "ui/setup/model_list.h"

#include "core/analysis/learners/learner.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

ModelList::ModelList(Document& document)
    : document_(document), method_(makeCombo(tr("Tree method"), "method", treeMethods().titles())),
      scoreRows_(new QWidget), addScore_(makeCombo(tr("Add an existing score"), "addScore")) {
    QVBoxLayout* layout = makeColumn(this, 0, 5, {makeCaption(tr("Models"), TextStyle::Section)});
    // The tree has a row with its method, and the benchmarks stand two to a row.
    auto* benchmarks = new QGridLayout;
    benchmarks->setSpacing(5);
    for (const Learner* learner : learners()) {
        QCheckBox* box = kinds_.emplace_back(learner->key, new QCheckBox(coppice::tr(learner->listTitle))).second;
        box->setObjectName(QString(learner->key) + "Model");
        box->setToolTip(plainTip(coppice::tr(learner->tip)));
        if (learner == &learnerOf("tree"))
            layout->addLayout(makeRow({box, nullptr, method_}, 4));
        else
            benchmarks->addWidget(box, benchmarks->count() / 2, benchmarks->count() % 2);
        connect(box, &QCheckBox::clicked, this, &ModelList::storeModels);
    }
    layout->addLayout(benchmarks);
    method_->setToolTip(
        plainTip(tr("Guided grows a small tree that ranks nearly as well as boosting, with nothing to tune. "
                    "Classic CART is the textbook method, which other programs can repeat. "
                    "CHAID merges categories that do not differ, and gives each split a test of significance.")));
    connect(method_, &QComboBox::activated, this, [this](int index) {
        Settings settings = document_.settings();
        settings.tree.method = treeMethods().at(index);
        document_.setSettings(settings);
    });
    makeColumn(scoreRows_, 0, 2);
    addScore_->setToolTip(plainTip(tr("Chart a column that holds a score made elsewhere. It needs no training.")));
    layout->addWidget(scoreRows_);
    layout->addWidget(addScore_);

    connect(&document, &Document::tableChanged, this, [this] {
        addScore_->clear();
        addScore_->addItem(tr("Add an existing score…"));
        for (const ColumnPtr& column : document_.table()->columns)
            if (column->type == ColumnType::Number || column->type == ColumnType::Ordered)
                addScore_->addItem(column->name);
        addScore_->setEnabled(addScore_->count() > 1);
    });
    connect(&document, &Document::settingsChanged, this, &ModelList::refresh);
    connect(addScore_, &QComboBox::activated, this, [this](int index) {
        Settings settings = document_.settings();
        const QString name = addScore_->itemText(index);
        if (index > 0 && std::ranges::find(settings.scores, name, &ScoreChoice::column) == settings.scores.end()) {
            settings.scores.push_back({name, false});
            if (settings.features) // a model that learns from its benchmark cannot be compared with it
                settings.features->removeAll(name);
        }
        addScore_->setCurrentIndex(0);
        document_.setSettings(settings);
    });
}

void ModelList::refresh() {
    const Settings& settings = document_.settings();
    for (const auto& [key, box] : kinds_)
        box->setChecked(settings.trains(key));
    method_->setCurrentIndex(treeMethods().indexOf(settings.tree.method));
    method_->setEnabled(settings.trains("tree"));
    scoreRows_->setVisible(!settings.scores.empty());
    if (std::exchange(shownScores_, settings.scores) == settings.scores)
        return;
    for (QWidget* row : scoreRows_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater();
    }
    for (int index = 0; index < std::ssize(settings.scores); ++index)
        scoreRows_->layout()->addWidget(scoreRow(index));
}

QWidget* ModelList::scoreRow(int index) {
    const ScoreChoice& score = document_.settings().scores[index];
    auto* box = new QCheckBox(withLiteralAmpersands(fontMetrics().elidedText(score.column, Qt::ElideMiddle, 116)));
    box->setObjectName("scoreModel");
    box->setToolTip(plainTip(score.column));
    box->setChecked(true);
    QPushButton* direction =
        makeFlatButton(score.ascending ? tr("low first") : tr("high first"), "scoreDirection",
                       tr("Which end of the score points to the positive class. Click to reverse it."));
    auto* row = new QWidget;
    row->setLayout(makeRow({box, nullptr, direction}, 0));
    const auto change = [this, column = score.column](bool remove) {
        Settings settings = document_.settings();
        for (ScoreChoice& each : settings.scores)
            each.ascending ^= each.column == column;
        std::erase_if(settings.scores, [&](const ScoreChoice& each) { return remove && each.column == column; });
        document_.setSettings(settings);
    };
    connect(box, &QCheckBox::clicked, this, [change] { change(true); });
    connect(direction, &QPushButton::clicked, this, [change] { change(false); });
    return row;
}

void ModelList::storeModels() {
    Settings settings = document_.settings();
    settings.models.clear();
    for (const auto& [key, box] : kinds_)
        if (box->isChecked())
            settings.models << key;
    document_.setSettings(settings);
}

} // namespace coppice
