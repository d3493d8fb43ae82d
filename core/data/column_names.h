#pragma once

#include <QRegularExpression>

namespace coppice {

/// A name or label as plain words in lower case, without accents: "LoanNr_ChkDgt" is "loan nr chk dgt".
QString plainWords(const QString& name);

/// Finds any of the alternatives as whole words among plainWords().
QRegularExpression anyWord(const QString& alternatives);

inline bool speaksOf(const QString& name, const QRegularExpression& words) {
    return words.match(plainWords(name)).hasMatch();
}

bool isNamedLikeABirthDate(const QString& name);

} // namespace coppice
