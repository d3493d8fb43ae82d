#include "core/sources/combining/key_matching.h"

#include "core/base/parallel.h"
#include "core/data/cells.h"
#include "core/data/dates.h"
#include "core/data/reshaping.h"

#include <QHash>

#include <bit>
#include <charconv>
#include <set>

namespace coppice {
namespace {

/// A number's bits, or a text's number within the bits of a NaN.
using KeyBits = std::uint64_t;
constexpr KeyBits noKey = ~KeyBits{0};
constexpr KeyBits textBits = 0x7FF8'0000'0000'0000;

KeyBits keyOfNumber(double number) {
    return std::isnan(number) ? noKey : std::bit_cast<KeyBits>(number + 0.0);
}

/// Numbers the keys that it is given, up to as many as it was made for.
class KeyNumbers {
public:
    explicit KeyNumbers(std::size_t most) : slots_(std::bit_ceil(most + most / 2 + 2)) {}

    int add(KeyBits key) {
        Slot& slot = slots_[placeOf(key)];
        if (slot.key != key)
            slot = {key, count_++};
        return slot.number;
    }
    int find(KeyBits key) const { return slots_[placeOf(key)].number; }
    int count() const { return count_; }

private:
    struct Slot {
        KeyBits key = noKey;
        int number = -1;
    };

