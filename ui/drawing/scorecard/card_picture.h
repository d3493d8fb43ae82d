#pragma once

#include "core/formats/scorecard/card_words.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// The whole card, with a block of bins and points for each characteristic, in as many columns as suit the room.
Picture cardPicture(const CardWords& words, const Theme& theme);
/// The same in columns that fill `width`, and as tall as they need. A spot's row is the position of its characteristic.
Picture cardPictureAcross(double width, const CardWords& words, const Theme& theme);

} // namespace coppice
