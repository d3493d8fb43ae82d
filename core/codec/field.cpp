#include "core/codec/field.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <cmath>

namespace coppice::codec {
namespace {

constexpr qsizetype blockBytes = 1 << 20;
constexpr qsizetype mostUncompressed = 4096;

} // namespace

Field Field::operator[](const char* key) const {
    require(value_.isMap());
    return {value_.toMap().value(QLatin1String(key)), key, version_};
}

void Field::require(bool condition) const {
    if (!condition)
        throw Error(tr("its part %1 is malformed").arg(quoted(name_)));
}

bool Field::flag() const {
    require(value_.isBool());
    return value_.toBool();
}

qint64 Field::integer(qint64 least, qint64 most) const {
    require(value_.isInteger() && value_.toInteger() >= least && value_.toInteger() <= most);
    return value_.toInteger();
}

double Field::finite() const {
    require((value_.isDouble() || value_.isInteger()) && std::isfinite(value_.toDouble()));
    return value_.toDouble();
}

QString Field::text() const {
    require(value_.isString());
    return value_.toString();
}

QStringList Field::texts() const {
    QStringList all;
    for (const Field& item : items())
        all << item.text();
    return all;
}

std::vector<Field> Field::items() const {
    require(value_.isArray());
    const QCborArray list = value_.toArray();
    std::vector<Field> all;
    for (const auto& item : list)
        all.emplace_back(item, name_, version_);
    return all;
}

std::vector<std::pair<QString, Field>> Field::entries() const {
    require(value_.isMap());
    const QCborMap map = value_.toMap();
    std::vector<std::pair<QString, Field>> all;
    for (const auto& entry : map)
        all.emplace_back(Field(entry.first, name_, version_).text(), Field(entry.second, name_, version_));
    return all;
}

QByteArray Field::bytes() const {
    if (value_.isByteArray())
        return value_.toByteArray();
    const std::vector<Field> blocks = items();
    std::vector<QByteArray> pieces(blocks.size());
    parallelFor(std::ssize(blocks), [&](std::int64_t index) {
        const QByteArray block = blocks[index].value_.toByteArray();
        // The stated size is checked first, since qUncompress allocates whatever it says.
        const quint32 size = block.size() > 4 ? qFromBigEndian<quint32>(block.constData()) : 0;
        require(size > 0 && size <= blockBytes);
        pieces[index] = qUncompress(block);
        require(pieces[index].size() == size);
    });
    QByteArray joined;
    for (QByteArray& piece : pieces)
        joined += std::exchange(piece, {});
    return joined;
}

QCborValue packBytes(const QByteArray& bytes) {
    if (bytes.size() <= mostUncompressed)
        return bytes;
    std::vector<QByteArray> blocks((bytes.size() + blockBytes - 1) / blockBytes);
    parallelRanges(bytes.size(), blockBytes, [&](std::int64_t begin, std::int64_t end) {
        blocks[begin / blockBytes] =
            qCompress(reinterpret_cast<const uchar*>(bytes.constData()) + begin, end - begin, 1);
        if (blocks[begin / blockBytes].isEmpty())
            throw std::bad_alloc();
    });
    QCborArray list;
    for (const QByteArray& block : blocks)
        list.append(block);
    return list;
}

} // namespace coppice::codec
