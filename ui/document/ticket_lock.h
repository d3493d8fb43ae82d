#pragma once

#include "core/base/progress.h"

#include <future>
#include <memory>

namespace coppice {

/// Lets jobs that run side by side finish in the order in which they began, so that an earlier save cannot overwrite a
/// later one.
class TicketLock {
public:
    class Ticket {
    public:
        /// Waits until the ticket before is over. This one lasts as long as any copy of it.
        void await(const Progress& progress) const {
            while (before_.valid() && before_.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready)
                progress.check();
        }

    private:
        friend TicketLock;

        std::shared_future<void> before_;
        /// Its future becomes ready when the last copy goes.
        std::shared_ptr<std::promise<void>> own_ = std::make_shared<std::promise<void>>();
    };

    Ticket take() {
        Ticket ticket;
        ticket.before_ = std::exchange(last_, ticket.own_->get_future().share());
        return ticket;
    }

private:
    std::shared_future<void> last_;
};

} // namespace coppice
