#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/cpu/hooks.h"
#include "platform/formats/elf/elf_image.h"

namespace pqvp::platform {

/// Follows which function runs, from the CPU's calls, returns and traps.
class CallStack {
public:
    /// Deeper calls count as part of the deepest frame.
    static constexpr std::size_t deepest = 1024;

    /// A function is known by its first address.
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void enter(std::uint32_t function, Cycle now) = 0;
        virtual void leave(Cycle now) = 0;
        virtual void sleep(Cycle now) = 0;
        virtual void wake(Cycle now) = 0;
    };

    CallStack(const ElfImage& image, Listener& listener) : image_{image}, listener_{listener} {}

    /// Enters the function at the entry point, and follows the CPU from there.
    void attach(models::Hooks& hooks);

    /// Leaves every frame.
    void unwind(Cycle now);

    /// Its symbol, or else its address.
    [[nodiscard]] std::string name(std::uint32_t function) const;

private:
    struct Frame {
        std::uint32_t function;
        std::uint32_t call_site;
        bool is_trap;
    };

    struct Lookup {
        std::uint32_t address = 1;  ///< No instruction has an odd one.
        std::optional<std::uint32_t> function;
    };

    void follow(const models::FlowEvent& event);
    void push(const models::FlowEvent& event, bool is_trap);
    void pop(Cycle now);
    void return_to(std::uint32_t address, bool from_trap, Cycle now);
    void continue_in(std::uint32_t address, Cycle now);
    std::uint32_t function_at(std::uint32_t address, std::uint32_t fallback);

    const ElfImage& image_;
    Listener& listener_;
    std::vector<Frame> frames_;
    std::size_t untracked_ = 0;
    std::array<Lookup, 4096> recent_lookups_;
};

}  // namespace pqvp::platform
