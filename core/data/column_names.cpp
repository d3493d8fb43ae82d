#include "core/data/column_names.h"

namespace coppice {

QString plainWords(const QString& name) {
    constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
    static const QRegularExpression accents(R"(\p{Mn})", unicode);
    static const QRegularExpression breaks(
        R"([^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N}))", unicode);
    return name.normalized(QString::NormalizationForm_KD)
        .remove(accents)
        .replace(breaks, " ")
        .toLower()
        .simplified()
        .normalized(QString::NormalizationForm_C);
}

QRegularExpression anyWord(const QString& alternatives) {
    return QRegularExpression("(?:^| )(?:" + alternatives + ")(?: |$)", QRegularExpression::UseUnicodePropertiesOption);
}

bool isNamedLikeABirthDate(const QString& name) {
    static const QRegularExpression words = anyWord(
        R"(\w*birth\w*|born|dob|d o b|bday|geb|gebdat\w*|geburt\w*|geboren|geboorte\w*|naiss\w*|nee? le|)"
        R"(nacim\w*|fecha nac|nasc\w*|urodz\w*|naroz\w*|fodsel\w*|fodelse\w*|fodd|syntym\w*|szulet\w*|dogum\w*|)"
        R"(\w*рожден\w*|\w*生年月日|\w*出生\w*|生日|생년월일)");
    return speaksOf(name, words);
}

} // namespace coppice
