#include "core/formats/project/project.h"

#include "core/base/files.h"
#include "core/codec/recipe_codec.h"
#include "core/formats/project/codecs.h"
#include "core/recipe/preparation.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QtEndian>

namespace coppice {
namespace {

constexpr QByteArrayView magic("COPPICE\n");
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

/// Measures and hashes what is written to it, and passes it on to `file` unless that is null.
class ChecksumDevice : public QIODevice {
public:
    explicit ChecksumDevice(QIODevice* file) : file_(file) { QIODevice::open(WriteOnly); }

    QByteArray header() const {
        QByteArray bytes = magic.toByteArray().leftJustified(checksumAt, '\0');
        qToLittleEndian(projectFormat, bytes.data() + versionAt);
        qToLittleEndian(length_, bytes.data() + lengthAt);
        return bytes + hash_.result();
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override {
        hash_.addData(QByteArrayView(data, size));
        length_ += size;
        return file_ ? file_->write(data, size) : size;
    }

private:
    QIODevice* file_;
    QCryptographicHash hash_{QCryptographicHash::Sha256};
    qint64 length_ = 0;
};

} // namespace

QStringList inputFiles(const Table& table, const Analysis* analysis) {
    QStringList paths(table.path);
    for (const AddedTable& added : table.options.added)
        paths << added.path;
    if (analysis) {
        for (const SamplePtr& sample : analysis->samples)
            paths << sample->table->path;
        for (const NewTablePtr& fresh : analysis->newTables)
            paths << (fresh->table ? fresh->table->path : QString());
    }
    // The name of a sample, or of standard input, is no file's.
    paths.removeIf([](const QString& path) { return !QFileInfo(path).isAbsolute(); });
    paths.removeDuplicates();
    return paths;
}

AnalysisPtr Project::currentAnalysis() const {
    const ModelResult* result = analysis ? analysis->find(setUp.currentName()) : nullptr;
    return result ? focusedOn(analysis, analysis->indexOf(*result)) : nullptr;
}

bool isProjectFile(const QString& path) {
    QFile file(path);
    return path.endsWith(".coppice", Qt::CaseInsensitive) ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(magic.size()).startsWith(magic));
}

void encodeProject(const Project& project, QIODevice& device, Progress& progress) {
    codec::Encoder encoder(progress);
    QCborMap map{{"table", codec::write(*sourceOf(project.table), encoder)},
                 {"recipe", codec::writeRecipeOf(*project.table)},
                 {"set_up", codec::write(project.setUp)},
                 {"presentation", codec::write(project.presentation)},
                 {"gain_per_positive", project.stakes.gainPerPositive},
                 {"cost_per_row", project.stakes.costPerRow}};
    if (project.analysis)
        map.insert(QStringLiteral("analysis"), codec::write(*project.analysis, encoder));
    encoder.write(map, device);
}

Project decodeProject(const QByteArray& payload, int version, Progress& progress) {
    QCborParserError problem{};
    const codec::Field root(QCborValue::fromCbor(payload, &problem), "project", version);
    root.require(problem.error == QCborError::NoError); // a map that was parsed in part is not safe to look into
    const TablePtr table = codec::readPrepared(root["recipe"], codec::readTable(root["table"], progress), progress);
    Project project{table,
                    version < 3 ? codec::readSharedSettings(root["settings"], *table)
                                : codec::readSetUp(root["set_up"], *table),
                    nullptr,
                    {root["gain_per_positive"].finite(), root["cost_per_row"].finite()}};
    if (root["analysis"].isSet())
        project.analysis = codec::readAnalysis(root["analysis"], project.table, progress);
    if (version < 3 && project.analysis)
        for (const ModelResult& result : project.analysis->models)
            if (project.setUp.indexOf(result.name) < 0) // a reference tree
                project.setUp.add(result.experiment->settings, result.name);
    const AnalysisPtr current = project.currentAnalysis();
    const TreePtr tree = current ? current->tree() : nullptr;
    if (root["presentation"].isSet())
        project.presentation = codec::readPresentation(root["presentation"], tree ? tree->size() : 0);
    return project;
}

void writeProject(QIODevice& file, const Project& project, Progress& progress) {
    const auto encode = [&](QIODevice* output) {
        ChecksumDevice device(output);
        encodeProject(project, device, progress);
        return device.header();
    };
    // The header comes first but is known last. A pipe cannot be rewound, so it takes a rehearsal.
    file.write(file.isSequential() ? encode(nullptr) : QByteArray(headerSize, '\0'));
    const QByteArray header = encode(&file);
    if (!file.isSequential() && file.seek(0))
        file.write(header);
}

void saveProject(const QString& path, const Project& project, Progress& progress) {
    writeAtomically(path, [&](QIODevice& file) { writeProject(file, project, progress); });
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
    const auto version = qFromLittleEndian<quint32>(header.data() + versionAt);
    if (version > projectFormat)
        throw Error(tr("%1 was saved by a newer Coppice, in format %2. This one reads up to format %3: update it to "
                       "open the file.")
                        .arg(name, QString::number(version), QString::number(projectFormat)));
    const QByteArray payload = file.readAll();
    const auto length = qFromLittleEndian<qint64>(header.data() + lengthAt);
    if (payload.size() < length)
        throw Error(cutShort);
    if (payload.size() != length || version == 0 || checksumOf(payload, progress) != header.mid(checksumAt))
        throw Error(
            tr("%1 is damaged: its checksum does not match. Use a backup, or train again from the table.").arg(name));
    try {
        return decodeProject(payload, static_cast<int>(version), progress);
    } catch (const Error& error) {
        throw Error(tr("%1 is damaged: %2. Use a backup, or train again from the table.").arg(name, error.message()));
    }
}

} // namespace coppice
