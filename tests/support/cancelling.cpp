#include "tests/support/cancelling.h"

#include <future>

namespace coppice::test {

bool stopsMidway(const QString& stage, const std::function<void(Progress&)>& work) {
    // On a busy machine the work can run past the middle unseen, which proves nothing either way.
    for (int attempt = 0; attempt < 50; ++attempt) {
        Progress progress;
        std::future<void> running = std::async(std::launch::async, work, std::ref(progress));
        const auto isMidway = [&] {
            return progress.stage() == stage && progress.fraction() > 0 && progress.fraction() < 0.5;
        };
        while (!isMidway() && running.wait_for(std::chrono::microseconds(50)) != std::future_status::ready) {
        }
        progress.cancel();
        if (!isMidway())
            continue;
        try {
            running.get();
            return false;
        } catch (const Cancelled&) {
            return progress.stage() == stage && progress.fraction() < 1;
        }
    }
    return false;
}

} // namespace coppice::test
