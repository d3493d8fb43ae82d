#include "core/analysis/settings/setting_values.h"

namespace coppice {
namespace {

template <class Names>
Setting::Value anyNamesValue(const Member<Names>& member) {
    const auto names = [=](const Settings& all) { return std::optional<QStringList>(member.in(all)); };
    return {.write =
                [=](const Settings& all) {
                    return names(all) ? QCborArray::fromStringList(*names(all)) : QCborValue(nullptr);
                },
            .read = [=](const codec::Field& field,
                        Settings& all) { member.in(all) = field.isSet() ? Names(field.texts()) : Names(); },
            .parse = [=](const QString& word,
                         Settings& all) { member.in(all) = names(all).value_or(QStringList()) << word; },
            .words =
                [=](const Settings& all) {
                    const QStringList list = names(all).value_or(QStringList());
                    return list.isEmpty() || !list.filter(",").isEmpty() ? list : QStringList(list.join(','));
                },
            .placeholder = "COLUMNS",
            .repeatable = true};
}

} // namespace

Setting::Value textValue(const Member<QString>& member, const QString& placeholder) {
    return {
        .write = [=](const Settings& all) { return QCborValue(member.in(all)); },
        .read = [=](const codec::Field& field, Settings& all) { member.in(all) = field.text(); },
        .parse = [=](const QString& word, Settings& all) { member.in(all) = word; },
        .words =
            [=](const Settings& all) { return member.in(all).isEmpty() ? QStringList() : QStringList(member.in(all)); },
        .placeholder = placeholder};
}

Setting::Value namesValue(const Member<QStringList>& member) {
    return anyNamesValue(member);
}

Setting::Value namesValue(const Member<std::optional<QStringList>>& member) {
    return anyNamesValue(member);
}

Setting::Value fractionValue(const Member<std::optional<double>>& member) {
    const auto isFraction = [](double value) { return value >= 0 && value < 1; };
    return {.write = [=](const Settings& all) { return codec::orNull(member.in(all)); },
            .read =
                [=](const codec::Field& field, Settings& all) {
                    member.in(all) = field.optional(&codec::Field::finite);
                    field.require(isFraction(member.in(all).value_or(0)));
                },
            .parse =
                [=](const QString& word, Settings& all) {
                    bool valid = false;
                    member.in(all) = word.toDouble(&valid);
                    if (!valid || !isFraction(*member.in(all)))
                        throw Error(tr("give a number from 0 up to but not including 1, such as 0.3"),
                                    Error::Kind::Usage);
                },
            .words =
                [=](const Settings& all) {
                    return member.in(all) ? QStringList(exactText(*member.in(all))) : QStringList();
                },
            .placeholder = "F"};
}

Setting::Value wholeValue(const Member<std::optional<int>>& member, int least, int most) {
    return {.write = [=](const Settings& all) { return codec::orNull(member.in(all)); },
            .read =
                [=](const codec::Field& field, Settings& all) {
                    member.in(all) = field.optional([=](const codec::Field& of) { return of.count(least); });
                },
            .parse = [=](const QString& word,
                         Settings& all) { member.in(all) = static_cast<int>(parseWhole(word, least, most)); },
            .words =
                [=](const Settings& all) {
                    return member.in(all) ? QStringList(QString::number(*member.in(all))) : QStringList();
                },
            .placeholder = "N",
            .number = [=](const Settings& all) { return member.in(all).value_or(least - 1); },
            .setNumber = [=](int number,
                             Settings& all) { member.in(all) = number < least ? std::nullopt : std::optional(number); },
            .least = least - 1};
}

} // namespace coppice
