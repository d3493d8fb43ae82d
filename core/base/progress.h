#pragma once

#include "core/base/error.h"

#include <QString>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>

namespace coppice {

/// Shared by long work and whoever watches it. Any thread may call any member.
class Progress {
public:
    /// Starts a stage of `steps` steps.
    void begin(const QString& stage, std::int64_t steps) {
        check();
        const std::scoped_lock lock(mutex_);
        stage_ = stage;
        steps_ = std::max<std::int64_t>(steps, 1);
        done_ = 0;
    }
    void advance(std::int64_t steps = 1) {
        done_.fetch_add(steps, std::memory_order_relaxed);
        check();
    }
    /// Throws Cancelled once cancel() was called.
    void check() const {
        if (cancelled())
            throw Cancelled();
    }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
    double fraction() const { return std::min(1.0, static_cast<double>(done_) / static_cast<double>(steps_)); }
    QString stage() const {
        const std::scoped_lock lock(mutex_);
        return stage_;
    }

private:
    mutable std::mutex mutex_;
    QString stage_;
    std::atomic<std::int64_t> steps_ = 1;
    std::atomic<std::int64_t> done_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace coppice
