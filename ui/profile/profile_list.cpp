#include "ui/profile/profile_list.h"

#include "core/analysis/profile/profile_words.h"
#include "core/tree/chaid/test_text.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QStyledItemDelegate>

namespace coppice {
namespace {

QString profileSentence(const ProfileRow& row, const Style& style) {
    const ProfileLine& line = *row.line;
    const ProfileLine::Figure& figure = line.figures.front();
    QString figures =
        tr("%1: %2 here, and %3 in all %4.")
            .arg(row.text, profileFigureText(line, figure.value), profileFigureText(line, line.overall), style.rows());
    if (std::isnan(figure.pValue))
        return figures;
    return figures + '\n' +
           (figure.isBeyondChance() ? tr("That is more than chance (p-value %1).")
                                    : tr("That may be chance (p-value %1)."))
               .arg(pValueText(figure.pValue));
}

} // namespace

class ProfileList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(ProfileList* list) : QStyledItemDelegate(list), list_(*list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {1, index.row() == 0 ? 22 : qRound(list_.rows_[index.row() - 1].height())};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme theme = currentTheme().styled(list_.style_);
        const QRectF box = QRectF(option.rect).adjusted(4, 0, -4, 0);
        painter->save();
        if (option.state.testFlag(QStyle::State_HasFocus))
            fillRounded(*painter, option.rect, 3, withAlpha(theme.accent, 0.1));
        if (index.row() == 0)
            paintProfileKey(*painter, box, theme);
        else
            paintProfileRow(*painter, box, list_.rows_[index.row() - 1], theme);
        painter->restore();
    }

private:
    const ProfileList& list_;
};

ProfileList::ProfileList() {
    setObjectName("profile");
    setAccessibleName(tr("Profile, the largest differences first"));
    setItemDelegate(new Delegate(this));
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
}

void ProfileList::showProfile(const ProfilePtr& profile, const Style& style) {
    constexpr int mostLines = 6;
    clear();
    profile_ = profile;
    style_ = style;
    rows_ = profile ? profileRows(*profile, mostLines, style) : std::vector<ProfileRow>();
    if (profile)
        addItem(tr("This segment, all rows, and the index"));
    for (const ProfileRow& row : rows_) {
        auto* item = new QListWidgetItem(row.isHeading ? row.text : profileSentence(row, style));
        item->setToolTip(plainTip(item->text()));
        addItem(item);
    }
}

} // namespace coppice
