#include "ui/widgets/decision_words.h"

#include "core/analysis/assessment/segments.h"
#include "core/base/text.h"

#include <algorithm>

namespace coppice {

QList<QStringList> decisionPatterns() {
    const QString decline = tr("Decline");
    const QString refer = tr("Refer");
    const QString approve = tr("Approve");
    return {{decline, refer, approve}, {approve, refer, decline}, {tr("Contact"), tr("Skip")}};
}

QStringList decisionsToOffer(const Tree& tree, int positive) {
    const QStringList used = rankedDecisions(tree, positive);
    const QStringList usual = decisionPatterns().front();
    return std::ranges::all_of(used, [&](const QString& each) { return usual.contains(each); }) ? usual : used;
}

} // namespace coppice
