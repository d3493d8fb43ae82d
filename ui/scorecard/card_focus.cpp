#include "ui/scorecard/card_focus.h"

namespace coppice {

CardFocus::CardFocus(Document& document, Focus& focus, QObject* parent)
    : QObject(parent), document_(document), focus_(focus) {
    connect(&document, &Document::analysisChanged, this, &CardFocus::followDocument);
    connect(&focus, &Focus::styleChanged, this, &CardFocus::followDocument);
    connect(&document, &Document::failed, this, &CardFocus::cardChanged);
    for (const Jobs* jobs : {&leaving_, &spreading_})
        connect(jobs, &Jobs::failed, &document, &Document::failed);
}

const LeftOut* CardFocus::leftOut(int feature) const {
    const auto found =
        std::ranges::find(leftOut_, feature, [](const LeftOut& each) { return each.characteristic.feature; });
    return found == leftOut_.end() ? nullptr : &*found;
}

const Characteristic* CardFocus::characteristic(int feature) const {
    if (const LeftOut* off = leftOut(feature))
        return &off->characteristic;
    return words_ ? words_->card().find(feature) : nullptr;
}

void CardFocus::select(int feature) {
    if (std::exchange(selected_, feature) != feature)
        Q_EMIT selectionChanged();
}

void CardFocus::followDocument() {
    const AnalysisPtr& analysis = document_.analysis();
    const std::optional<CardWords> before = std::exchange(words_, std::nullopt);
    if (analysis && scorecardOf(analysis->current()))
        words_.emplace(analysis->current(), focus_.style());
    leaving_.cancel();
    spreading_.cancel();
    hasAskedLeftOut_ = hasAskedSpread_ = false;
    spread_.reset();
    const bool isAlike = before && words_ && before->card().features() == words_->card().features() &&
                         before->experiment().training == words_->experiment().training &&
                         before->card().parts().badClass == words_->card().parts().badClass;
    if (isAlike) {
        carryLeftOut(before->card());
    } else {
        leftOut_.clear();
        selected_ = -1;
    }
    if (words_ && !selected() && !words_->card().parts().characteristics.empty())
        selected_ = words_->card().parts().characteristics.front().feature;
    Q_EMIT cardChanged();
}

void CardFocus::carryLeftOut(const Scorecard& before) {
    const Scorecard& card = words_->card();
    std::erase_if(leftOut_, [&](const LeftOut& each) { return card.find(each.characteristic.feature) != nullptr; });
    for (const Characteristic& each : before.parts().characteristics)
        if (!card.find(each.feature))
            leftOut_.emplace_back(LeftOut{each, Omission::Reason::WouldAdd}).characteristic.points.clear();
}

void CardFocus::needLeftOut() {
    if (!words_ || std::exchange(hasAskedLeftOut_, true))
        return;
    leaving_.replace(
        [words = *words_, earlier = leftOut_](Progress& progress) {
            return leftOutOf(words.card(), scorecardInputsOf(words.experiment()), progress, earlier);
        },
        [this](std::vector<LeftOut> found) {
            leftOut_ = std::move(found);
            if (!selected() && !leftOut_.empty())
                selected_ = leftOut_.front().characteristic.feature;
            Q_EMIT leftOutChanged();
        });
}

void CardFocus::needSpread() {
    if (!words_ || std::exchange(hasAskedSpread_, true))
        return;
    spreading_.replace(
        [words = *words_](Progress& progress) {
            return std::make_shared<const PointsSpread>(words.experiment(), words.card(), progress);
        },
        [this](std::shared_ptr<const PointsSpread> made) {
            spread_ = std::move(made);
            Q_EMIT spreadChanged();
        });
}

void CardFocus::edit(const QString& name, const CardEdit& change) const {
    document_.changeModels(name, [change](Project project, const QString& model, Progress& progress) {
        return withCardEdit(std::move(project), model, change, progress);
    });
}

void CardFocus::editCharacteristic(const QString& name, int feature,
                                   const std::function<void(CharacteristicEditor&, const Experiment&)>& change) const {
    if (!characteristic(feature))
        return;
    // The edit means the bins that were in view, whatever other edits are still waiting.
    edit(name, [change, shown = *characteristic(feature), features = words_->card().features()](
                   Settings& settings, const Scorecard& card, const Experiment& experiment) {
        if (card.features() != features)
            throw Error(tr("The scorecard's features have changed meanwhile. Make the edit again."));
        CharacteristicEditor editor(settings, card, shown);
        change(editor, experiment);
    });
}

} // namespace coppice
