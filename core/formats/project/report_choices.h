#pragma once

#include <QStringList>

namespace coppice {

/// What the analyst adds to the report, and leaves out of it.
struct ReportChoices {
    QString author;
    QString comments;
    /// Keys of sections, so that a section of a later release starts included.
    QStringList leftOut;
    /// The same of the report as slides.
    QStringList slidesLeftOut = {};

    bool operator==(const ReportChoices&) const = default;
};

} // namespace coppice
