#include "core/sources/workbook/plain_row.h"

#include "core/data/cells.h"

namespace coppice {
namespace {

class MarkupCursor {
public:
    explicit MarkupCursor(std::string_view markup) : rest_(markup) {}

    bool atEnd() const { return rest_.empty(); }
    bool pass(std::string_view expected) {
        const bool isThere = rest_.starts_with(expected);
        rest_.remove_prefix(isThere ? expected.size() : 0);
        return isThere;
    }
    std::string_view takeWhile(const auto& belongs) {
        const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
        rest_.remove_prefix(taken.size());
        return taken;
    }
    std::string_view takeText(unsigned char end) {
        return takeWhile([end](unsigned char byte) {
            return byte >= ' ' && byte < 0x7F && byte != '&' && byte != '<' && byte != end;
        });
    }
    /// Calls `use(name, value)` for each.
    bool passAttributes(const auto& use) {
        while (pass(" ")) {
            const std::string_view name =
                takeWhile([](char byte) { return isLetter(byte) || isDigit(byte) || byte == ':'; });
            if (name.empty() || !pass("=\""))
                return false;
            use(name, takeText('"'));
            if (!pass("\""))
                return false;
        }
        return true;
    }

private:
    std::string_view rest_;
};

bool readPlainCell(MarkupCursor& at, PlainRow::Cell& cell) {
    const auto note = [&](std::string_view name, std::string_view value) {
        if (name == "r")
            cell.reference = value;
        else if (name == "s")
            cell.style = value;
        else if (name == "t")
            cell.type = value;
    };
    if (!at.passAttributes(note))
        return false;
    if (at.pass("><v>")) {
        cell.text = at.takeText('<');
        return at.pass("</v></c>");
    }
    cell.isInline = at.pass("><is><t>") || at.pass(R"(><is><t xml:space="preserve">)");
    if (!cell.isInline)
        return at.pass("/>") || at.pass("></c>");
    cell.text = at.takeText('<');
    return at.pass("</t></is></c>");
}

} // namespace

bool PlainRow::read(std::string_view markup) {
    number = {};
    cells.clear();
    MarkupCursor at(markup);
    const auto note = [&](std::string_view name, std::string_view value) { number = name == "r" ? value : number; };
    if (!at.pass("<row") || !at.passAttributes(note) || !at.pass(">"))
        return false;
    while (at.pass("<c"))
        if (!readPlainCell(at, cells.emplace_back()))
            return false;
    return at.pass("</row>") && at.atEnd();
}

} // namespace coppice
