#pragma once

#include "core/analysis/scorecard/card_edits.h"
#include "core/formats/scorecard/card_words.h"
#include "core/workflow/scorecard_work.h"
#include "ui/document/focus.h"

namespace coppice {

/// What the scorecard's panels share: the current model's card, what was left off it, and the selected feature.
class CardFocus : public QObject {
    Q_OBJECT
public:
    /// Create it before those panels, so that it is up to date when they hear of a change.
    CardFocus(Document& document, Focus& focus, QObject* parent);

    Document& document() const { return document_; }
    Focus& focus() const { return focus_; }
    /// Nothing unless the current model is a scorecard.
    const std::optional<CardWords>& words() const { return words_; }
    /// While they are being found, those of the card before the last edit.
    const std::vector<LeftOut>& leftOut() const { return leftOut_; }
    /// Null if the feature is on the card.
    const LeftOut* leftOut(int feature) const;
    /// On the card or off it; null if its bins are not known yet.
    const Characteristic* characteristic(int feature) const;
    const Characteristic* selected() const { return characteristic(selected_); }
    /// Null until it is made.
    const PointsSpread* spread() const { return spread_.get(); }

    void select(int feature);
    /// These two start the work in the background, unless it is done. Their signals follow.
    void needLeftOut();
    void needSpread();

    /// Each is one step for Undo.
    void edit(const QString& name, const CardEdit& change) const;
    void editCharacteristic(const QString& name, int feature,
                            const std::function<void(CharacteristicEditor&, const Experiment&)>& change) const;

Q_SIGNALS:
    /// Also when an edit was refused, so that controls show the card as it still is.
    void cardChanged();
    void leftOutChanged();
    void selectionChanged();
    void spreadChanged();

private:
    void followDocument();
    /// Moves what an edit has taken off the card among those left out, until they are found again.
    void carryLeftOut(const Scorecard& before);

    Document& document_;
    Focus& focus_;
    std::optional<CardWords> words_;
    std::vector<LeftOut> leftOut_;
    std::shared_ptr<const PointsSpread> spread_;
    int selected_ = -1;
    bool hasAskedLeftOut_ = false;
    bool hasAskedSpread_ = false;
    Jobs leaving_, spreading_;
};

} // namespace coppice
