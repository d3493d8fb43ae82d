#include "app/report_flags.h"

#include "app/flags.h"
#include "ui/drawing/report/report.h"

namespace coppice {
namespace {

QStringList parseSections(const QString& list) {
    QStringList keys;
    for (const QString& word : list.split(',')) {
        const QString key = word.trimmed().toLower();
        if (key != "all" && !reportSectionKeys().contains(key))
            throw unknownKey(word, reportSectionKeys() << "all");
        keys << (key == "all" ? reportSectionKeys() : QStringList(key));
    }
    return keys;
}

} // namespace

void ReportFlags::declareOn(CLI::App& command) {
    const Flags flags(command, "The report (default: as saved in the project)");
    flags.text("--author", "TEXT", author, "Who wrote it");
    flags.text("--comments", "TEXT", comments, "Your own words, at its start");
    const QByteArray help = ("Only these, or all: " + reportSectionKeys().join(", ")).toUtf8();
    flags.add(
        "--sections", "LIST", [this](const QString& list) { only << parseSections(list); }, help.constData(), true);
    flags.add(
        "--without", "LIST", [this](const QString& list) { without << parseSections(list); },
        "Leave these sections out", true);
}

ReportChoices ReportFlags::appliedTo(ReportChoices saved) const {
    saved.author = author.value_or(saved.author);
    saved.comments = comments.value_or(saved.comments);
    if (!only.isEmpty()) {
        saved.leftOut = reportSectionKeys();
        saved.leftOut.removeIf([this](const QString& key) { return only.contains(key); });
    }
    saved.leftOut << without;
    return saved;
}

} // namespace coppice
