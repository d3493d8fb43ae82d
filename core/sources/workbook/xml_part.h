#pragma once

#include "core/sources/archive/zip_file.h"

#include <optional>
#include <string_view>

namespace coppice {

/// An element's attributes. They last only as long as the call that receives them.
class XmlAttributes {
public:
    explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

    /// Of the first that has the name, with or without a prefix. Empty if there is none.
    std::string_view operator[](std::string_view name) const;
    QString text(std::string_view name) const;
    /// Throws Damaged if it is there, but no count.
    int count(std::string_view name, int usual) const;

private:
    const char** pairs_;
};

/// Receives an XML document as it is parsed. Elements' names come without their prefix.
class XmlHandler {
public:
    XmlHandler() = default;
    virtual ~XmlHandler() = default;
    Q_DISABLE_COPY_MOVE(XmlHandler)

    virtual void open(std::string_view name, const XmlAttributes& attributes) = 0;
    virtual void close(std::string_view /*name*/) {}
    /// An element's text can come in several pieces.
    virtual void text(std::string_view /*piece*/) {}

    /// The end tag, such as </row>, of an element that makes up most of the document and has a shortcut.
    virtual std::string_view shortcutEnd() const { return {}; }
    /// Is offered all that stands between one such tag and the end of the next. What it declines is parsed as usual.
    virtual bool takeShortcut(std::string_view /*markup*/) { return false; }
};

/// Parses a member as it is unpacked, so that it is never in memory as a whole. Throws Damaged if it is absent too.
void parseXml(const ZipFile& zip, const QString& member, XmlHandler& handler, Progress& progress);
/// For a document of which only the attributes matter.
void forEachElement(const ZipFile& zip, const QString& member, Progress& progress,
                    const std::function<void(std::string_view, const XmlAttributes&)>& handle);

/// Throws Damaged for anything but a count, or a number.
int xmlCount(std::string_view text);
double xmlNumber(std::string_view text);

} // namespace coppice
