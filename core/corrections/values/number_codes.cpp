#include "core/corrections/values/finders.h"

#include "core/base/text.h"
#include "core/data/column_names.h"
#include "core/data/reshaping.h"
#include "core/data/summary.h"

namespace coppice {
namespace {

/// Nothing in the values tells a postcode from a price, so the name must.
bool isNamedLikeACode(const QString& name) {
    static const QRegularExpression schemes =
        anyWord(R"(zip|zipcode|postal\w*|post ?code|plz|postleitzahl|postn(r|ummer)|cep|pincode|psc|pocztowy|postale|)"
                R"(naics|sic|nace|isic|isco|mcc|fips|icd|cnae|ateco|naf|insee|индекс|郵便番号|邮编|邮政编码|우편번호)");
    static const QRegularExpression codes(
        R"((^| )(\w*code|cd|kod|kode|\w*schlussel|код)$|^(code|cod|codigo|codice|kod) )");
    static const QRegularExpression things(
        "^(region|branch|store|shop|industry|sector|county|district|state|province|country|city|occupation|"
        "department|dept|product|channel|dealer|agency|filiale|branche|bundesland|departement|agence|sucursal|"
        "provincia|regione?)( (id|no|nr|number))?$");
    static const QRegularExpression quantities =
        anyWord("of|per|in|count|n|num|mean|avg|average|median|total|sum|rate|share|pct|percent|income|amount|"
                "population|pop|density|size|days|months|years|age|distance|score|lines|length|freq|risk|rating");
    const QString words = plainWords(name);
    return !words.contains(quantities) && (words.contains(schemes) || words.contains(codes) || words.contains(things));
}

} // namespace

std::optional<Correction> findNumberCodes(const Column& column) {
    constexpr int fewestCodes = 3;
    if (column.type != ColumnType::Number || !isNamedLikeACode(column.name))
        return std::nullopt;
    const ColumnSummary summary = summarise(column, fewestCodes);
    if (!summary.wholeNumbers || summary.min < 0 || summary.distinct < fewestCodes)
        return std::nullopt;
    Correction found{
        {},
        column.name,
        tr("%1 holds codes, whose size means nothing, so it is read as categories.").arg(quoted(column.name))};
    found.otherColumn = std::make_shared<Column>(asCategories(column));
    found.evidence << tr("Its name says so, and it holds %1 different whole numbers, from %2 to %3.")
                          .arg(countText(found.otherColumn->categories.size()), exactText(summary.min),
                               exactText(summary.max));
    return found;
}

} // namespace coppice
