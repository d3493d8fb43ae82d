#include "core/base/parallel.h"

#include "core/base/error.h"
#include "core/base/language.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <deque>
#include <mutex>

namespace coppice {

void parallelFor(std::int64_t count, const std::function<void(std::int64_t)>& body) {
    if (count == 1) {
        body(0);
        return;
    }
    const auto inCallersLanguage = [&body, forMachines = ForMachines::isActive()](std::int64_t index) {
        const ForMachines language(forMachines);
        body(index);
    };
    // With a context of its own, a failure in an outer loop cannot end this one early and leave results half made.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // Isolated, a waiting thread takes on no outer task, which would multiply the memory in use.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::int64_t{0}, count, inCallersLanguage, context); });
}

void parallelRanges(std::int64_t count, std::int64_t size,
                    const std::function<void(std::int64_t, std::int64_t)>& body) {
    parallelFor((count + size - 1) / size,
                [&](std::int64_t range) { body(range * size, std::min(count, (range + 1) * size)); });
}

void parallelChains(int chains, int steps, const std::function<void(int, int)>& body) {
    const int turn = (steps + 1) / 2; // a long turn keeps a chain's data in the cache
    std::mutex lock;
    std::deque<std::pair<int, int>> waiting;
    for (int chain = 0; chain < chains; ++chain)
        waiting.emplace_back(chain, 0);
    parallelFor(std::min(chains, threadCount()), [&](std::int64_t /*thread*/) {
        for (std::unique_lock held(lock); !waiting.empty();) {
            const auto [chain, first] = waiting.front();
            waiting.pop_front();
            held.unlock();
            for (int step = first; step < std::min(steps, first + turn); ++step)
                body(chain, step);
            held.lock();
            if (first + turn < steps)
                waiting.emplace_back(chain, first + turn);
        }
    });
}

int threadCount() {
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(tbb::this_task_arena::max_concurrency(), static_cast<int>(allowed));
}

std::shared_ptr<void> limitThreads(int threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace coppice
