#include "ui/drawing/profile/profile_bars.h"

#include "core/analysis/profile/profile_words.h"
#include "core/tree/chaid/test_text.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {
namespace {

constexpr double profileKeyHeight = 24;

/// The parts of a row, from left to right. The last is empty in a narrow one.
struct ProfileCellBoxes {
    explicit ProfileCellBoxes(const QRectF& box) {
        const double pWidth = box.width() >= 420 ? 60 : 0;
        p = box.adjusted(box.width() - pWidth, 0, 0, 0);
        index = QRectF(p.left() - 42, box.top(), 42, box.height());
        label = QRectF(box.left() + 8, box.top(), 0.4 * (index.left() - box.left()) - 8, box.height());
        bars = QRectF(QPointF(label.right() + 6, box.top()), index.bottomLeft());
    }

    QRectF label, bars, index, p;
};

/// The segment's bar, and that of all rows.
std::array<QColor, 2> profileColours(const Theme& theme) {
    return {theme.style.isGrey() ? theme.text : theme.series(0), mixed(theme.background, theme.muted, 0.4)};
}

std::vector<const ProfileLine*> linesToDraw(const std::vector<ProfileLine>& lines, int most) {
    std::vector<const ProfileLine*> chosen;
    chosen.reserve(lines.size());
    for (const ProfileLine& line : lines)
        chosen.push_back(&line);
    // Of two categories, each is the other's mirror.
    if (lines.size() == 2 && !lines.front().isMean())
        return {std::ranges::max(chosen, {}, [](const ProfileLine* line) { return line->figures.front().effect; })};
    if (lines.front().isMean()) {
        chosen.resize(lines.back().prominence() > 0 ? lines.size() : 1);
        return chosen;
    }
    if (std::ssize(lines) <= most + 2) // shares that add up are worth a line or two more
        return chosen;
    std::ranges::stable_sort(chosen, std::greater(), &ProfileLine::prominence);
    const auto beyondChance =
        std::ranges::count_if(lines, [](const ProfileLine& line) { return line.prominence() > 0; });
    chosen.resize(std::min(lines.size(), static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(beyondChance, 2, most))));
    const auto largest =
        std::ranges::max_element(lines, {}, [](const ProfileLine& line) { return line.figures.front().value; });
    if (std::ranges::count(chosen, &*largest) == 0)
        chosen.push_back(&*largest);
    std::ranges::sort(chosen);
    return chosen;
}

/// The rows that fit into so many stacks of this height. No column is divided between two.
std::vector<std::vector<ProfileRow>> stacked(const std::vector<ProfileRow>& rows, int count, double height) {
    std::vector<std::vector<ProfileRow>> stacks(1);
    double used = profileKeyHeight;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::find_if(first + 1, rows.end(), [](const ProfileRow& row) { return row.isHeading; });
        double needed = 0;
        for (auto row = first; row != end; ++row)
            needed += row->height();
        if (used + needed > height && !stacks.back().empty()) {
            if (std::ssize(stacks) == count)
                break;
            stacks.emplace_back();
            used = profileKeyHeight;
        }
        stacks.back().insert(stacks.back().end(), first, end);
        used += needed;
        first = end;
    }
    return stacks;
}

Picture profileIn(const ProfilePtr& profile, const Theme& theme, QSizeF room) {
    constexpr int mostLines = 4;
    constexpr double gap = 36;
    const auto stacks =
        stacked(profileRows(*profile, mostLines, theme.style), room.width() >= 900 ? 2 : 1, room.height());
    double height = 0;
    for (const std::vector<ProfileRow>& stack : stacks) {
        double own = profileKeyHeight;
        for (const ProfileRow& row : stack)
            own += row.height();
        height = std::max(height, own);
    }
    // The rows point into the profile, so it is held too.
    const auto paint = [profile, stacks, theme](QPainter& painter, const QRectF& box) {
        const auto count = static_cast<double>(stacks.size());
        QRectF place(box.topLeft(), QSizeF((box.width() + gap) / count - gap, profileKeyHeight));
        for (const std::vector<ProfileRow>& stack : stacks) {
            paintProfileKey(painter, place, theme);
            double top = place.bottom();
            for (const ProfileRow& row : stack) {
                paintProfileRow(painter, QRectF(place.left(), top, place.width(), row.height()), row, theme);
                top += row.height();
            }
            place.translate(place.width() + gap, 0);
        }
    };
    return {{std::max(room.width(), 420.0), height}, paint};
}

} // namespace

