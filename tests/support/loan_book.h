#pragma once

#include <QByteArray>

namespace coppice::test {

/// A synthetic loan book as CSV: issued (2022 to 2024), grade (A to E), term, loan, income (-1 if unknown) and status.
QByteArray loanBook(int rows, int seed);

} // namespace coppice::test
