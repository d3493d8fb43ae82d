#include "core/sources/database/read_only_query.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace coppice {

QString readOnlyQuery(const QString& query) {
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression ending(R"([\s;]+\z)");
    static const QRegularExpression quotedOrRemark(R"('[^']*'|"[^"]*"|--[ \t][^\r\n]*|/\*[^*/]*\*/)");
    // Engines differ on where a text or a remark ends if it has one of these, so then nothing is passed over.
    static const QRegularExpression disputed(R"([\\$#`\[]|/\*M?!|--\S|\r(?!\n)|\bq')", anyCase);
    static const QRegularExpression reading(R"(\A(?:\s|\(|--[^\n]*|/\*[\s\S]*?\*/)*+(?:SELECT|WITH|VALUES|TABLE)\b)",
                                            anyCase);
    static const QRegularExpression writing(
        R"(;|\b(?:INSERT|UPDATE|DELETE|MERGE|INTO|DROP|ALTER|CREATE|TRUNCATE|GRANT|REVOKE|COMMIT|EXEC|EXECUTE)\b)",
        anyCase);
    QString whole = query.trimmed().remove(ending);
    QString bare = whole;
    if (!whole.contains(disputed) && bare.replace(quotedOrRemark, " ").contains("/*"))
        bare = whole;
    if (const QRegularExpressionMatch word = writing.match(bare); word.hasMatch())
        throw Error(tr("Coppice only reads from a database, one query at a time, and this one holds %1. Take that out, "
                       "or if it is a column's name, put it in double quotation marks.")
                        .arg(quoted(word.captured())));
    if (!whole.contains(reading))
        throw Error(tr("Coppice only reads from a database, so a query must start with SELECT or WITH."));
    return whole;
}

} // namespace coppice
