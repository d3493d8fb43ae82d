#include "ui/output/profile_exports.h"

#include "core/formats/grids/profile_grids.h"
#include "core/formats/grids/workbook.h"
#include "ui/drawing/profile/profile_bars.h"

namespace coppice {
namespace {

ProfilePtr requestedProfile(const ExportRequest& request, Progress& progress) {
    return profileOf(*request.analysis, request.analysis->current(),
                     request.segment.value_or(SegmentChoice{.node = request.node}), progress);
}

PreparedExport asCsv(Grid grid) {
    return prepareExport(
        [grid = std::move(grid)](QIODevice& file, Progress& progress) { writeCsv(file, grid, progress); });
}

PreparedExport asWorkbook(std::vector<Sheet> sheets) {
    return prepareExport(
        [sheets = std::move(sheets)](QIODevice& file, Progress& progress) { writeWorkbook(file, sheets, progress); });
}

PreparedExport prepareProfile(const ExportRequest& request, Progress& progress) {
    const ProfilePtr profile = requestedProfile(request, progress);
    return request.format == "xlsx" ? asWorkbook({sheetOf("Profile", profileGrid(profile, request.style))})
                                    : asCsv(profileRecords(profile));
}

PreparedExport prepareProfiles(const ExportRequest& request, Progress& progress) {
    const ProfilePtr all = profileOfLeaves(*request.analysis, request.analysis->current(), progress);
    if (request.format != "xlsx")
        return asCsv(profilesRecords(all));
    return asWorkbook({sheetOf("Shares and means", profilesGrid(all, ProfileMeasure::Figure, request.style)),
                       sheetOf("Index", profilesGrid(all, ProfileMeasure::Index, request.style)),
                       sheetOf("p-values", profilesGrid(all, ProfileMeasure::PValue, request.style))});
}

} // namespace

std::vector<Export> profileExports() {
    return {{.key = "profile",
             .title = QT_TR_NOOP("Profile of the segment"),
             .formats = imageFormats().keys() << "csv" << "xlsx",
             .applies =
                 [](const ExportRequest& request) {
                     const bool needsTree =
                         !request.segment || request.segment->kind != SegmentChoice::Kind::AboveCutoff;
                     return (request.segment || request.node > 0) && (!needsTree || request.analysis->tree());
                 },
             .picture =
                 [](const ExportRequest& request) {
                     Progress brief;
                     return profilePicture(requestedProfile(request, brief), request.theme());
                 },
             .document = prepareProfile},
            {.key = "profiles",
             .title = QT_TR_NOOP("Profiles of all segments"),
             .formats = {"csv", "xlsx"},
             .applies = [](const ExportRequest& request) { return request.analysis->tree() != nullptr; },
             .document = prepareProfiles}};
}

} // namespace coppice
