#include "ui/profile/profile_panel.h"

#include "core/analysis/assessment/segments.h"
#include "core/analysis/profile/profile_words.h"
#include "core/formats/grids/profile_grids.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>

#include <numeric>

namespace coppice {
namespace {

using SegmentKind = SegmentChoice::Kind;

std::vector<SegmentChoice> segmentsToOffer(const Document& document, const Focus& focus) {
    std::vector<SegmentChoice> all;
    if (const TreePtr tree = document.tree()) {
        all.push_back({.node = tree->number(focus.node())});
        for (const QString& decision : rankedDecisions(*tree, document.analysis()->experiment->positive))
            all.push_back({.kind = SegmentKind::Decision, .decision = decision});
    }
    if (focus.ranking())
        all.push_back({.kind = SegmentKind::AboveCutoff, .cutoff = focus.cutoff()});
    return all;
}

} // namespace

ProfilePanel::ProfilePanel(Document& document, Focus& focus)
    : document_(document), focus_(focus), segments_(makeCombo(tr("Segment to profile"), "profiledSegment")),
      size_(makeLabel({}, TextStyle::Muted, "profileSize")), name_(makeLabel({}, TextStyle::Body, "suggestedName")),
      remarks_(makeLabel({}, TextStyle::Muted, "profileRemarks")),
      useName_(makeFlatButton(tr("Use"), "useSuggestedName", tr("Give the node this name"))),
      copy_(makeButton(tr("Copy"), "copyProfile", tr("Copy the whole profile, to paste into a spreadsheet"))),
      export_(makeButton(tr("Export…"), "exportProfile", tr("Save the profile as a picture or a table"))),
      exportAll_(
          makeButton(tr("All segments…"), "exportProfiles", tr("Save the profiles of all leaves as one table"))) {
    size_->setToolTip(plainTip(tr("A profile counts the training rows and the holdout together.")));
    remarks_->setToolTip(plainTip(tr("An index of 100 is the same as all rows, and 200 is twice as much. A difference "
                                     "may be chance if its p-value is 0.05 or more.")));
    QHBoxLayout* naming = makeRow({name_, useName_}, 2);
    naming->setStretch(0, 1);
    QVBoxLayout* layout = makeColumn(this, 0, 4, {segments_, size_, list_, remarks_, buildButtons()});
    layout->insertLayout(2, naming);
    layout->setStretchFactor(list_, 1);
    layout->setContentsMargins(14, 8, 14, 8);

    connect(&document, &Document::analysisChanged, this, &ProfilePanel::refresh);
    connect(&focus, &Focus::styleChanged, this, &ProfilePanel::refresh);
    connect(&focus, &Focus::nodeChanged, this, [this] { turnTo(SegmentKind::Node); });
    connect(&focus, &Focus::cutoffChanged, this,
            [this] { turnTo(focus_.chosenCutoff() ? SegmentKind::AboveCutoff : wanted_.kind); });
    connect(&focus, &Focus::profileRequested, this, [this](const SegmentChoice& choice) {
        wanted_ = choice;
        refresh();
    });
    connect(segments_, &QComboBox::activated, this, [this](int index) {
        wanted_ = offered_[index];
        refresh();
    });
    connect(useName_, &QPushButton::clicked, this,
            [this] { document_.labelNodes(tr("Name node"), {{.id = focus_.node(), .name = suggestion_}}); });
}

QWidget* ProfilePanel::buildButtons() {
    for (QPushButton* button : {copy_, export_, exportAll_})
        button->setProperty("narrow", true);
    connect(copy_, &QPushButton::clicked, this, &ProfilePanel::copy);
    connect(export_, &QPushButton::clicked, this, [this] { Q_EMIT focus_.exportRequested("profile"); });
    connect(exportAll_, &QPushButton::clicked, this, [this] { Q_EMIT focus_.exportRequested("profiles"); });
    auto* box = new QWidget;
    makeColumn(box, 0, 0)->addLayout(makeRow({copy_, export_, exportAll_}, 4));
    return box;
}

void ProfilePanel::turnTo(SegmentKind kind) {
    wanted_.kind = kind;
    refresh();
}

void ProfilePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ProfilePanel::hideEvent(QHideEvent* /*event*/) {
    jobs_.cancel();
    focus_.setProfiled({});
}

void ProfilePanel::refresh() {
    jobs_.cancel();
    if (!isVisible())
        return;
    const AnalysisPtr analysis = document_.analysis();
    offered_ = analysis ? segmentsToOffer(document_, focus_) : std::vector<SegmentChoice>();
    segments_->clear();
    for (const SegmentChoice& each : offered_) {
        segments_->addItem(segmentTitle(each, document_.tree().get()));
        if (each.kind == wanted_.kind && (each.kind != SegmentKind::Decision || each.decision == wanted_.decision))
            segments_->setCurrentIndex(segments_->count() - 1);
    }
    exportAll_->setEnabled(document_.tree() != nullptr);
    // The last profile stays in view, to spare a flicker, but nothing can be done with it.
    profile_.reset();
    for (QPushButton* button : {useName_, copy_, export_})
        button->setEnabled(false);
    if (offered_.empty()) {
        focus_.setProfiled({});
        present(nullptr);
        size_->setText(tr("This model has no segments to profile."));
        return;
    }
    const SegmentChoice choice = offered_[segments_->currentIndex()];
    focus_.setProfiled(choice);
    jobs_.replace([=](Progress& progress) { return profileOf(*analysis, analysis->current(), choice, progress); },
                  [this](const ProfilePtr& profile) { present(profile); },
                  [this](const Error& error) {
                      present(nullptr);
                      size_->setText(error.message());
                  });
}

void ProfilePanel::present(const ProfilePtr& profile) {
    const Style& style = focus_.style();
    profile_ = profile;
    list_->showProfile(profile, style);
    suggestion_ = profile ? suggestedName(*profile, style) : QString();
    const bool isNode = profile && profile->segments.front().choice.kind == SegmentKind::Node;
    const bool isRoot = isNode && focus_.node() == 0;
    setTextOrHide(name_, isRoot                  ? tr("Select a node to see who is in it.")
                         : suggestion_.isEmpty() ? QString()
                                                 : tr("Suggested name: %1").arg(suggestion_));
    useName_->setVisible(isNode && !suggestion_.isEmpty());
    useName_->setEnabled(isNode && profile->tree->nodes[focus_.node()].name != suggestion_);
    copy_->setEnabled(profile != nullptr);
    export_->setEnabled(profile != nullptr);
    remarks_->setVisible(profile != nullptr);
    if (!profile)
        return;
    size_->setText(segmentSizeText(*profile, style));
    QString remarks = tr("An index in brackets may be chance.");
    if (!profile->leftOut.isEmpty())
        remarks += '\n' + tr("Too many values to list: %1.").arg(readableName(listText(profile->leftOut, 3)));
    remarks_->setText(remarks);
}

void ProfilePanel::copy() {
    document_.output().start(
        [profile = profile_, style = focus_.style()](Progress& progress) {
            const Grid grid = profileGrid(profile, style);
            std::vector<int> rows(grid.rowCount);
            std::iota(rows.begin(), rows.end(), 0);
            return clipboardText(grid, rows, progress);
        },
        [&document = document_](const QString& text) {
            QApplication::clipboard()->setText(text);
            Q_EMIT document.announced(tr("Copied the profile."));
        });
}

} // namespace coppice
