#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "platform/debug/gdb/threads.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

/// Answers the packets that look at a stopped SoC or change it: registers, memory, breakpoints
/// and watchpoints. None of them takes simulated time.
class GdbTarget {
public:
    GdbTarget(Soc& soc, const DebugInfo& debug_info, Tasks* tasks);

    /// Empty for a packet that it does not know. Throws InputError for a malformed one.
    std::string answer(std::string_view packet);

    /// Moves the pc, if this `c`, `C`, `s` or `S` packet has an address. False if that is refused.
    bool prepare_to_resume(std::string_view packet);

    [[nodiscard]] bool at_breakpoint() const;

    /// The field of the stop reply for a watchpoint that has paused the run since the last call.
    std::optional<std::string> take_watch_hit();

    /// Gives the field of the stop reply that names it, if there are threads.
    std::string select_running_thread();

    void remove_all_points();

private:
    class Fields;
    using WatchKey =
        std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;  ///< Type, address, size.

    std::string read_register(std::uint32_t number);
    bool write_register(std::uint32_t number, std::string_view hex);
    bool set_register(std::uint32_t number, std::uint32_t value);
    std::string read_registers();
    bool write_registers(std::string_view hex);
    std::string read_memory(Fields fields);
    bool write_memory(Fields fields, bool is_binary);
    bool set_point(Fields fields, bool insert);
    unsigned add_watch(std::uint32_t type, std::uint32_t address, std::uint32_t size);
    std::string query(std::string_view packet);
    std::string select_thread(std::string_view packet);
    bool selected_thread_runs() { return !threads_ || threads_->selected_one_runs(); }

    Soc& soc_;
    const DebugInfo& debug_info_;
    std::optional<GdbThreads> threads_;
    std::set<std::uint32_t> breakpoints_;
    std::map<WatchKey, unsigned> watches_;
    std::optional<std::string> watch_hit_;
};

}  // namespace pqvp::platform
