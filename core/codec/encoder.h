#pragma once

#include "core/base/progress.h"

#include <QCborValue>
#include <QIODevice>

#include <deque>
#include <functional>

namespace coppice::codec {

/// Writes a project's values. Long lists are made item by item as they are written, so that saving needs little memory.
class Encoder {
public:
    explicit Encoder(Progress& progress) : progress_(progress) {}

    /// Stands for an array of `count` items, of which `atOnce` are made together, in parallel. Whatever `item` refers
    /// to must last until write() has returned.
    QCborValue list(const QString& stage, std::int64_t count, std::function<QCborValue(std::int64_t)> item,
                    int atOnce = 1);
    void write(const QCborValue& value, QIODevice& device) const;

private:
    struct List {
        QString stage;
        std::int64_t count;
        std::function<QCborValue(std::int64_t)> item;
        int atOnce;
    };

    void writeValue(const QCborValue& value, QCborStreamWriter& stream) const;
    void writeList(const List& list, QCborStreamWriter& stream) const;

    Progress& progress_;
    std::deque<List> lists_;
};

} // namespace coppice::codec
