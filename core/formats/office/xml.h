#pragma once

#include <QString>

#include <concepts>
#include <vector>

namespace coppice {

/// An element to write. Text and values are always escaped, so no word of the analyst's can become markup.
class Xml {
public:
    struct Attribute {
        Attribute(const char* key, QString text) : name(key), value(std::move(text)) {}
        Attribute(const char* key, const char* text) : name(key), value(text) {}
        Attribute(const char* key, std::integral auto number) : name(key), value(QString::number(number)) {}

        const char* name;
        QString value;
    };

    /// No element. Its parent gets only the children that are added to it.
    Xml() = default;
    explicit Xml(const char* name, std::vector<Attribute> attributes = {}, std::vector<Xml> children = {})
        : name_(name), attributes_(std::move(attributes)), children_(std::move(children)) {}
    static Xml text(const char* name, const QString& text);
    /// <name val="value"/>
    template <class Value>
    static Xml value(const char* name, const Value& value) {
        return Xml(name, {{"val", value}});
    }

    Xml& operator<<(Xml child);
    Xml& operator<<(Attribute attribute);

    /// As a whole part, which declares the prefixes that it uses of a, c, p and r.
    QByteArray document() const;

private:
    const char* name_ = nullptr;
    std::vector<Attribute> attributes_;
    std::vector<Xml> children_;
    QString text_;
};

/// Office measures in English Metric Units, and pictures in pixels at 96 DPI.
constexpr double emusPerPixel = 9525;
inline qint64 emus(double pixels) {
    return qRound64(pixels * emusPerPixel);
}

} // namespace coppice
