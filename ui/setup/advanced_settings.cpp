#include "ui/setup/advanced_settings.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

AdvancedSettings::AdvancedSettings(Document& document) : document_(document), form_(new QFormLayout(this)) {
    form_->setContentsMargins({});
    form_->setSpacing(6);
    const QString automatic = tr("Automatic");
    addChoice(tr("Task"), "task", {automatic, tr("Classify"), tr("Regress")},
              tr("A number with more than 10 distinct values is predicted as a number."),
              {[](const Settings& s) { return s.task ? static_cast<int>(*s.task) + 1 : 0; },
               [](Settings& s, int index) {
                   s.task = index > 0 ? std::optional(static_cast<Task>(index - 1)) : std::nullopt;
                   s.positive.clear();
               }});
    addChoice(tr("Sampling"), "sampling", {tr("Stratified"), tr("Shuffled")},
              tr("Stratified keeps the classes' shares in the holdout. Shuffled picks the same rows as scikit-learn."),
              {[](const Settings& s) { return static_cast<int>(s.holdout.sampling); },
               [](Settings& s, int index) { s.holdout.sampling = static_cast<Sampling>(index); }});
    addNumber(
        tr("Seed"), "seed", 0, {}, tr("The same seed gives the same holdout and the same models."),
        {[](const Settings& s) { return static_cast<int>(s.seed); }, [](Settings& s, int seed) { s.seed = seed; }});
    addChoice(tr("Criterion"), "criterion", {tr("Gini"), tr("Entropy")},
              tr("How the mix of classes in a node is measured."),
              {[](const Settings& s) { return static_cast<int>(s.tree.criterion); },
               [](Settings& s, int index) { s.tree.criterion = static_cast<Criterion>(index); }});
    addChoice(tr("Branches"), "branches", {tr("Binary"), tr("Multiway")},
              tr("Binary splits categories into two groups. Multiway gives each category a branch."),
              {[](const Settings& s) { return s.tree.multiway ? 1 : 0; },
               [](Settings& s, int index) { s.tree.multiway = index == 1; }});
    addNumber(
        tr("Greatest depth"), "maxDepth", 0, tr("No limit"), tr("The most conditions on the way to a leaf."),
        {[](const Settings& s) { return s.tree.maxDepth; }, [](Settings& s, int depth) { s.tree.maxDepth = depth; }});
    addNumber(
        tr("Smallest leaf"), "minLeaf", 0, automatic,
        tr("The fewest training rows in a leaf. Automatic is the square root of the training rows, and at least 5."),
        {[](const Settings& s) { return s.tree.minLeaf.value_or(0); },
         [](Settings& s, int rows) { s.tree.minLeaf = rows > 0 ? std::optional(rows) : std::nullopt; }});
    addChoice(tr("Pruning"), "pruning", {automatic, tr("Validated"), tr("None")},
              tr("Validated cuts the tree back to the size that does best in 5-fold cross-validation. Automatic does "
                 "so from 50 rows."),
              {[](const Settings& s) { return !s.tree.prune   ? 0
                                              : *s.tree.prune ? 1
                                                              : 2; },
               [](Settings& s, int index) { s.tree.prune = index > 0 ? std::optional(index == 1) : std::nullopt; }});
    addNumber(tr("Most leaves"), "maxLeaves", 1, {}, tr("The largest tree that pruning may choose."),
              {[](const Settings& s) { return s.tree.maxLeaves; },
               [](Settings& s, int leaves) { s.tree.maxLeaves = leaves; }});
    addNumber(
        tr("Forest trees"), "forestTrees", 1, {}, tr("More trees give steadier scores, and take longer."),
        {[](const Settings& s) { return s.forest.trees; }, [](Settings& s, int trees) { s.forest.trees = trees; }});
    addNumber(
        tr("Forest leaf"), "forestLeaf", 1, {},
        tr("The fewest rows in a leaf of the forest. Larger leaves need less memory."),
        {[](const Settings& s) { return s.forest.minLeaf; }, [](Settings& s, int rows) { s.forest.minLeaf = rows; }});
}

void AdvancedSettings::addChoice(const QString& name, const char* id, const QStringList& items, const QString& tip,
                                 const Binding& binding) {
    QComboBox* combo = makeCombo(name, id, items);
    addRow(name, combo, tip);
    connect(combo, &QComboBox::activated, this, [this, binding](int index) { store(binding, index); });
    connect(&document_, &Document::settingsChanged, combo,
            [this, combo, binding] { combo->setCurrentIndex(binding.get(document_.settings())); });
}

void AdvancedSettings::addNumber(const QString& name, const char* id, int least, const QString& leastText,
                                 const QString& tip, const Binding& binding) {
    QSpinBox* spin = makeSpin(name, id, least, 9'999'999, leastText);
    addRow(name, spin, tip);
    connect(spin, &QSpinBox::valueChanged, this, [this, binding](int value) { store(binding, value); });
    connect(&document_, &Document::settingsChanged, spin, [this, spin, binding] {
        const QSignalBlocker quiet(spin);
        const int value = binding.get(document_.settings());
        spin->setMaximum(std::max(spin->maximum(), value));
        spin->setValue(value);
    });
}

void AdvancedSettings::addRow(const QString& name, QWidget* field, const QString& tip) {
    QLabel* label = makeCaption(name, TextStyle::Body);
    label->setToolTip(plainTip(tip));
    field->setToolTip(plainTip(tip));
    form_->addRow(label, field);
}

void AdvancedSettings::store(const Binding& binding, int value) {
    Settings settings = document_.settings();
    binding.set(settings, value);
    document_.setSettings(settings);
}

} // namespace coppice
