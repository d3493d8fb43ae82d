#include "ui/review/review_panel.h"

#include "core/analysis/study/study_corrections.h"
#include "core/analysis/wording/narrative.h"
#include "core/corrections/kinds.h"
#include "core/corrections/values/date_numbers.h"
#include "core/workflow/reviewing.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QScrollBar>

namespace coppice {
namespace {

/// Of each part of the list. The report has all.
constexpr int mostEntries = 100;

QPushButton* makeLink(const QString& text, const char* id) {
    QPushButton* link = makeFlatButton(withLiteralAmpersands(text), id);
    link->setProperty("link", true);
    link->setCursor(Qt::PointingHandCursor);
    return link;
}

/// Until there are results for these settings, the advice on the target stands in for their notes.
Notes notesIn(const Document& document) {
    Notes notes =
        document.analysis() && !document.isStale() ? notesOf(*document.analysis()) : document.targetAdvice().notes;
    for (const QString& text : document.table()->notes)
        notes.push_back({text, {}, sourceOf(document.table())->notes.contains(text)});
    return notes;
}

} // namespace

ReviewPanel::ReviewPanel(Document& document, Focus& focus)
    : document_(document), focus_(focus), area_(makeScrollArea(new QWidget)) {
    setObjectName("review");
    setAccessibleName(tr("Review"));
    QPushButton* close = makeFlatButton(tr("Close"), "closeReview", tr("The link in the status bar opens it again"));
    QHBoxLayout* head = makeRow({makeCaption(tr("Review"), TextStyle::Title), nullptr, close});
    head->setContentsMargins(14, 10, 8, 2);
    makeColumn(this, 0, 0, {area_})->insertLayout(0, head);
    connect(close, &QPushButton::clicked, this, &ReviewPanel::closeRequested);
    connect(&document, &Document::opened, this, [this] { unfolded_.clear(); });
    connect(&document, &Document::analysisChanged, this, &ReviewPanel::refresh);
    for (const auto signal : {&Document::settingsChanged, &Document::targetAdviceChanged})
        connect(&document, signal, this, &ReviewPanel::refresh);
}

QString ReviewPanel::summary() const {
    QStringList parts;
    if (const std::size_t made = madeAmong(corrections_).size(); made > 0)
        parts << plural("%n corrections", "%n correction", made);
    if (const std::size_t open = questionsAmong(corrections_).size(); open > 0)
        parts << plural("%n questions", "%n question", open);
    const auto isKeptLeak = [](const Correction& each) {
        return !each.isOn && kindOf(each).effect == CorrectionKind::Effect::Leak;
    };
    if (const auto leaks = std::ranges::count_if(corrections_, isKeptLeak); leaks > 0)
        parts.prepend(plural("%n features give the outcome away", "%n feature gives the outcome away", leaks));
    if (!notes_.empty())
        parts << plural("%n notes", "%n note", notes_.size());
    return parts.isEmpty() ? tr("Review the data") : parts.join(QStringLiteral(" · "));
}

void ReviewPanel::refresh() {
    corrections_ = reviewOf(document_.settings(), document_.advisedTable(), document_.targetAdvice());
    notes_ = notesIn(document_);
    if (isVisible())
        rebuild();
    Q_EMIT changed();
}

void ReviewPanel::showEvent(QShowEvent* event) {
    rebuild();
    QWidget::showEvent(event);
}

void ReviewPanel::rebuild() {
    QStringList state = {document_.settings().holdout.by,
                         QString::number(static_cast<int>(document_.table()->isCorrected))};
    for (const Correction& correction : corrections_)
        state << correction.text << QString::number(static_cast<int>(correction.isOn));
    for (const Note& note : notes_)
        state << note.text;
    if (std::exchange(built_, state) == state)
        return;

    auto* content = new QWidget;
    QVBoxLayout* list = makeColumn(content, 14, 6);
    list->setContentsMargins(14, 4, 12, 14);
    const auto addPart = [&](const QString& heading, const auto& items, const auto& belongs, const auto& add) {
        int count = 0;
        for (const auto& item : items) {
            if (!belongs(item) || ++count > mostEntries)
                continue;
            if (count == 1)
                list->addWidget(makeLabel(heading, TextStyle::Section));
            std::invoke(add, this, list, item);
        }
        if (count > mostEntries)
            list->addWidget(
                makeLabel(plural("The report lists %n more.", "The report lists %n more.", count - mostEntries),
                          TextStyle::Muted));
    };
    if (!document_.table()->isCorrected)
        addEntry(list, TextStyle::Muted, tr("This table was taken as it is."),
                 {{tr("Look for corrections"), [this] { document_.lookForCorrections(); }}});
    const auto setsAside = [](const Correction& each) { return kindOf(each).setsAside(); };
    addPart(
        tr("Questions"), corrections_, [](const Correction& each) { return isQuestion(each) && each.isOn; },
        &ReviewPanel::addQuestion);
    addPart(tr("Columns set aside"), corrections_, setsAside, &ReviewPanel::addCorrection);
    addPart(
        tr("Corrected"), corrections_, [&](const Correction& each) { return !isQuestion(each) && !setsAside(each); },
        &ReviewPanel::addCorrection);
    addPart(
        tr("Answered"), corrections_, [](const Correction& each) { return isQuestion(each) && !each.isOn; },
        &ReviewPanel::addQuestion);
    addPart(tr("Notes"), notes_, [](const Note&) { return true; }, &ReviewPanel::addNote);
    if (list->isEmpty())
        list->addWidget(makeLabel(tr("Nothing needed correcting, and there is nothing to ask."), TextStyle::Muted));
    list->addStretch();

    // The list stays where the analyst was in it, and so does the keyboard.
    const QWidget* const focused = QApplication::focusWidget();
    const QString focusedName = focused && area_->isAncestorOf(focused) ? focused->accessibleDescription() : QString();
    const int scrolled = area_->verticalScrollBar()->value();
    QWidget* const old = area_->takeWidget();
    old->deleteLater();
    area_->setWidget(content);
    content->setAutoFillBackground(false);
    content->resize(area_->viewport()->width(), list->totalHeightForWidth(area_->viewport()->width()));
    area_->verticalScrollBar()->setValue(scrolled);
    for (QPushButton* link : content->findChildren<QPushButton*>("correction"))
        if (!focusedName.isEmpty() && link->accessibleDescription() == focusedName)
            link->setFocus();
}

QVBoxLayout* ReviewPanel::addEntry(QVBoxLayout* list, TextStyle style, const QString& text,
                                   const std::vector<Offer>& offers) {
    auto* entry = new QVBoxLayout;
    entry->setSpacing(2);
    entry->addWidget(makeLabel(text, style, "reviewText"));
    for (const Offer& offer : offers) {
        QPushButton* link = makeLink(offer.text, "remedy");
        link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // a long name must not widen the panel
        link->setToolTip(plainTip(offer.text));
        entry->addWidget(link);
        connect(link, &QPushButton::clicked, this, offer.act, Qt::QueuedConnection);
    }
    auto* card = new QFrame;
    card->setProperty("card", style == TextStyle::Body);
    card->setLayout(entry);
    entry->setContentsMargins(style == TextStyle::Body ? QMargins(9, 7, 7, 5) : QMargins());
    list->addWidget(card);
    return entry;
}

void ReviewPanel::addEvidence(QVBoxLayout* entry, const Correction& correction, QPushButton* beside) {
    QPushButton* why = makeLink(tr("Why?"), "evidence");
    QLabel* evidence = makeLabel(correction.evidence.join('\n'), TextStyle::Muted, "evidenceText");
    entry->addLayout(beside ? makeRow({why, beside, nullptr}, 14) : makeRow({why, nullptr}));
    entry->addWidget(evidence);
    evidence->setHidden(!unfolded_.contains(correction.key()));
    connect(why, &QPushButton::clicked, this, [this, evidence, correction] {
        evidence->setVisible(!unfolded_.remove(correction.key()));
        if (evidence->isHidden())
            return;
        unfolded_.insert(correction.key());
        const Table& table = *document_.table();
        if (const qsizetype column = table.names().indexOf(preparedName(table, correction.column)); column >= 0)
            focus_.selectColumn(static_cast<int>(column));
    });
}

void ReviewPanel::addQuestion(QVBoxLayout* list, const Correction& question) {
    const QString& column = question.column;
    if (!question.isOn) {
        const QString answer =
            question.kind == dateOriginKind ? tr("%1 holds no dates.") : tr("%1 is known before the outcome.");
        addEntry(list, TextStyle::Muted, answer.arg(quoted(column)),
                 {{tr("Ask again"), [=, this] { document_.switchCorrection(question, true); }}});
        return;
    }
    std::vector<Offer> answers;
    answers.reserve(question.values.size() + 1);
    for (int index = 0; index < question.values.size(); ++index)
        answers.push_back({QString(question.evidence[index]).replace(": ", ":\n"),
                           [this, column, origin = dateOrigins().parse(question.values[index])] {
                               document_.changeRecipe(tr("Make dates"), [=](const Table& table) {
                                   return withOrigin(recipeOf(table), column, origin);
                               });
                           }});
    answers.push_back({question.kind == dateOriginKind ? tr("These are not dates") : tr("Yes: keep it"),
                       [=, this] { document_.switchCorrection(question, false); }});
    if (question.kind == possibleLeakKind)
        answers.push_back({tr("No: leave it out"), [=, this] { untick(column); }});
    QVBoxLayout* entry = addEntry(list, TextStyle::Body, question.text, answers);
    if (question.kind == possibleLeakKind)
        addEvidence(entry, question, nullptr);
}

void ReviewPanel::addCorrection(QVBoxLayout* list, const Correction& correction) {
    const bool setsAside = kindOf(correction).setsAside();
    QPushButton* toggle = makeLink(setsAside ? (correction.isOn ? tr("Put it back") : tr("Set it aside"))
                                             : (correction.isOn ? tr("Take back") : tr("Correct again")),
                                   "correction");
    toggle->setAccessibleDescription(correction.key());
    connect(
        toggle, &QPushButton::clicked, this, [=, this] { document_.switchCorrection(correction, !correction.isOn); },
        Qt::QueuedConnection);
    std::vector<Offer> offers;
    const HoldoutSettings& holdout = document_.settings().holdout;
    if (correction.kind == ownDateKind && holdsDates(*document_.table()->column(correction.column)) &&
        holdout.by.isEmpty() && holdout.condition.isEmpty() && holdout.file.isEmpty())
        offers.push_back({tr("Test on the latest rows"), [this, column = correction.column] {
                              Settings settings = document_.settings();
                              settings.holdout.by = column;
                              document_.setSettings(settings);
                          }});
    QVBoxLayout* entry = addEntry(list, TextStyle::Body, correction.text, offers);
    if (!correction.isOn)
        entry->insertWidget(1, makeLabel(setsAside ? tr("The model uses it anyway.") : tr("Taken back."),
                                         TextStyle::Warning, "takenBack"));
    addEvidence(entry, correction, toggle);
}

void ReviewPanel::addNote(QVBoxLayout* list, const Note& note) {
    std::vector<Offer> offers;
    for (const ReadingRemedy& remedy : document_.table()->remedies)
        if (remedy.note == note.text)
            offers.push_back({remedy.title, [this, change = remedy.change] { Q_EMIT readingRequested(change); }});
    if (offers.empty() && note.concernsImport)
        offers.push_back({tr("Import options…"), [this] { Q_EMIT importOptionsRequested(); }});
    if (document_.features().contains(note.feature))
        offers.push_back({tr("Untick it"), [this, feature = note.feature] { untick(feature); }});
    addEntry(list, TextStyle::Muted, note.text, offers);
}

void ReviewPanel::untick(const QString& feature) {
    QStringList features = document_.features();
    features.removeAll(feature);
    document_.setFeatures(features);
}

} // namespace coppice
