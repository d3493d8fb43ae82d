#include "core/tree/coded/cut.h"

#include <algorithm>
#include <numeric>

namespace coppice::coded {

Places firstPlaces(std::size_t count) {
    Places places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

std::size_t divide(const Cut& cut, const CodedRows& rows, std::span<std::uint32_t> places, Places& scratch) {
    if (scratch.size() < places.size())
        scratch.resize(places.size());
    const Code* const codes = rows.columns[cut.feature].data();
    std::uint32_t* const waiting = scratch.data();
    std::size_t left = 0;
    std::size_t right = 0;
    // Each place is written to both sides and kept by one, since a branch here is hard to predict.
    for (const std::uint32_t place : places) {
        const auto side = static_cast<std::size_t>(cut.goesRight(codes[place]));
        places[left] = waiting[right] = place;
        left += 1 - side;
        right += side;
    }
    std::copy_n(waiting, right, places.begin() + left);
    return left;
}

std::vector<std::size_t> histogramOffsets(std::span<const Scale> scales, std::span<const int> features) {
    std::vector<std::size_t> offsets = {0};
    for (const int feature : features)
        offsets.push_back(offsets.back() + scales[feature].size());
    return offsets;
}

} // namespace coppice::coded
