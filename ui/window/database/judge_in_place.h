#pragma once

#include "ui/document/document.h"

namespace coppice {

/// Asks for a database, or for the result of the counting SQL, and shows how the current tree does there.
void judgeInPlace(Document& document, QWidget* window);

} // namespace coppice
