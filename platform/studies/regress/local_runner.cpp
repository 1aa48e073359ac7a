#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <list>
#include <vector>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/interruption.h"
#include "base/process.h"
#include "platform/studies/regress/runner.h"
#include "platform/studies/regress/worker.h"

namespace pqvp::platform {
namespace {

/// A process that works on one case after another. One for each case would cost more with each
/// result that the runner holds, since a fork copies its page tables.
class Worker {
public:
    explicit Worker(const Batch& batch) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            throw InputError{"cannot make a channel to a worker: {}", std::strerror(errno)};
        }
        channel_ = Descriptor{ends[0]};
        Descriptor workers_end{ends[1]};
        process_.emplace([&] {
            channel_ = Descriptor{std::move(workers_end)};  // Closes the runner's end.
            serve(batch);
            return true;
        });
    }

    void assign(std::size_t index) {
        index_ = index;
        send(channel(), &index_, sizeof index_, MSG_NOSIGNAL);
    }

    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] int channel() const { return channel_.get(); }
    bool is_alive() { return !process_->has_ended(); }
    void interrupt() { process_->signal(SIGTERM); }

    /// Once the channel is ready. Gives the reason for the case, should it have no result.
    std::string collect() {
        std::size_t echo = 0;
        const int status = recv(channel(), &echo, sizeof echo, 0) > 0 ? 0 : process_->wait();
        return status < 0 ? fmt::format("its worker was ended by signal {}", -status)
                          : "its worker left no result";
    }

private:
    void serve(const Batch& batch) {
        while (recv(channel(), &index_, sizeof index_, 0) > 0) {
            work_on(*batch.cases[index_], batch.folder);
            if (interrupted()) {
                return;
            }
            send(channel(), &index_, sizeof index_, MSG_NOSIGNAL);
        }
    }

    Descriptor channel_;
    std::optional<Process> process_;
    std::size_t index_ = 0;
};

/// One that is done with its case, or else the end, after a signal.
std::list<Worker>::iterator wait_for_any(std::list<Worker>& workers) {
    std::vector<pollfd> channels;
    for (const Worker& worker : workers) {
        channels.push_back({.fd = worker.channel(), .events = POLLIN});
    }
    poll(channels.data(), channels.size(), -1);
    const auto ready = std::ranges::find_if(channels, [](auto one) { return one.revents != 0; });
    return std::next(workers.begin(), ready - channels.begin());
}

}  // namespace

void run_locally(const Batch& batch) {
    std::list<Worker> workers;
    std::size_t next = 0;
    const auto has_work = [&] { return next < batch.cases.size() && !interrupted(); };
    while (has_work() || !workers.empty()) {
        if (has_work() && workers.size() < batch.jobs) {
            workers.emplace_back(batch).assign(next++);
            continue;
        }
        if (interrupted()) {
            std::ranges::for_each(workers, &Worker::interrupt);
        }
        const auto worker = wait_for_any(workers);
        if (worker == workers.end()) {
            continue;
        }
        batch.ended(*batch.cases[worker->index()], worker->collect());
        if (worker->is_alive() && has_work()) {
            worker->assign(next++);
        } else {
            workers.erase(worker);
        }
    }
}

}  // namespace pqvp::platform
