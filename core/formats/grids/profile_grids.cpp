#include "core/formats/grids/profile_grids.h"

#include "core/analysis/profile/profile_words.h"

namespace coppice {
namespace {

using ProfileCells = std::vector<Grid::Cell>;

std::vector<ProfileCells> rowPerLine(const Profile& profile,
                                     const std::function<ProfileCells(const ProfileLine&)>& cellsOf) {
    std::vector<ProfileCells> rows;
    for (const std::vector<ProfileLine>& lines : profile.columns)
        for (const ProfileLine& line : lines)
            rows.push_back(cellsOf(line));
    return rows;
}

Grid::Cell profileFigureCell(const ProfileLine& line, double value) {
    return {profileFigureText(line, value), line.isMean() && line.column->isDateOrTime() ? undefined : value};
}

Grid::Cell profileCell(const ProfileLine& line, int segment, ProfileMeasure measure) {
    const ProfileLine::Figure& figure = line.figures[segment];
    if (measure == ProfileMeasure::Figure)
        return profileFigureCell(line, figure.value);
    return measure == ProfileMeasure::Index ? Grid::Cell{profileIndexText(line, segment), line.index(segment)}
                                            : Grid::Cell{fixedText(figure.pValue, 4), figure.pValue};
}

ProfileCells profileLabels(const Profile& profile, const ProfileLine& line, const Style& style) {
    return {{style.columnName(line.column->name)}, {profileValueText(line, *profile.experiment, style)}};
}

ProfileCells profileKeys(const ProfileLine& line) {
    return {{line.column->name},
            {line.isMean()              ? QString()
             : line.code == missingCode ? QStringLiteral("(missing)")
                                        : line.column->categories.text(line.code)}};
}

Grid::Cell profileNumber(double value) {
    return {std::isfinite(value) ? exactText(value) : QString(), value};
}

Grid::Cell profileRecord(const ProfileLine& line, double value) {
    return line.isMean() && line.column->isDateOrTime() && !std::isnan(value)
               ? Grid::Cell{line.column->valueText(std::round(value))}
               : profileNumber(value);
}

} // namespace

Grid profileGrid(const ProfilePtr& profile, const Style& style) {
    return Grid::of({{tr("Column"), {}, true},
                     {tr("Value"), {}, true},
                     {segmentTitle(profile->segments.front().choice, profile->tree.get())},
                     {tr("All %1").arg(style.rows())},
                     {tr("Index")},
                     {tr("p-value")}},
                    rowPerLine(*profile, [&](const ProfileLine& line) {
                        ProfileCells cells = profileLabels(*profile, line, style);
                        cells.insert(cells.end(), {profileCell(line, 0, ProfileMeasure::Figure),
                                                   profileFigureCell(line, line.overall),
                                                   profileCell(line, 0, ProfileMeasure::Index),
                                                   profileCell(line, 0, ProfileMeasure::PValue)});
                        return cells;
                    }));
}

Grid profileRecords(const ProfilePtr& profile) {
    return Grid::of({{"column"}, {"value"}, {"segment"}, {"overall"}, {"index"}, {"p_value"}},
                    rowPerLine(*profile, [](const ProfileLine& line) {
                        const ProfileLine::Figure& figure = line.figures.front();
                        ProfileCells cells = profileKeys(line);
                        cells.insert(cells.end(), {profileRecord(line, figure.value), profileRecord(line, line.overall),
                                                   profileNumber(line.index()), profileNumber(figure.pValue)});
                        return cells;
                    }));
}

Grid profilesGrid(const ProfilePtr& profile, ProfileMeasure measure, const Style& style) {
    std::vector<Grid::Heading> headings = {
        {tr("Column"), {}, true}, {tr("Value"), {}, true}, {tr("All %1").arg(style.rows())}};
    ProfileCells sizes = {{style.rowsHeading()}, {}, {}};
    double all = 0;
    for (const Profile::Segment& segment : profile->segments) {
        const auto rows = static_cast<double>(segment.rows);
        headings.push_back({segmentTitle(segment.choice, profile->tree.get())});
        sizes.push_back({countText(rows), rows});
        all += rows;
    }
    sizes[2] = {countText(all), all};
    std::vector<ProfileCells> rows = rowPerLine(*profile, [&](const ProfileLine& line) {
        ProfileCells cells = profileLabels(*profile, line, style);
        cells.push_back(profileFigureCell(line, line.overall));
        for (int segment = 0; segment < std::ssize(line.figures); ++segment)
            cells.push_back(profileCell(line, segment, measure));
        return cells;
    });
    rows.insert(rows.begin(), std::move(sizes));
    return Grid::of(std::move(headings), std::move(rows));
}

Grid profilesRecords(const ProfilePtr& profile) {
    std::vector<Grid::Heading> headings = {{"column"}, {"value"}, {"overall"}};
    for (const Profile::Segment& segment : profile->segments)
        headings.push_back({"leaf_" + QString::number(segment.choice.node)});
    return Grid::of(std::move(headings), rowPerLine(*profile, [](const ProfileLine& line) {
                        ProfileCells cells = profileKeys(line);
                        cells.push_back(profileRecord(line, line.overall));
                        for (const ProfileLine::Figure& figure : line.figures)
                            cells.push_back(profileRecord(line, figure.value));
                        return cells;
                    }));
}

} // namespace coppice
