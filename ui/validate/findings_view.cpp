#include "ui/validate/findings_view.h"

#include "core/validation/finder.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/light_mark.h"
#include "ui/drawing/validation/reviewed.h"
#include "ui/widgets/controls.h"

#include <QShortcut>
#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr qsizetype mostNotes = 4;
constexpr int lightRole = Qt::UserRole;
constexpr int linkRole = Qt::UserRole + 1;
constexpr int ruleRole = Qt::UserRole + 2;

/// A light with its word, the sentence, and where it leads.
class FindingDelegate : public QStyledItemDelegate {
public:
    explicit FindingDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect room = sentenceBox({0, 0, list_->viewport()->width(), 10'000});
        return {1, heightOf(index.data().toString(), option, room) +
                       heightOf(index.data(ruleRole).toString(), option, room) + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const Light light = lights().parse(index.data(lightRole).toString());
        const bool isCurrent =
            option.state.testFlag(QStyle::State_HasFocus) && option.state.testFlag(QStyle::State_Selected);
        const bool isLit = isCurrent || option.state.testFlag(QStyle::State_MouseOver);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (isLit)
            fillRounded(*painter, option.rect, 6,
                        withAlpha(isCurrent ? theme.accent : theme.text, isCurrent ? 0.12 : 0.05));
        else if (index.row() > 0)
            painter->fillRect(QRect(option.rect.left() + 8, option.rect.top(), option.rect.width() - 16, 1),
                              theme.grid);
        const QRect line(option.rect.left() + 33, option.rect.top() + padding, option.rect.width() - 43,
                         option.fontMetrics.height());
        paintLight(*painter, {option.rect.left() + 17.0, line.center().y() + 1.0}, light, theme, 15);
        painter->setFont(option.font);
        painter->setPen(light == Light::Unjudged ? theme.muted : theme.text);
        const QRect box = sentenceBox(option.rect);
        painter->drawText(box, Qt::TextWordWrap, index.data().toString());
        painter->setPen(theme.muted);
        painter->drawText(box.adjusted(0, heightOf(index.data().toString(), option, box), 0, 0), Qt::TextWordWrap,
                          index.data(ruleRole).toString());
        painter->setPen(isLit || isAlert(light) ? theme.accent : theme.muted);
        painter->drawText(line, Qt::AlignRight, index.data(linkRole).toString());
        QFont word = option.font;
        word.setWeight(isAlert(light) ? QFont::DemiBold : QFont::Normal);
        painter->setFont(word);
        painter->setPen(isAlert(light) ? theme.text : theme.muted);
        painter->drawText(line, Qt::AlignLeft, lights().title(light));
        painter->restore();
    }

private:
    static constexpr int padding = 10;

    static int heightOf(const QString& text, const QStyleOptionViewItem& option, const QRect& room) {
        return text.isEmpty() ? 0 : option.fontMetrics.boundingRect(room, Qt::TextWordWrap, text).height();
    }
    static QRect sentenceBox(const QRect& item) { return item.adjusted(98, padding, -126, 0); }

    const QListWidget* list_;
};

QString linkOf(const Finding& finding) {
    static const Keys<Topic> links = {{Topic::Ranking, "", QT_TR_NOOP("CAP ›")},
                                      {Topic::Calibration, "", QT_TR_NOOP("Calibration ›")},
                                      {Topic::Groups, "", QT_TR_NOOP("Groups ›")},
                                      {Topic::ScoreShift, "", QT_TR_NOOP("Stability ›")},
                                      {Topic::FeatureShift, "", QT_TR_NOOP("Stability ›")},
                                      {Topic::LeafShift, "", QT_TR_NOOP("Stability ›")},
                                      {Topic::History, "", QT_TR_NOOP("History ›")},
                                      {Topic::Folds, "", QT_TR_NOOP("Folds ›")},
                                      {Topic::Review, "", QT_TR_NOOP("Review ›")}};
    return finding.offersFolds ? tr("Cross-validate ›") : links.title(finding.topic);
}

QString headlineOf(const std::vector<Finding>& findings) {
    if (const auto alerts = std::ranges::count_if(findings, isAlert, &Finding::light); alerts > 0)
        return plural("%n findings need attention", "%n finding needs attention", alerts);
    if (std::ranges::count(findings, Light::Green, &Finding::light) == 0)
        return tr("There is too little to judge");
    return tr("No finding needs attention");
}

QString scopeOf(const Validation& validation, const Style& style) {
    const QString model = modelTitle(validation.result(), style);
    const QString first = placeOf(validation, validation.reviews.front());
    const auto added = std::ssize(validation.reviews) - 1;
    if (added == 0)
        return tr("%1, on %2. Add newer tables, with or without outcomes, to see whether it still holds.")
            .arg(model, first);
    return plural("%1, on %2 and %n new tables.", "%1, on %2 and %n new table.", added).arg(model, first);
}

} // namespace

FindingsView::FindingsView()
    : headline_(makeLabel({}, TextStyle::Title, "findingsHeadline")),
      scope_(makeLabel({}, TextStyle::Muted, "findingsScope")),
      notes_(makeLabel({}, TextStyle::Muted, "findingsNotes")), list_(new QListWidget) {
    list_->setObjectName("findings");
    list_->setAccessibleName(tr("Findings"));
    list_->setItemDelegate(new FindingDelegate(list_));
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true); // so that rows are measured again when the width changes
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->viewport()->setAttribute(Qt::WA_Hover);
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    for (QLabel* label : {headline_, scope_, notes_})
        label->setIndent(9);
    QVBoxLayout* layout = makeColumn(this, 0, 4, {headline_, scope_, list_, notes_});
    layout->insertSpacing(2, 4);
    layout->insertSpacing(0, 6);
    setFocusProxy(list_);

    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { follow(index.row()); });
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space})
        new QShortcut(key, list_, this, [this] { follow(list_->currentRow()); }, Qt::WidgetShortcut);
}

void FindingsView::present(const Validation& validation, const Limits& limits, const Style& words) {
    std::vector<Finding> findings = validationFindings(validation, limits, words);
    samples_.clear();
    for (const Review& review : validation.reviews)
        samples_ << review.key;
    headline_->setText(headlineOf(findings));
    scope_->setText(scopeOf(validation, words));
    QStringList notes = validation.notes.mid(0, mostNotes);
    if (const qsizetype more = validation.notes.size() - mostNotes; more > 0)
        notes << plural("Point here for %n more notes.", "Point here for %n more note.", more);
    setTextOrHide(notes_, notes.join('\n'));
    notes_->setToolTip(plainTip(validation.notes.mid(mostNotes).join('\n')));
    const bool same = std::ranges::equal(findings, findings_, [](const Finding& one, const Finding& other) {
        return one.light == other.light && one.text == other.text && one.rule == other.rule;
    });
    findings_ = std::move(findings);
    if (same) // the analyst comes back to where they left the list
        return;
    list_->clear();
    for (const Finding& finding : findings_) {
        auto* item = new QListWidgetItem(finding.text, list_);
        item->setData(lightRole, lights().key(finding.light));
        item->setData(linkRole, linkOf(finding));
        item->setData(ruleRole, finding.rule.isEmpty() ? QString() : tr("Rule: %1.").arg(finding.rule));
        item->setData(Qt::AccessibleDescriptionRole, finding.rule);
        item->setData(Qt::AccessibleTextRole, tr("%1: %2").arg(lights().title(finding.light), finding.text));
    }
}

void FindingsView::follow(int row) {
    if (row >= 0)
        Q_EMIT followed(Finding(findings_.at(row)), samples_.value(findings_[row].review));
}

} // namespace coppice
