#include "ui/tree/look_button.h"

#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QMenu>

namespace coppice {
namespace {

bool appliesTo(const Analysis& analysis, LeafColumn column) {
    const Tree& tree = *analysis.tree();
    switch (column) {
    case LeafColumn::Prediction:
    case LeafColumn::Classes:
        return tree.classCount > 0;
    case LeafColumn::HoldoutRate:
        return analysis.experiment->holdout != nullptr;
    case LeafColumn::Test:
        return tree.isChaid();
    case LeafColumn::Amount:
        return !analysis.experiment->settings.amount.isEmpty();
    case LeafColumn::Name:
        return !std::ranges::all_of(tree.nodes, &QString::isEmpty, &Node::name);
    case LeafColumn::Decision:
        return !tree.decisions().isEmpty();
    default:
        return true;
    }
}

void listLooks(QMenu& menu, QActionGroup& layouts, const Analysis& analysis, Focus& focus) {
    menu.clear();
    for (const auto& entry : treeLayouts()) {
        const TreeLayout layout = entry.value;
        QAction* action =
            menu.addAction(treeLayouts().title(layout), &focus, [&focus, layout] { focus.setTreeLayout(layout); });
        layouts.addAction(action)->setCheckable(true);
        action->setChecked(layout == focus.treeLayout());
    }
    menu.addSeparator();
    for (const auto& entry : leafColumns()) {
        const LeafColumn column = entry.value;
        if (!appliesTo(analysis, column))
            continue;
        const QString figure = analysis.tree()->classCount == 0 ? tr("Mean") : tr("Rate");
        QAction* action =
            menu.addAction(column == LeafColumn::Rate ? figure : leafColumns().title(column), &focus, [&focus, column] {
                Style style = focus.style();
                style.toggle(column);
                focus.setStyle(style);
            });
        action->setCheckable(true);
        action->setChecked(focus.style().shows(column));
    }
}

} // namespace

QPushButton* makeLookButton(const Document& document, Focus& focus) {
    QPushButton* button = makeFlatButton(tr("Show"), "treeLook", tr("Choose the layout, and what each card shows"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, layouts = new QActionGroup(menu), &document, &focus] {
        if (document.tree())
            listLooks(*menu, *layouts, *document.analysis(), focus);
    });
    return button;
}

} // namespace coppice
