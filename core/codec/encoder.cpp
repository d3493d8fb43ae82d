#include "core/codec/encoder.h"

#include "core/base/parallel.h"

#include <QCborArray>
#include <QCborMap>
#include <QCborStreamWriter>

namespace coppice::codec {
namespace {

/// Lists are marked by tags, which the format itself does not use, numbered from beyond those that Qt knows.
constexpr std::size_t firstTag = 100'000;

} // namespace

QCborValue Encoder::list(const QString& stage, std::int64_t count, std::function<QCborValue(std::int64_t)> item,
                         int atOnce) {
    lists_.push_back({stage, count, std::move(item), atOnce});
    return {QCborTag{firstTag + lists_.size() - 1}, nullptr};
}

void Encoder::write(const QCborValue& value, QIODevice& device) const {
    QCborStreamWriter stream(&device);
    writeValue(value, stream);
}

void Encoder::writeValue(const QCborValue& value, QCborStreamWriter& stream) const {
    if (value.isTag()) {
        writeList(lists_.at(static_cast<std::size_t>(value.tag()) - firstTag), stream);
    } else if (value.isMap()) {
        const QCborMap map = value.toMap();
        stream.startMap(map.size());
        for (const auto& [key, item] : map) {
            writeValue(key, stream);
            writeValue(item, stream);
        }
        stream.endMap();
    } else if (value.isArray()) {
        const QCborArray items = value.toArray();
        stream.startArray(items.size());
        for (const auto& item : items)
            writeValue(item, stream);
        stream.endArray();
    } else {
        QCborValue(value).toCbor(stream);
    }
}

void Encoder::writeList(const List& list, QCborStreamWriter& stream) const {
    progress_.begin(list.stage, list.count);
    stream.startArray(list.count);
    for (std::int64_t first = 0; first < list.count; first += list.atOnce) {
        std::vector<QCborValue> items(std::min<std::int64_t>(list.atOnce, list.count - first));
        parallelFor(std::ssize(items), [&](std::int64_t offset) { items[offset] = list.item(first + offset); });
        for (const QCborValue& item : items)
            writeValue(item, stream);
        progress_.advance(list.atOnce);
    }
    stream.endArray();
}

} // namespace coppice::codec
