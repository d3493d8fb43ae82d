#include "core/formats/office/xml.h"

#include <QXmlStreamWriter>

#include <algorithm>
#include <functional>

namespace coppice {
namespace {

/// XML has no room for control characters, or half of a pair of surrogates.
QString legalInXml(const QString& text) {
    if (std::ranges::all_of(text, [](QChar letter) { return letter >= u' ' && letter.unicode() < 0xd800; }))
        return text;
    QList<uint> letters = text.toUcs4();
    std::ranges::replace_if(letters, [](uint letter) { return letter < ' ' || (letter | 1U) == 0xffff; }, ' ');
    return QString::fromUcs4(std::u32string(letters.begin(), letters.end()).c_str());
}

} // namespace

Xml Xml::text(const char* name, const QString& text) {
    Xml element(name);
    element.text_ = text;
    return element;
}

Xml& Xml::operator<<(Xml child) {
    children_.push_back(std::move(child));
    return *this;
}

Xml& Xml::operator<<(Attribute attribute) {
    attributes_.push_back(std::move(attribute));
    return *this;
}

QByteArray Xml::document() const {
    QByteArray bytes;
    QXmlStreamWriter writer(&bytes);
    writer.writeStartDocument("1.0", true);
    const std::function<void(const Xml&)> write = [&](const Xml& element) {
        if (!element.name_) {
            std::ranges::for_each(element.children_, write);
            return;
        }
        writer.writeStartElement(element.name_);
        if (&element == this && name_[1] == ':') {
            const QString schemas = "http://schemas.openxmlformats.org/";
            writer.writeAttribute("xmlns:a", schemas + "drawingml/2006/main");
            writer.writeAttribute("xmlns:c", schemas + "drawingml/2006/chart");
            writer.writeAttribute("xmlns:p", schemas + "presentationml/2006/main");
            writer.writeAttribute("xmlns:r", schemas + "officeDocument/2006/relationships");
        }
        for (const Attribute& attribute : element.attributes_)
            writer.writeAttribute(attribute.name, legalInXml(attribute.value));
        if (element.text_ == u"\t") // as between the parts of a line
            writer.writeCharacters(element.text_);
        else if (!element.text_.isEmpty())
            writer.writeCharacters(legalInXml(element.text_));
        std::ranges::for_each(element.children_, write);
        writer.writeEndElement();
    };
    write(*this);
    writer.writeEndDocument();
    return bytes;
}

} // namespace coppice
