#include "core/base/error.h"
#include "tests/support/packed_files.h"
#include "ui/slides/slide_template.h"

#include <QBuffer>

#include <cstdlib>

/// A change to a zip archive only breaks its checksum, so the parts are packed after they were changed. A template must
/// be refused, or have room within its slides and link only to parts that it holds.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice;
    const QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    try {
        const SlideTemplate house =
            readTemplate(bytes.startsWith('|') ? test::zipOfListing(bytes) : bytes, "fuzz.pptx");
        if (house.content.room.isEmpty() || !QRectF(QPointF(), house.pixels()).contains(house.content.room))
            std::abort();
        for (const auto& [name, part] : house.package.parts)
            for (const PackagePart::Link& link : part.links)
                if (!link.isExternal && link.target != SlideTemplate::firstSlide &&
                    !house.package.parts.contains(link.target))
                    std::abort();
        withColoursOf(house, {});
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        house.package.write(file);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
