#pragma once

#include "core/base/keys.h"

#include <CLI/CLI.hpp>

namespace coppice {

/// Declares flags on one command, and stores their values in Qt's types. An Error from storing one is a usage error.
class Flags {
public:
    using Store = std::function<void(const QString&)>;

    Flags(CLI::App& command, std::string group) : command_(command), group_(std::move(group)) {}

    /// Without a `placeholder` for its word, a flag takes none.
    CLI::Option* add(const QString& name, const QString& placeholder, const Store& store, const char* help,
                     bool repeatable = false) const;
    void toggle(const char* name, bool& place, const char* help) const;

    template <class Text>
    CLI::Option* text(const char* name, const char* placeholder, Text& place, const char* help) const {
        return add(name, placeholder, [&place](const QString& word) { place = word; }, help);
    }
    void whole(const char* name, int& place, int least, int most, const char* help) const {
        add(
            name, "N", [=, &place](const QString& word) { place = static_cast<int>(parseWhole(word, least, most)); },
            help);
    }
    template <class Place, class Value>
    void choice(const char* name, Place& place, const Keys<Value>& keys, const char* help) const {
        add(name, keys.keys().join('|'), [&place, keys](const QString& word) { place = keys.parse(word); }, help);
    }

private:
    CLI::App& command_;
    std::string group_;
};

} // namespace coppice
