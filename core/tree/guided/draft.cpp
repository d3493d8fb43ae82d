#include "core/tree/guided/draft.h"

namespace coppice::guided {
namespace {

/// Calls `visit` for each split whose children are leaves.
template <class Visit>
void forEachTwig(Draft& draft, const std::function<bool(const Draft&)>& endsHere, Visit visit) {
    if (endsHere(draft))
        return;
    if (endsHere(draft.children[0]) && endsHere(draft.children[1])) {
        visit(draft);
        return;
    }
    for (Draft& child : draft.children)
        forEachTwig(child, endsHere, visit);
}

Draft& weakestTwig(Draft& root, const std::function<bool(const Draft&)>& endsHere) {
    Draft* weakest = &root;
    double least = HUGE_VAL;
    forEachTwig(root, endsHere, [&](Draft& twig) {
        const double gain = twig.children[0].worth + twig.children[1].worth - twig.price - twig.worth;
        if (gain <= least) {
            least = gain;
            weakest = &twig;
        }
    });
    return *weakest;
}

void clearTurns(Draft& draft) {
    draft.turn = 0;
    for (Draft& child : draft.children)
        clearTurns(child);
}

} // namespace

void Draft::pruneTo(int most) {
    for (int count = leaves(); count > most; --count)
        weakestTwig(*this, &Draft::isLeaf).children.clear();
}

void Draft::pruneBelow(double least) {
    for (Draft& child : children)
        child.pruneBelow(least);
    if (totalWorth() - worth <= least * (leaves() - 1))
        children.clear();
}

void Draft::setTurns() {
    clearTurns(*this);
    for (int count = leaves(); count > 1; --count)
        weakestTwig(*this, [](const Draft& draft) { return draft.isLeaf() || draft.turn > 0; }).turn = count;
}

} // namespace coppice::guided
