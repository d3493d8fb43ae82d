#include "app/report_flags.h"

#include "app/flags.h"
#include "ui/drawing/report/report.h"
#include "ui/slides/deck.h"

namespace coppice {
namespace {

/// Those of the report, and then those that only its slides have.
QStringList sectionAndSlideKeys() {
    QStringList keys = reportSectionKeys();
    for (const DeckSection& section : deckSections())
        keys << section.key;
    keys.removeDuplicates();
    return keys;
}

QStringList parseSections(const QString& list) {
    QStringList keys;
    for (const QString& word : list.split(',')) {
        const QString key = word.trimmed().toLower();
        if (key != "all" && !sectionAndSlideKeys().contains(key))
            throw unknownKey(word, sectionAndSlideKeys() << "all");
        keys << (key == "all" ? sectionAndSlideKeys() : QStringList(key));
    }
    return keys;
}

} // namespace

void ReportFlags::declareOn(CLI::App& command) {
    const Flags flags(command, "The report (default: as saved in the project)");
    flags.text("--author", "TEXT", author, "Who wrote it");
    flags.text("--comments", "TEXT", comments, "Your own words, at its start");
    const QByteArray help = ("Only these, or all: " + sectionAndSlideKeys().join(", ")).toUtf8();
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
        saved.leftOut = sectionAndSlideKeys();
        saved.leftOut.removeIf([this](const QString& key) { return only.contains(key); });
        saved.slidesLeftOut = saved.leftOut;
    }
    saved.leftOut << without;
    saved.slidesLeftOut << without;
    return saved;
}

} // namespace coppice
