#pragma once

#include "core/analysis/monitoring/unknown_values.h"
#include "core/formats/sql/sql_source.h"
#include "core/strategy/strategy.h"

namespace coppice {

/// Finds in a database the rows that a value decides which training never had, as a scored file does.
class SqlUnknowns {
public:
    /// Both must outlive it.
    SqlUnknowns(const Experiment& experiment, SqlSource& source) : experiment_(experiment), source_(source) {}

    /// One of the source's used columns decides the rows that meet the condition `where`, or all if that is empty.
    void add(const Column& column, const QString& where = {}, bool knowsBlanks = false);
    /// Lines of a CASE that decide the rows which the strategy's rules take, and then give such rows its fallback. The
    /// source must use the rules' columns.
    QString overruling(const Strategy& strategy) const;
    /// Adds the result `check`, which names the first such value of a row, unless no row can have one.
    void addCheck();

private:
    QString whens(const QString& value) const;

    struct Doubt {
        QString condition;
        QString text;
    };

    const Experiment& experiment_;
    SqlSource& source_;
    std::map<QString, KnownValues> known_;
    std::vector<Doubt> doubts_;
};

} // namespace coppice
