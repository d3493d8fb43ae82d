#pragma once

#include "core/formats/sql/sql_words.h"

namespace coppice {

/// Finds a column's categories in a database, which holds them as their file did: in any letter case, under their
/// aliases, or as numbers or truth values.
class SqlSpellings {
public:
    /// The column must have labels, and outlive this.
    SqlSpellings(const Column& column, const SqlWords& words);

    /// Whether the text `value` means one of the categories. It binds as a comparison does.
    QString isIn(const QString& value, const QStringList& categories, bool negated) const;
    /// The text as the column writes it, for a step of the recipe to work on.
    QString spelled(const QString& value) const;

private:
    struct Forms {
        /// For a value in lower case, and for one as it is.
        QStringList lowered, exact;
    };

    const Column& column_;
    SqlWords words_;
    /// By code.
    std::vector<Forms> forms_;
};

} // namespace coppice
