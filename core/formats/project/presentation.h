#pragma once

#include "core/analysis/wording/style.h"
#include "core/codec/field.h"
#include "core/formats/project/report_choices.h"
#include "core/formats/scoring/list_choices.h"
#include "core/formats/sql/sql_dialect.h"
#include "core/validation/choices.h"

#include <QSizeF>

namespace coppice {

/// What a picture is exported on.
struct PageKind {
    const char* key;
    /// Not yet translated.
    const char* title;
    /// In points; empty for a picture as large as its content, and for a size of the analyst's own.
    QSizeF points;
};

const std::vector<PageKind>& pageKinds();
/// For a page's key, or a size in centimetres such as "24x13.5". Throws a usage error for anything else.
QSizeF parsePage(const QString& word);

/// The sides of a page of one's own, in centimetres.
constexpr double leastPageSide = 8;
constexpr double mostPageSide = 500;
constexpr double pointsPerCentimetre = 72 / 2.54;

/// What the Export dialog was last set to.
struct ExportChoices {
    /// Of pictures.
    QString format = QStringLiteral("png");
    QString page = QStringLiteral("slide");
    QSizeF ownCentimetres{16, 10};
    int dpi = 200;
    int depth = 0;
    int mostLeaves = 0;
    bool morePages = false;
    QString sqlTable = QStringLiteral("data");
    /// The path of the other table that a list was last taken from.
    QString listTable = {};
    SqlDialect dialect = SqlDialect::Ansi;
    ReportChoices report = {};
    ListChoices list = {};

    /// Empty for a picture as large as its content.
    QSizeF pagePoints() const;
    bool operator==(const ExportChoices&) const = default;
};

/// What the CAP tab shows.
struct ChartChoices {
    /// A chart's key. One that the analysis lacks gives way to the first.
    QString view = QStringLiteral("cap");
    bool counts = false;
    bool showTraining = true;
    bool band = false;
    QStringList hiddenCurves;
    std::optional<double> cutoff;

    bool operator==(const ChartChoices&) const = default;
};

/// All that the analyst has set about how results are shown.
struct Presentation {
    Style style;
    TreeLayout treeLayout = TreeLayout::Auto;
    /// Nodes of the current model's tree; nothing if it is folded as it first appears.
    std::optional<std::vector<int>> folded;
    ChartChoices chart;
    ExportChoices exporting;
    ValidationChoices validation = {};

    bool operator==(const Presentation&) const = default;
};

/// `now` with those choices of `earlier` that the analyst would miss, as against where they last looked.
Presentation withWorkOf(const Presentation& earlier, Presentation now);
inline bool differsInWork(const Presentation& one, const Presentation& other) {
    return withWorkOf(one, other) != other;
}

namespace codec {

QCborMap write(const Presentation& presentation);
/// `nodes` is the size of the current model's tree.
Presentation readPresentation(const Field& field, int nodes);

} // namespace codec

} // namespace coppice
