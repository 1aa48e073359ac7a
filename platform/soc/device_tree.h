#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace pqvp::platform {

struct Board;

/// A flattened device tree that is being written. A node's properties come before its children.
class DeviceTree {
public:
    /// The nodes that others refer to.
    enum Handle : std::uint32_t { hart_interrupts = 1, plic };

    /// The board's tree, in the binary form.
    static std::string of(const Board& board);

    void flag(const char* name) { property(name, {}); }
    void cells(const char* name, std::initializer_list<std::uint32_t> values);
    void strings(const char* name, std::initializer_list<std::string_view> values);

private:
    explicit DeviceTree(const Board& board);

    void add_hart(const Board& board);
    void add_devices(const Board& board);
    void begin_node(const std::string& name);
    void end_node();
    void property(const char* name, std::string_view value);

    std::string blob_;
};

}  // namespace pqvp::platform
