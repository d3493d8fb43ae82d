#pragma once

#include <QString>

namespace coppice {

/// The query without a final semicolon. Throws unless it is one statement that only reads. Connections are read-only
/// too, but a second statement could undo that, and to ODBC it is only a hint.
QString readOnlyQuery(const QString& query);

} // namespace coppice
