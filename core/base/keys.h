#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace coppice {

/// The values of one kind, each with the word that files and flags use for it, and the one that the analyst reads.
template <class Value>
class Keys {
public:
    struct Entry {
        Value value;
        const char* key;
        /// Not yet translated.
        const char* title = "";
        /// Stands under the title in a list of choices. Not yet translated.
        const char* meaning = "";
    };

    Keys(std::initializer_list<Entry> entries) : entries_(entries) {}

    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    /// The position in the list, as a combo box has it.
    int indexOf(const Value& value) const {
        const auto found = std::ranges::find(entries_, value, &Entry::value);
        if (found == entries_.end())
            throw std::logic_error("a value has no key");
        return static_cast<int>(found - entries_.begin());
    }
    const Value& at(int index) const { return entries_.at(index).value; }
    QString key(const Value& value) const { return entries_[indexOf(value)].key; }
    QString title(const Value& value) const { return tr(entries_[indexOf(value)].title); }

    QStringList keys() const {
        QStringList all;
        for (const Entry& entry : entries_)
            all << entry.key;
        return all;
    }
    QStringList titles() const {
        QStringList all;
        for (const Entry& entry : entries_)
            all << tr(entry.title);
        return all;
    }
    QStringList meanings() const {
        QStringList all;
        for (const Entry& entry : entries_)
            all << (*entry.meaning ? tr(entry.meaning) : QString());
        return all;
    }
    std::optional<Value> find(const QString& key) const {
        const qsizetype index = keys().indexOf(key);
        return index < 0 ? std::nullopt : std::optional<Value>(entries_[index].value);
    }
    /// For a word that was typed, in any letter case. Throws an Error that lists the keys.
    Value parse(const QString& word) const {
        if (const std::optional<Value> value = find(word.toLower()))
            return *value;
        throw unknownKey(word, keys());
    }

private:
    std::vector<Entry> entries_;
};

} // namespace coppice
