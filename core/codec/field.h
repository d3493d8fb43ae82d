#pragma once

#include "core/base/keys.h"
#include "core/base/memory.h"

#include <QCborArray>
#include <QCborMap>
#include <QStringList>
#include <QtEndian>

#include <functional>
#include <optional>

namespace coppice::codec {

/// A value in a project file. Each way of reading it throws an Error that names it if it holds something else.
class Field {
public:
    Field(QCborValue value, const char* name, int version) : value_(std::move(value)), name_(name), version_(version) {}

    /// The format version of the file that it is part of.
    int version() const { return version_; }

    Field operator[](const char* key) const;
    bool isSet() const { return !value_.isUndefined() && !value_.isNull(); }
    void require(bool condition) const;

    bool flag() const;
    qint64 integer(qint64 least, qint64 most) const;
    int count(int least = 0) const { return static_cast<int>(integer(least, std::numeric_limits<int>::max())); }
    double finite() const;
    QString text() const;
    QStringList texts() const;
    std::vector<Field> items() const;
    /// The entries of a map whose keys are text.
    std::vector<std::pair<QString, Field>> entries() const;
    template <class Value>
    Value choice(const Keys<Value>& keys) const {
        const std::optional<Value> value = keys.find(text());
        require(value.has_value());
        return *value;
    }
    /// What `read` makes of it, if it is set.
    template <class Read>
    auto optional(Read read) const -> std::optional<std::invoke_result_t<Read, Field>> {
        return isSet() ? std::optional(std::invoke(read, *this)) : std::nullopt;
    }

    /// What packBytes() was given.
    QByteArray bytes() const;
    /// What pack() was given. If `size` is given, it must have so many values.
    template <class T>
    Buffer<T> array(std::optional<std::size_t> size = {}) const {
        const QByteArray packed = bytes();
        Buffer<T> values(packed.size() / sizeof(T));
        require(packed.size() % sizeof(T) == 0 && values.size() == size.value_or(values.size()));
        if (!values.empty())
            qFromLittleEndian<T>(packed.constData(), std::ssize(values), values.data());
        return values;
    }

private:
    QCborValue value_;
    const char* name_;
    int version_;
};

/// A few bytes as they are; many as a list of blocks, compressed in parallel.
QCborValue packBytes(const QByteArray& bytes);

/// One little-endian T for each item.
template <class T, class Items, class Projection = std::identity>
QCborValue pack(const Items& items, Projection projection = {}) {
    QByteArray bytes(std::ssize(items) * qsizetype{sizeof(T)}, Qt::Uninitialized);
    char* next = bytes.data();
    for (const auto& item : items) {
        qToLittleEndian(static_cast<T>(std::invoke(projection, item)), next);
        next += sizeof(T);
    }
    return packBytes(bytes);
}

template <class T>
QCborValue orNull(const std::optional<T>& value) {
    return value ? QCborValue(*value) : QCborValue(nullptr);
}

/// Small enough to square and sum.
inline bool isModest(double value) {
    return std::abs(value) < 1e125;
}

} // namespace coppice::codec
