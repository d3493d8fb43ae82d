#pragma once

#include "core/data/dates.h"

#include <QRegularExpression>

namespace coppice {

/// Reads dates as a pattern of Java's SimpleDateFormat describes them, such as dd/MM/yy HH:mm z. ARFF declares those.
class JavaDatePattern {
public:
    /// An empty pattern is for ISO dates.
    explicit JavaDatePattern(const QString& pattern = {});

    DateReadings read(std::string_view text, int firstYear) const;

private:
    bool startsAsIso_;
    QRegularExpression expression_;
    /// The pattern's letter for each group of the expression.
    std::string letters_;
};

} // namespace coppice
