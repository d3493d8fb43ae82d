#pragma once

#include "ui/document/document.h"
#include "ui/document/focus.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace coppice {

/// One list of what Coppice asks, what it corrected, and what else it noted.
class ReviewPanel : public QWidget {
    Q_OBJECT

public:
    ReviewPanel(Document& document, Focus& focus);

    /// "6 corrections · 1 question"
    QString summary() const;

Q_SIGNALS:
    void changed();
    void closeRequested();
    /// The file should be read again with this change to its options.
    void readingRequested(const coppice::ImportOptions& change);
    void importOptionsRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Offer {
        QString text;
        std::function<void()> act;
    };

    void refresh();
    void rebuild();
    void addQuestion(QVBoxLayout* list, const Correction& question);
    void addCorrection(QVBoxLayout* list, const Correction& correction);
    void addNote(QVBoxLayout* list, const Note& note);
    /// Body text stands on a card, and muted text alone. The offers come under it.
    QVBoxLayout* addEntry(QVBoxLayout* list, TextStyle style, const QString& text, const std::vector<Offer>& offers);
    void addEvidence(QVBoxLayout* entry, const Correction& correction, QPushButton* beside);
    void untick(const QString& feature);

    Document& document_;
    Focus& focus_;
    QScrollArea* area_;
    Corrections corrections_;
    Notes notes_;
    /// The keys of the corrections whose evidence is shown.
    QSet<QString> unfolded_;
    /// What the list was built from.
    QStringList built_;
};

} // namespace coppice
