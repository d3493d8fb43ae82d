#include "core/formats/project/style_file.h"

#include "core/base/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace coppice {
namespace {

using codec::Field;

/// One key of a map, with the ways to and from the member that it stores.
template <class Owner>
struct StoredMember {
    const char* key;
    std::function<QCborValue(const Owner&)> write;
    std::function<void(const Field&, Owner&)> read;
};

template <class Owner>
QCborMap writeMembers(const std::vector<StoredMember<Owner>>& members, const Owner& owner) {
    QCborMap map;
    for (const StoredMember<Owner>& member : members)
        map.insert(QString(member.key), member.write(owner));
    return map;
}

template <class Owner>
Owner readMembers(const std::vector<StoredMember<Owner>>& members, const Field& field) {
    Owner owner;
    QStringList keys;
    for (const StoredMember<Owner>& member : members) {
        keys << member.key;
        if (field[member.key].isSet())
            member.read(field[member.key], owner);
    }
    for (const auto& entry : field.entries())
        if (!keys.contains(entry.first))
            throw Error(tr("its key %1 is none of %2").arg(quoted(entry.first), keys.join(", ")));
    return owner;
}

template <class Owner>
StoredMember<Owner> storedText(const char* key, QString Owner::* place) {
    return {key, [place](const Owner& owner) { return owner.*place; },
            [place](const Field& field, Owner& owner) { owner.*place = field.text(); }};
}

QString readColour(const Field& field) {
    static const QRegularExpression colour(R"(\A(#[0-9a-fA-F]{6})?\z)");
    field.require(colour.match(field.text()).hasMatch());
    return field.text();
}

StoredMember<Style> storedColour(const char* key, QString Style::* place) {
    return {key, storedText(key, place).write,
            [place](const Field& field, Style& style) { style.*place = readColour(field); }};
}

template <class Value, class Write, class Read>
StoredMember<Style> storedMap(const char* key, QMap<QString, Value> Style::* place, Write write, Read read) {
    return {key,
            [=](const Style& style) {
                QCborMap map;
                for (const auto& [name, value] : (style.*place).asKeyValueRange())
                    map.insert(name, write(value));
                return map;
            },
            [=](const Field& field, Style& style) {
                for (const auto& [name, value] : field.entries())
                    (style.*place).insert(name, std::invoke(read, value));
            }};
}

template <class Value>
StoredMember<Style> storedSet(const char* key, std::set<Value> Style::* place, const Keys<Value>& keys) {
    return {key,
            [place, &keys](const Style& style) {
                QCborArray list;
                for (const Value value : style.*place)
                    list.append(keys.key(value));
                return list;
            },
            [place, &keys](const Field& field, Style& style) {
                for (const Field& item : field.items())
                    (style.*place).insert(item.choice(keys));
            }};
}

const std::vector<StoredMember<Style>>& styleMembers() {
    static const std::vector<StoredMember<Captions>> captions = {
        storedText("title", &Captions::title), storedText("subtitle", &Captions::subtitle),
        storedText("across", &Captions::across), storedText("up", &Captions::up)};
    static const std::vector<StoredMember<Style>> all = {
        {"palette", [](const Style& style) { return palettes().key(style.palette); },
         [](const Field& field, Style& style) { style.palette = field.choice(palettes()); }},
        storedColour("main_colour", &Style::mainColour),
        storedColour("high_colour", &Style::highColour),
        storedColour("low_colour", &Style::lowColour),
        {"other_colours", [](const Style& style) { return QCborArray::fromStringList(style.otherColours); },
         [](const Field& field, Style& style) {
             for (const Field& item : field.items())
                 style.otherColours << readColour(item);
         }},
        storedText("font", &Style::font),
        storedText("template", &Style::slideTemplate),
        {"logo", [](const Style& style) { return QString(style.logo.toBase64()); },
         [](const Field& field, Style& style) {
             style.logo = QByteArray::fromBase64(field.text().toLatin1());
             field.require(field.text().isEmpty() || style.logo.startsWith("\x89PNG"));
         }},
        storedText("row_word", &Style::rowWord),
        storedText("rows_word", &Style::rowsWord),
        storedMap("column_names", &Style::columnNames, std::identity(), &Field::text),
        storedMap("class_names", &Style::classNames, std::identity(), &Field::text),
        storedMap(
            "captions", &Style::captions, [](const Captions& each) { return writeMembers(captions, each); },
            [](const Field& field) { return readMembers(captions, field); }),
        storedSet("hidden_parts", &Style::hiddenParts, pictureParts()),
        storedSet("hidden_leaf_columns", &Style::hiddenLeafColumns, leafColumns()),
        storedSet("added_leaf_columns", &Style::addedLeafColumns, leafColumns())};
    return all;
}

} // namespace

QCborMap codec::write(const Style& style) {
    return writeMembers(styleMembers(), style);
}

Style codec::readStyle(const Field& field) {
    return readMembers(styleMembers(), field);
}

void saveStyle(const QString& path, const Style& style) {
    writeAtomically(path, QJsonDocument(codec::write(style).toJsonObject()).toJson());
}

Style loadStyle(const QString& path) {
    constexpr qint64 mostBytes = 1 << 24;
    QFile file(path);
    openToRead(file);
    const QJsonDocument json = QJsonDocument::fromJson(file.read(mostBytes));
    try {
        if (!json.isObject())
            throw Error(tr("it is not a JSON object"));
        return codec::readStyle(Field(QCborMap::fromJsonObject(json.object()), "style", 1));
    } catch (const Error& error) {
        throw Error(tr("%1 is not a Coppice style: %2. Mend it, or save one from View › Style in the window.")
                        .arg(QDir::toNativeSeparators(path), error.message()));
    }
}

} // namespace coppice
