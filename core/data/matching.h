#pragma once

#include "core/data/column.h"

#include <QHash>
#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

namespace coppice {

/// Text that a scored file guards from spreadsheets, such as '+ve or ="007", as it was; any other text as it is.
std::string_view withoutGuard(std::string_view text);
QString withoutGuard(const QString& text);

/// For each of `wanted`, its position in `names`, or -1. No position is given twice. Names that are not equal match
/// if they differ only by letter case or the guard, and no other name on either side could be meant.
std::vector<int> matchNames(const QStringList& names, const QStringList& wanted);

/// What yes, true, no or false says, in any letter case; nothing for other text.
std::optional<bool> truthOf(std::string_view text);

/// Finds the category that a text means: YES or TRUE for Yes, 7.0 for 007, or one of the column's aliases. A text that
/// could mean two categories means neither.
class CategoryMatcher {
public:
    /// The column must have labels, and outlive this.
    explicit CategoryMatcher(const Column& known);

    /// unseenCode if it means none.
    int codeOf(const QString& text) const;
    /// By code: the category, and the ways of writing it that differ by more than letter case and are to be expected.
    std::vector<QStringList> forms() const;

private:
    void addTruths();

    const Column& known_;
    QHash<QString, int> byMeaning_;
    /// The words for yes and no that the column does not use itself.
    QStringList truths_;
};

/// A column of another table, with its categories written as `known` writes them. A marker such as NA that `known`
/// lacks becomes missing, as do `markers`. Each change of spelling is added to `changes`, as from and to.
ColumnPtr spelledLike(const ColumnPtr& column, const Column& known, const QStringList& markers,
                      QMap<QString, QString>& changes);

} // namespace coppice