    std::size_t placeOf(KeyBits key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = (((key ^ (key >> 32)) * 0x9E37'79B9'7F4A'7C15) >> 32) & mask;
        while (slots_[place].key != key && slots_[place].key != noKey)
            place = (place + 1) & mask;
        return place;
    }

    std::vector<Slot> slots_;
    int count_ = 0;
};

/// Gives the categories of a pair of key columns their meanings.
class KeyMeanings {
public:
    std::vector<KeyBits> ofCategories(const Column& column, ColumnType otherType) {
        QHash<QString, QString> codes;
        for (const auto& [written, category] : column.aliases.asKeyValueRange())
            if (otherType == ColumnType::Number && plainNumber(written.toStdString()))
                codes.insert(category, written);
        std::vector<KeyBits> keys(column.categories.size());
        for (int code = 0; code < column.categories.size(); ++code) {
            const std::string coded = codes.isEmpty() ? "" : codes.value(column.categories.text(code)).toStdString();
            keys[code] = meaningOf(coded.empty() ? column.categories[code] : coded, otherType);
        }
        return keys;
    }

    KeyBits exactly(std::string_view text) { return textBits | texts_.add(std::string(1, '\0').append(text)); }

private:
    /// Longer ones would lose digits.
    static std::optional<double> plainNumber(std::string_view text) {
        double number = 0;
        const char* const end = text.data() + text.size();
        const auto result = std::from_chars(text.data(), end, number, std::chars_format::fixed);
        return result.ec == std::errc() && result.ptr == end && std::abs(number) < 0x1p53 ? std::optional(number)
                                                                                          : std::nullopt;
    }

    KeyBits meaningOf(std::string_view text, ColumnType otherType) {
        if (otherType == ColumnType::Date || otherType == ColumnType::Time)
            return keyOfNumber(valueOfText(text, otherType, {}));
        if (const std::optional<double> number = plainNumber(text))
            return keyOfNumber(*number);
        if (!isAscii(text))
            return textBits |
                   texts_.add(fromUtf8(text).normalized(QString::NormalizationForm_KC).toCaseFolded().toStdString());
        folded_ = std::ranges::all_of(text, isDigit) ? text.substr(text.find_first_not_of('0')) : text;
        for (char& letter : folded_)
            letter = isLetter(letter) ? static_cast<char>(letter | 0x20) : letter;
        return textBits | texts_.add(folded_);
    }

    TextIndex texts_;
    std::string folded_;
};

void addSharedMeanings(const std::vector<KeyBits>& keys, std::set<KeyBits>& shared) {
    KeyNumbers seen(keys.size());
    for (const KeyBits key : keys)
        if (const int known = seen.count(); key != noKey && seen.add(key) < known)
            shared.insert(key);
}

/// Each row's key in each of the two columns.
std::array<std::vector<KeyBits>, 2> keysOfRows(const Column& ours, const Column& theirs) {
    const std::array columns = {&ours, &theirs};
    KeyMeanings meanings;
    std::array<std::vector<KeyBits>, 2> ofCodes, ofRows;
    std::set<KeyBits> shared;
    for (const int side : {0, 1})
        ofCodes[side] = meanings.ofCategories(*columns[side], columns[1 - side]->type);
    // Our north and North are one region, but among identifiers aB3 and Ab3 are two customers.
    if (2 * std::int64_t{ours.categories.size()} > ours.size() && theirs.hasLabels())
        addSharedMeanings(ofCodes[0], shared);
    if (ours.hasLabels())
        addSharedMeanings(ofCodes[1], shared);
    for (const int side : {0, 1}) {
        const Column& column = *columns[side];
        for (int code = 0; code < column.categories.size() && !shared.empty(); ++code)
            if (shared.contains(ofCodes[side][code]))
                ofCodes[side][code] = meanings.exactly(column.categories[code]);
        ofRows[side].resize(column.size());
        for (Row row = 0; row < ofRows[side].size(); ++row)
            ofRows[side][row] = !column.hasLabels()      ? keyOfNumber(column.numbers[row])
                                : column.codeAt(row) < 0 ? noKey
                                                         : ofCodes[side][column.codeAt(row)];
    }
    return ofRows;
}

KeyMatch numbered(const std::vector<KeyBits>& ours, const std::vector<KeyBits>& theirs) {
    KeyNumbers numbers(theirs.size());
    KeyMatch match{std::vector<int>(ours.size()), std::vector<int>(theirs.size())};
    std::ranges::transform(theirs, match.theirs.begin(), [&](KeyBits key) { return numbers.add(key); });
    parallelRanges(std::ssize(ours), 1 << 16, [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t row = begin; row < end; ++row)
            match.ours[row] = numbers.find(ours[row]);
    });
    match.keyCount = numbers.count();
    return match;
}

std::vector<KeyBits> paired(const std::vector<int>& first, const std::vector<int>& second) {
    std::vector<KeyBits> keys(first.size());
    std::ranges::transform(first, second, keys.begin(), [](int one, int other) {
        return one < 0 || other < 0 ? noKey : static_cast<KeyBits>(one) << 32 | static_cast<KeyBits>(other);
    });
    return keys;
}

} // namespace

std::int64_t KeyMatch::matchedRows() const {
    return std::ssize(ours) - std::ranges::count(ours, -1);
}

std::optional<Row> KeyMatch::firstRepeat() const {
    std::vector<bool> wanted(keyCount), seen(keyCount);
    for (const int key : ours)
        if (key >= 0)
            wanted[key] = true;
    for (Row row = 0; row < theirs.size(); ++row) {
        const int key = theirs[row];
        if (key < 0 || !wanted[key])
            continue;
        if (seen[key])
            return row;
        seen[key] = true;
    }
    return std::nullopt;
}

KeyMatch matchKeys(const std::vector<ColumnPtr>& ours, const std::vector<ColumnPtr>& theirs) {
    KeyMatch all;
    for (std::size_t index = 0; index < ours.size(); ++index) {
        const auto keys = keysOfRows(*ours[index], *theirs[index]);
        KeyMatch one = numbered(keys[0], keys[1]);
        all = index == 0 ? std::move(one) : numbered(paired(all.ours, one.ours), paired(all.theirs, one.theirs));
    }
    return all;
}

QString keyText(const std::vector<ColumnPtr>& keys, Row row) {
    QStringList parts;
    for (const ColumnPtr& key : keys)
        parts << key->text(row);
    return quoted(parts.join(", "));
}

} // namespace coppice
