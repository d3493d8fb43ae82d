#pragma once

#include "core/analysis/settings/setting_table.h"

#include <QCborArray>

namespace coppice {

/// A member of Settings, or of one of its parts.
template <class T>
class Member {
public:
    template <class Owner>
    Member(T Owner::* member) : place_([member](Settings& all) -> T& { return all.*member; }) {}
    template <class Owner, class Part>
    Member(Part Owner::* part, T Part::* member) : place_([=](Settings& all) -> T& { return all.*part.*member; }) {}

    T& in(Settings& settings) const { return place_(settings); }
    const T& in(const Settings& settings) const { return place_(const_cast<Settings&>(settings)); }

private:
    std::function<T&(Settings&)> place_;
};

constexpr int manyRows = 1'000'000'000;

Setting::Value textValue(const Member<QString>& member, const QString& placeholder);
/// Column names. Unset, they are stored as null.
Setting::Value namesValue(const Member<QStringList>& member);
Setting::Value namesValue(const Member<std::optional<QStringList>>& member);
/// From 0 up to but not including 1.
Setting::Value fractionValue(const Member<std::optional<double>>& member);
/// A control shows an unset number as one below the least.
Setting::Value wholeValue(const Member<std::optional<int>>& member, int least, int most);

template <class Whole>
    requires std::is_integral_v<Whole>
Setting::Value wholeValue(const Member<Whole>& member, qint64 least, qint64 most) {
    return {.write = [=](const Settings& all) { return QCborValue(qint64{member.in(all)}); },
            .read =
                [=](const codec::Field& field, Settings& all) {
                    member.in(all) = static_cast<Whole>(field.integer(least, std::numeric_limits<Whole>::max()));
                },
            .parse = [=](const QString& word,
                         Settings& all) { member.in(all) = static_cast<Whole>(parseWhole(word, least, most)); },
            .words = [=](const Settings& all) { return QStringList(QString::number(member.in(all))); },
            .placeholder = "N",
            .number = [=](const Settings& all) { return static_cast<int>(member.in(all)); },
            .setNumber = [=](int number, Settings& all) { member.in(all) = number; },
            .least = static_cast<int>(least)};
}

/// One of `keys`. A truth value is stored as such, and any other by its key. `automatic` says what leaving it unset
/// does.
template <class Stored, class Choice>
Setting::Value choiceValue(const Member<Stored>& member, const Keys<Choice>& keys, const char* automatic = "") {
    constexpr bool mayBeUnset = !std::is_same_v<Stored, Choice>;
    constexpr int firstIndex = mayBeUnset ? 1 : 0;
    const auto chosen = [=](const Settings& all) { return std::optional<Choice>(member.in(all)); };
    Setting::Value value;
    value.write = [=](const Settings& all) -> QCborValue {
        if constexpr (std::is_same_v<Choice, bool>)
            return codec::orNull(chosen(all));
        else
            return chosen(all) ? QCborValue(keys.key(*chosen(all))) : QCborValue(nullptr);
    };
    value.read = [=](const codec::Field& field, Settings& all) {
        if (mayBeUnset && !field.isSet())
            member.in(all) = {};
        else if constexpr (std::is_same_v<Choice, bool>)
            member.in(all) = field.flag();
        else
            member.in(all) = field.choice(keys);
    };
    value.parse = [=](const QString& word, Settings& all) { member.in(all) = keys.parse(word); };
    value.words = [=](const Settings& all) {
        return chosen(all) ? QStringList(keys.key(*chosen(all))) : QStringList();
    };
    value.placeholder = keys.keys().join('|');
    value.number = [=](const Settings& all) { return chosen(all) ? firstIndex + keys.indexOf(*chosen(all)) : 0; };
    value.setNumber = [=](int index, Settings& all) {
        member.in(all) = index < firstIndex ? Stored() : Stored(keys.at(index - firstIndex));
    };
    value.titles = [=] { return QStringList(firstIndex, tr("Automatic")) + keys.titles(); };
    value.meanings = [=] { return QStringList(firstIndex, *automatic ? tr(automatic) : QString()) + keys.meanings(); };
    return value;
}

} // namespace coppice
