#pragma once

#include "core/base/keys.h"

#include <QMap>

#include <set>

namespace coppice {

struct Experiment;

enum class Palette : std::uint8_t { Colour, Grey };
/// `Auto` is the first of the others that can be read in the room that there is.
enum class TreeLayout : std::uint8_t { Auto, Down, Right, List };
/// What a picture can do without.
enum class PicturePart : std::uint8_t { Title, Subtitle, Footer, Legend, Reading, ReferenceCurves };
/// What a tree's cards, and the table that ends its lines, can show.
enum class LeafColumn : std::uint8_t {
    Rate,
    Bar,
    HoldoutRate,
    Size,
    Share,
    Amount,
    Name,
    Decision,
    Prediction,
    Classes,
    Impurity,
    Test
};

const Keys<Palette>& palettes();
const Keys<TreeLayout>& treeLayouts();
const Keys<PicturePart>& pictureParts();
/// In the order in which they are drawn.
const Keys<LeafColumn>& leafColumns();

/// Nodes of a tree that are lit, and what a legend says of them.
struct Highlight {
    std::vector<int> nodes;
    QString label;
};

/// The analyst's own words on one picture. Each is empty for Coppice's.
struct Captions {
    QString title = {};
    QString subtitle = {};
    QString across = {};
    QString up = {};

    bool operator==(const Captions&) const = default;
};

/// How pictures look and what they call things. It changes no figure, and reaches no JSON or SQL, and no CSV
/// but for the names in a scored row's reason.
struct Style {
    Palette palette = Palette::Colour;
    /// Each is "#rrggbb", or empty for Coppice's: the first model's curve, high rates, and low rates.
    QString mainColour;
    QString highColour;
    QString lowColour;
    /// Of the curves after the first.
    QStringList otherColours;
    /// A family; empty for Inter.
    QString font;
    /// The path of a PowerPoint file whose design slides take; empty for plain slides.
    QString slideTemplate;
    /// A PNG; empty for none.
    QByteArray logo;
    /// By the key of the picture's export.
    QMap<QString, Captions> captions;
    /// "customer" and "customers"; empty for "row" and "rows".
    QString rowWord;
    QString rowsWord;
    /// Display names, by the names in the table.
    QMap<QString, QString> columnNames;
    QMap<QString, QString> classNames;
    std::set<PicturePart> hiddenParts;
    /// The usual ones that are turned off, and the others that are turned on.
    std::set<LeafColumn> hiddenLeafColumns;
    std::set<LeafColumn> addedLeafColumns = {};

    bool operator==(const Style&) const = default;

    bool isGrey() const { return palette == Palette::Grey; }
    bool hasOwnColours() const { return !(mainColour + highColour + lowColour).isEmpty() || !otherColours.isEmpty(); }
    bool shows(PicturePart part) const { return !hiddenParts.contains(part); }
    bool shows(LeafColumn column) const;
    void toggle(PicturePart part);
    void toggle(LeafColumn column);
    QString columnName(const QString& name) const { return columnNames.value(name, name); }
    QString className(const QString& name) const { return classNames.value(name, name.simplified()); }
    /// "customers", "Customers" and "1,234 customers".
    QString rows() const;
    QString rowsHeading() const;
    QString rowsText(double count) const;
    /// "BAD = 1" in display names; a positive class that has one stands alone. In regression, the target.
    QString outcomeText(const Experiment& experiment) const;
};

} // namespace coppice
