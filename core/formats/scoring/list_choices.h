#pragma once

#include "core/base/keys.h"

namespace coppice {

/// What orders rows with equal scores.
struct TieBreak {
    enum class Kind : std::uint8_t { TableOrder, Draw, Column, Model };

    Kind kind = Kind::TableOrder;
    /// Of the column or the model, whose highest values come first.
    QString name = {};

    bool operator==(const TieBreak&) const = default;
};

inline const Keys<TieBreak::Kind>& tieBreakKinds() {
    static const Keys<TieBreak::Kind> kinds = {{TieBreak::Kind::TableOrder, "table"},
                                               {TieBreak::Kind::Draw, "random"},
                                               {TieBreak::Kind::Column, "column"},
                                               {TieBreak::Kind::Model, "model"}};
    return kinds;
}

/// Which rows may be in a list, and in what order. It changes no model and no score.
struct ListOrder {
    /// Leaves out the rows that are already in the positive class, if the table has outcomes.
    bool withoutPositives = false;
    /// A formula that is true of the rows to keep; empty for all.
    QString condition = {};
    TieBreak tieBreak = {};

    bool operator==(const ListOrder&) const = default;
};

/// How the analyst last made a list, which the project remembers.
struct ListChoices {
    ListOrder order = {.withoutPositives = true};
    /// The table's columns to write; nothing for all.
    std::optional<QStringList> columns = {};
    double controlShare = 0;
    /// "500" or "15%", and the cut-off that was set then. Moving the cut-off sets the amount aside.
    QString amount = {};
    std::optional<double> cutoff = {};

    bool operator==(const ListChoices&) const = default;
};

} // namespace coppice
