#pragma once

#include "core/base/progress.h"
#include "ui/slides/recorded_shapes.h"
#include "ui/slides/slide_design.h"

namespace coppice {

/// Slides that have been drawn, and can be saved as a .pptx on any thread.
class SlideFile {
public:
    /// The slides are fitted to the design. If any picture needs the GUI thread, so does this.
    SlideFile(SlideDesign design, std::vector<Slide> slides, QString author);

    void write(QIODevice& file, Progress& progress) const;

private:
    PackagePart slidePart(Package& package, std::size_t index, Progress& progress) const;
    PackagePart properties() const;

    SlideDesign design_;
    std::vector<Slide> slides_;
    /// Of each slide's picture.
    std::vector<std::vector<SlideShape>> shapes_;
    QString author_;
};

} // namespace coppice
