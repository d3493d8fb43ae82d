#include "core/sources/workbook/xml_part.h"

#include "core/data/cells.h"
#include "core/sources/damage.h"

#include <charconv>
#include <expat.h>

namespace coppice {
namespace {

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

template <class T>
T parsed(std::string_view text) {
    text = trimmed(text);
    T value{};
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
    if (result.ec != std::errc() || result.ptr != end || (std::is_integral_v<T> && value < 0))
        throw Damaged(tr("%1 stands where a number belongs").arg(quoted(fromUtf8(text))));
    return value;
}

/// Up to the end of the first such end tag; 0 if there is none. It looks for the name's last letter, which is far rarer
/// in markup than a bracket.
std::size_t sizeUpTo(std::string_view markup, std::string_view endTag) {
    const std::string_view last = endTag.substr(endTag.size() - 2);
    for (std::size_t at = markup.find(last); at != std::string_view::npos; at = markup.find(last, at + 1))
        if (markup.substr(0, at + 2).ends_with(endTag))
            return at + 2;
    return 0;
}

class XmlParser {
public:
    XmlParser(QString member, XmlHandler& handler) : member_(std::move(member)), handler_(handler) {
        if (!parser_)
            throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetStartElementHandler(parser_.get(), [](void* user, const char* name, const char** pairs) {
            guarded(user, [&](XmlParser& self) {
                constexpr int mostDepth = 500;
                if (++self.depth_ > mostDepth)
                    throw self.damage(tr("elements nest too deeply"));
                self.handler_.open(withoutPrefix(name), XmlAttributes(pairs));
            });
        });
        XML_SetEndElementHandler(parser_.get(), [](void* user, const char* name) {
            guarded(user, [&](XmlParser& self) {
                --self.depth_;
                XML_Parser parser = self.parser_.get();
                self.endOfLastClosed_ = XML_GetCurrentByteIndex(parser) + XML_GetCurrentByteCount(parser);
                self.handler_.close(withoutPrefix(name));
            });
        });
        XML_SetCharacterDataHandler(parser_.get(), [](void* user, const char* text, int size) {
            guarded(user, [&](XmlParser& self) { self.handler_.text({text, text + size}); });
        });
        // Entities could make a few bytes stand for very many, and no spreadsheet program declares any.
        XML_SetEntityDeclHandler(parser_.get(), [](void* user, auto... /*declaration*/) {
            guarded(user, [](XmlParser& self) { throw self.damage(tr("it declares an entity")); });
        });
    }
    ~XmlParser() = default;
    Q_DISABLE_COPY_MOVE(XmlParser)

    void add(std::string_view block) {
        const std::string_view end = handler_.shortcutEnd();
        if (end.empty()) {
            feed(block);
            return;
        }
        waiting_ += block;
        std::string_view rest = waiting_;
        for (std::size_t size = sizeUpTo(rest, end); size > 0; size = sizeUpTo(rest, end)) {
            const std::string_view markup = rest.substr(0, size);
            rest.remove_prefix(markup.size());
            if (isAfterShortcutEnd_ && handler_.takeShortcut(markup))
                continue;
            feed(markup);
            // The same bytes within a comment close nothing.
            isAfterShortcutEnd_ = endOfLastClosed_ == fed_;
        }
        if (constexpr std::size_t longestShortcut = 100'000; rest.size() > longestShortcut) {
            feed(std::exchange(rest, {}));
            isAfterShortcutEnd_ = false;
        }
        waiting_.erase(0, waiting_.size() - rest.size());
    }
    void finish() {
        if (!waiting_.empty())
            feed(waiting_);
        feed({});
    }

private:
    /// An empty block ends the document.
    void feed(std::string_view block) {
        fed_ += std::ssize(block);
        const XML_Status status =
            XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), block.empty() ? 1 : 0);
        if (failure_)
            std::rethrow_exception(failure_);
        if (status != XML_STATUS_OK)
            throw damage(QString::fromUtf8(XML_ErrorString(XML_GetErrorCode(parser_.get()))));
        // Expat keeps an unfinished tag, and scans it again for every block.
        constexpr std::size_t longestTag = 8'000'000;
        unanswered_ += block.size();
        if (unanswered_ > longestTag)
            throw damage(tr("a tag is too long"));
    }

    /// No exception may pass through Expat, which is C.
    template <class Work>
    static void guarded(void* user, const Work& work) noexcept {
        auto& self = *static_cast<XmlParser*>(user);
        self.unanswered_ = 0;
        try {
            if (!self.failure_)
                work(self);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    Damaged damage(const QString& problem) const {
        return Damaged(tr("its part %1 is malformed (%2)").arg(quoted(member_), problem));
    }

    QString member_;
    XmlHandler& handler_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure_;
    int depth_ = 0;
    /// The bytes that were fed since Expat last reported anything.
    std::size_t unanswered_ = 0;
    std::string waiting_;
    XML_Index fed_ = 0;
    XML_Index endOfLastClosed_ = -1;
    bool isAfterShortcutEnd_ = false;
};

class ElementVisitor : public XmlHandler {
public:
    explicit ElementVisitor(const std::function<void(std::string_view, const XmlAttributes&)>& handle)
        : handle_(handle) {}
    void open(std::string_view name, const XmlAttributes& attributes) override { handle_(name, attributes); }

private:
    const std::function<void(std::string_view, const XmlAttributes&)>& handle_;
};

} // namespace

std::string_view XmlAttributes::operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair; pair += 2)
        if (const std::string_view own = *pair;
            own.ends_with(name) && (own.size() == name.size() || own[own.size() - name.size() - 1] == ':'))
            return pair[1];
    return {};
}

QString XmlAttributes::text(std::string_view name) const {
    return fromUtf8((*this)[name]);
}

int XmlAttributes::count(std::string_view name, int usual) const {
    const std::string_view value = (*this)[name];
    return value.empty() ? usual : xmlCount(value);
}

void parseXml(const ZipFile& zip, const QString& member, XmlHandler& handler, Progress& progress) {
    const ZipFile::Member* const found = zip.find(member);
    if (!found)
        throw Damaged(tr("its part %1 is absent").arg(quoted(member)));
    XmlParser parser(member, handler);
    zip.read(*found, progress, [&](std::string_view block) { parser.add(block); });
    parser.finish();
}

void forEachElement(const ZipFile& zip, const QString& member, Progress& progress,
                    const std::function<void(std::string_view, const XmlAttributes&)>& handle) {
    ElementVisitor visitor(handle);
    parseXml(zip, member, visitor, progress);
}

int xmlCount(std::string_view text) {
    return parsed<int>(text);
}

double xmlNumber(std::string_view text) {
    return parsed<double>(text);
}

} // namespace coppice
