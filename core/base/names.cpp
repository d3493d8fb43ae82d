#include "core/base/names.h"

#include "core/base/language.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// The position, or the one before if it would part the halves of a letter.
qsizetype wholeLetterAt(const QString& text, qsizetype position) {
    return position - (text[position].isLowSurrogate() ? 1 : 0);
}

qsizetype sharedStart(const QString& one, const QString& other) {
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

} // namespace

QString isolated(const QString& text) {
    constexpr char16_t leftToRight = u'\u200e';
    constexpr char16_t rightToLeft = u'\u200f';
    const auto runsLeftward = [](QChar letter) {
        return letter.direction() == QChar::DirR || letter.direction() == QChar::DirAL;
    };
    if (ForMachines::isActive() || text.startsWith(leftToRight) || std::ranges::none_of(text, runsLeftward))
        return text;
    return leftToRight + (text.isRightToLeft() ? rightToLeft + text + rightToLeft : text) + leftToRight;
}

QString withoutMiddle(const QString& text, qsizetype longest) {
    if (text.size() <= longest)
        return text;
    const qsizetype tail = longest / 3;
    const qsizetype end = wholeLetterAt(text, longest - tail);
    const qsizetype start = wholeLetterAt(text, text.size() - tail);
    // At spaces, if any are near.
    const qsizetype before = text.lastIndexOf(' ', end);
    const qsizetype after = text.indexOf(' ', start);
    return text.first(before > end / 2 ? before : end) + u'…' +
           text.sliced(after >= 0 && after < start + tail / 2 ? after : start);
}

QStringList toldApart(const QStringList& names, qsizetype room) {
    std::vector<qsizetype> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](qsizetype index) -> const QString& { return names[index]; });
    const qsizetype kept = room / 4;
    QStringList told = names;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const QString& name = names[order[place]];
        // Short starts are left alone, so "Income 2023" and "Income 2024" keep theirs.
        const qsizetype before = place > 0 ? sharedStart(name, names[order[place - 1]]) : 0;
        const qsizetype after = place + 1 < order.size() ? sharedStart(name, names[order[place + 1]]) : 0;
        qsizetype start = std::min(std::max(before, after), name.size() - 1);
        if (name.size() <= room || start <= room / 2)
            continue;
        const qsizetype differs = start;
        while (start > differs - kept && name[start - 1].isLetterOrNumber())
            --start;
        told[order[place]] =
            name.first(wholeLetterAt(name, kept)).trimmed() + u'…' + name.sliced(wholeLetterAt(name, start));
    }
    // Names of several families may come to the same text, and those are better left whole.
    QStringList distinct = told;
    return distinct.removeDuplicates() == 0 ? told : names;
}

} // namespace coppice
