#include "core/metrics/tenths.h"

#include <algorithm>

namespace coppice {

std::array<TenthMeans, 10> meansByTenths(const Ranking& ranking) {
    std::array<TenthMeans, 10> tenths{};
    const double size = ranking.rows() / 10;
    for (int end = 1; end <= ranking.segmentCount(); ++end) {
        const ScoreGroup& from = ranking.corners()[end - 1];
        const ScoreGroup& to = ranking.corners()[end];
        for (int tenth = static_cast<int>(from.rows / size); tenth < 10 && tenth * size < to.rows; ++tenth) {
            const double share = (std::min(to.rows, (tenth + 1) * size) - std::max(from.rows, tenth * size)) / size;
            tenths[tenth].predicted += share * to.score;
            tenths[tenth].actual += share * (to.gain - from.gain) / (to.rows - from.rows);
        }
    }
    return tenths;
}

} // namespace coppice
