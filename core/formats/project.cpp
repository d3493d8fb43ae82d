#include "core/formats/project.h"

#include "core/base/files.h"
#include "core/formats/project/codecs.h"

#include <QCryptographicHash>
#include <QDir>
#include <QtEndian>

namespace coppice {
namespace {

constexpr QByteArrayView magic("COPPICE\n");
constexpr quint32 formatVersion = 1;
constexpr qsizetype versionAt = 8;
constexpr qsizetype lengthAt = 12;
constexpr qsizetype checksumAt = 20;
constexpr qsizetype headerSize = 52;

QByteArray checksumOf(const QByteArray& payload, Progress& progress) {
    constexpr qsizetype piece = 1 << 22;
    progress.begin(tr("Checking the project"), payload.size());
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (qsizetype at = 0; at < payload.size(); at += piece) {
        hash.addData(QByteArrayView(payload).sliced(at, std::min(piece, payload.size() - at)));
        progress.advance(piece);
    }
    return hash.result();
}

} // namespace

bool isProjectFile(const QString& path) {
    QFile file(path);
    return path.endsWith(".coppice", Qt::CaseInsensitive) ||
           (file.size() > 0 && file.open(QIODevice::ReadOnly) && file.read(magic.size()).startsWith(magic));
}

QByteArray encodeProject(const Project& project, Progress& progress) {
    QCborMap map{{"table", codec::write(*project.table, progress)},
                 {"settings", codec::write(project.settings)},
                 {"gain_per_positive", project.stakes.gainPerPositive},
                 {"cost_per_row", project.stakes.costPerRow}};
    if (project.analysis)
        map.insert(QStringLiteral("analysis"), codec::write(*project.analysis, progress));
    return map.toCborValue().toCbor();
}

Project decodeProject(const QByteArray& payload, Progress& progress) {
    QCborParserError problem{};
    const codec::Field root(QCborValue::fromCbor(payload, &problem), "project");
    root.require(problem.error == QCborError::NoError); // a map that was parsed in part is not safe to look into
    Project project{codec::readTable(root["table"], progress),
                    codec::readSettings(root["settings"]),
                    nullptr,
                    {root["gain_per_positive"].finite(), root["cost_per_row"].finite()}};
    if (root["analysis"].isSet())
        project.analysis = codec::readAnalysis(root["analysis"], project.table, progress);
    return project;
}

void saveProject(const QString& path, const Project& project, Progress& progress) {
    const QByteArray payload = encodeProject(project, progress);
    QByteArray header = magic.toByteArray().leftJustified(checksumAt, '\0');
    qToLittleEndian(formatVersion, header.data() + versionAt);
    qToLittleEndian<qint64>(payload.size(), header.data() + lengthAt);
    header += checksumOf(payload, progress);
    writeAtomically(path, [&](QIODevice& file) {
        file.write(header);
        file.write(payload);
    });
}

Project loadProject(const QString& path, Progress& progress) {
    QFile file(path);
    openToRead(file);
    const QString name = QDir::toNativeSeparators(path);
    const QByteArray header = file.read(headerSize);
    if (!header.startsWith(magic))
        throw Error(
            tr("%1 is not a Coppice project. Make one with Save in the window, or with train --save.").arg(name));
    const Error cutShort(
        tr("%1 is cut short, perhaps by a copy that did not finish. Copy it again, or use a backup.").arg(name));
    if (header.size() < headerSize)
        throw Error(cutShort);
    if (const auto version = qFromLittleEndian<quint32>(header.data() + versionAt); version > formatVersion)
        throw Error(tr("%1 was saved by a newer Coppice, in format %2. This one reads up to format %3: update it to "
                       "open the file.")
                        .arg(name, QString::number(version), QString::number(formatVersion)));
    const QByteArray payload = file.readAll();
    const auto length = qFromLittleEndian<qint64>(header.data() + lengthAt);
    if (payload.size() < length)
        throw Error(cutShort);
    const QString damaged = tr("%1 is damaged: %2. Use a backup, or train again from the table.");
    if (payload.size() != length || qFromLittleEndian<quint32>(header.data() + versionAt) == 0 ||
        checksumOf(payload, progress) != header.mid(checksumAt))
        throw Error(damaged.arg(name, tr("its checksum does not match")));
    try {
        return decodeProject(payload, progress);
    } catch (const Error& error) {
        throw Error(damaged.arg(name, error.message()));
    }
}

} // namespace coppice
