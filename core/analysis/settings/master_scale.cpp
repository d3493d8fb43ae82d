#include "core/analysis/settings/master_scale.h"

#include "core/analysis/settings/escaped_lists.h"
#include "core/analysis/settings/setting_table.h"

#include <QRegularExpression>

namespace coppice {
namespace {

QCborValue writeMasterScale(const Settings& all) {
    QCborArray grades;
    for (const auto& [name, probability, from] : all.masterScale.grades)
        grades.append(QCborMap{{"name", name}, {"probability", probability}, {"from", codec::orNull(from)}});
    return QCborMap{{"grades", grades}, {"from_training", all.masterScale.isFromTraining}};
}

void readMasterScale(const codec::Field& field, Settings& all) {
    if (!field.isSet())
        return;
    for (const codec::Field& item : field["grades"].items())
        all.masterScale.grades.push_back(
            {item["name"].text(), item["probability"].finite(), item["from"].optional(&codec::Field::finite)});
    all.masterScale.isFromTraining = field["from_training"].flag();
    field["grades"].require(all.masterScale.fault().isEmpty());
}

void parseMasterScale(const QString& word, Settings& all) {
    QStringList lines;
    std::vector<std::optional<double>> limits;
    for (const QString& item : splitEscaped(word, ',')) {
        const QStringList parts = unescapedList(item, '=');
        bool isLimit = false;
        const double limit = parts.value(2).toDouble(&isLimit);
        if (parts.size() != (isLimit ? 3 : 2) || !std::isfinite(limit))
            throw Error(tr("give each grade and its probability, such as A=1%,B=2.5%,C=6%"), Error::Kind::Usage);
        lines << parts[0] + '\t' + parts[1];
        limits.push_back(isLimit ? std::optional(limit) : std::nullopt);
    }
    all.masterScale = {readMasterGrades(lines)};
    if (all.masterScale.grades.size() != limits.size())
        throw Error(tr("give each grade and its probability, such as A=1%,B=2.5%,C=6%"), Error::Kind::Usage);
    for (std::size_t place = 0; place < limits.size(); ++place)
        all.masterScale.grades[place].from = limits[place];
    if (const QString fault = all.masterScale.fault(); !fault.isEmpty())
        throw Error(fault, Error::Kind::Usage);
}

QStringList masterScaleWords(const Settings& all) {
    QStringList items;
    for (const auto& [name, probability, from] : all.masterScale.grades)
        items << escaped(name) + '=' + exactText(probability) + (from ? '=' + exactText(*from) : QString());
    return items.isEmpty() ? items : QStringList(items.join(','));
}

} // namespace

const MasterScale::Grade* MasterScale::find(const QString& name) const {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (const Grade& grade : grades)
            if (grade.name.compare(name.simplified(), sensitivity) == 0)
                return &grade;
    return nullptr;
}

QString MasterScale::fault() const {
    if (std::ssize(grades) > mostGrades)
        return tr("A master scale has at most %1 grades.").arg(mostGrades);
    for (const Grade& grade : grades) {
        if (grade.name.isEmpty())
            return tr("Every grade needs a name.");
        if (std::ranges::count(grades, grade.name, &Grade::name) > 1)
            return tr("The grade %1 is listed twice.").arg(quoted(grade.name));
        if (std::isnan(grade.probability) || grade.probability <= 0 || grade.probability >= 1)
            return tr("The grade %1 needs a probability above 0% and below 100%.").arg(quoted(grade.name));
    }
    return {};
}

std::vector<MasterScale::Grade> readMasterGrades(const QStringList& lines) {
    static const QRegularExpression form(
        R"(\A(?:(.*?)(?:\s*[\t;=:]\s*|,\s+|(?<=\D),|\s+))?(\d*[.,]?\d+(?:[eE]-?\d+)?)\s*(%?)\z)");
    std::vector<MasterScale::Grade> grades;
    bool arePercent = false;
    bool isFirst = true;
    for (const QString& line : lines) {
        if (line.trimmed().isEmpty())
            continue;
        const QRegularExpressionMatch match = form.match(line.trimmed());
        if (match.hasMatch()) {
            grades.push_back({match.captured(1).simplified(), match.captured(2).replace(',', '.').toDouble()});
            arePercent = arePercent || match.capturedLength(3) > 0 || grades.back().probability > 1;
        } else if (!isFirst || lines.size() == 1) {
            throw Error(tr("The line %1 does not end in a probability, such as 2.5%.").arg(quoted(line)));
        }
        isFirst = false;
    }
    for (MasterScale::Grade& grade : grades)
        grade.probability = arePercent ? roundToDigits(grade.probability / 100, 15) : grade.probability;
    return grades;
}

Setting masterScaleSetting() {
    return {.key = "master_scale",
            .value = {.write = writeMasterScale,
                      .read = readMasterScale,
                      .parse = parseMasterScale,
                      .words = masterScaleWords,
                      .placeholder = "GRADE=PD,GRADE=PD"},
            .reach = Setting::Reach::Nothing,
            .flag = {"--master-scale", "Test each grade against this probability, such as A=1%,B=2.5%", true},
            .sinceVersion = 3};
}

} // namespace coppice