std::vector<ProfileRow> profileRows(const Profile& profile, int mostLines, const Style& style) {
    std::vector<ProfileRow> rows;
    for (const std::vector<ProfileLine>& lines : profile.columns) {
        rows.push_back({&lines.front(), true, readableName(style.columnName(lines.front().column->name))});
        for (const ProfileLine* line : linesToDraw(lines, mostLines)) {
            const auto [least, most] = std::minmax(line->overall, line->figures.front().value);
            const double ofMean = least >= 0 && !line->column->isDateOrTime() ? most : 0;
            rows.push_back(
                {line, false, profileValueText(*line, *profile.experiment, style), line->isMean() ? ofMean : 1});
        }
    }
    return rows;
}

void paintProfileRow(QPainter& painter, const QRectF& box, const ProfileRow& row, const Theme& theme) {
    painter.setRenderHint(QPainter::Antialiasing);
    if (row.isHeading) {
        painter.fillRect(QRectF(box.left(), box.top() + 2, box.width(), 1), theme.grid);
        drawLabel(painter, box.adjusted(0, 5, 0, 0), row.text, theme.font(12, QFont::DemiBold), theme.text);
        return;
    }
    constexpr double pitch = 12;
    constexpr double figureRoom = 48;
    const ProfileCellBoxes cells(box);
    const ProfileLine& line = *row.line;
    const ProfileLine::Figure& figure = line.figures.front();
    const QStringList label = TextRuler(theme.font(11)).wrap(row.text, cells.label.width(), 2);
    for (int index = 0; index < label.size(); ++index)
        drawLabel(painter,
                  QRectF(cells.label.left(), box.center().y() + pitch * (index - static_cast<double>(label.size()) / 2),
                         cells.label.width(), pitch),
                  label[index], theme.font(11), theme.text);
    for (const int side : {0, 1}) {
        const double value = side == 0 ? figure.value : line.overall;
        const double length =
            row.fullLength > 0 && value > 0 ? (cells.bars.width() - figureRoom) * value / row.fullLength : 0;
        const QRectF strip(cells.bars.left(), box.center().y() + pitch * (side - 1), cells.bars.width(), pitch);
        fillRounded(painter, QRectF(strip.left(), strip.top() + 1.5, length, pitch - 3), 1.5,
                    profileColours(theme)[side]);
        drawLabel(painter, strip.adjusted(length + 4, 0, 0, 0), profileFigureText(line, value), theme.font(11),
                  side == 0 ? theme.text : theme.muted);
    }
    const bool isReal = figure.isBeyondChance();
    const bool inBrackets = cells.p.isEmpty() && figure.pValue >= 0 && !isReal;
    drawLabel(painter, cells.index, inBrackets ? '(' + profileIndexText(line) + ')' : profileIndexText(line),
              theme.font(12, isReal ? QFont::DemiBold : QFont::Normal), isReal ? theme.text : theme.muted,
              Qt::AlignRight);
    if (!cells.p.isEmpty())
        drawLabel(painter, cells.p, pValueText(figure.pValue), theme.font(11), theme.muted, Qt::AlignRight);
}

void paintProfileKey(QPainter& painter, const QRectF& box, const Theme& theme) {
    painter.setRenderHint(QPainter::Antialiasing);
    const ProfileCellBoxes cells(box);
    const QFont font = theme.font(11);
    QRectF rest(box.topLeft(), cells.index.bottomLeft());
    for (const int side : {0, 1}) {
        fillRounded(painter, QRectF(rest.left(), box.center().y() - 4.5, 14, 9), 1.5, profileColours(theme)[side]);
        rest.adjust(19, 0, 0, 0);
        const QString name = side == 0 ? tr("This segment") : tr("All %1").arg(theme.style.rows());
        rest.adjust(drawLabel(painter, rest, name, font, theme.muted) + 12, 0, 0, 0);
    }
    drawLabel(painter, cells.index, tr("Index"), font, theme.muted, Qt::AlignRight);
    if (!cells.p.isEmpty())
        drawLabel(painter, cells.p, tr("p-value"), font, theme.muted, Qt::AlignRight);
}

Picture profilePicture(const ProfilePtr& profile, const Theme& theme) {
    Picture picture = profileIn(profile, theme, {620, 720});
    picture.fittedTo = [profile, theme](QSizeF room) {
        constexpr double slideWidth = 960;
        return profileIn(profile, theme, room / std::clamp(room.width() / slideWidth, 1.0, 1.4));
    };
    const SegmentChoice& choice = profile->segments.front().choice;
    picture.title = tr("Profile · %1").arg(segmentTitle(choice, profile->tree.get()));
    if (choice.kind == SegmentChoice::Kind::Node)
        picture.subtitle = ruleText(*profile->tree, profile->tree->idOf(choice.node),
                                    {.mostCategories = 6, .names = theme.style.columnNames}) +
                           ". ";
    picture.subtitle += tr("%1, training and holdout together. These are the columns that differ most; an index of 100 "
                           "is the same as all.")
                            .arg(segmentSizeText(*profile, theme.style));
    return picture;
}

} // namespace coppice
