#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/spool.h"

namespace pqvp::cosim {

/// The value change dump (VCD) of one design, packed into a spool to be read back.
class Recording {
public:
    struct Declaration {
        enum class Kind { scope, end_of_scope, bits, real };

        Kind kind;
        std::string name;
        unsigned width = 0;
        std::uint32_t signal = 0;  ///< From 0. Several names may share a signal.
    };

    struct Change {
        std::uint64_t time = 0;
        std::uint32_t signal = 0;
        std::string value;  ///< A digit for each bit, or the bytes of a double.
    };

    /// Takes the next piece of the dump. Verilator calls this, so an error waits for check().
    void add(std::string_view text) noexcept;

    /// Throws InputError if a piece could not be stored.
    void check() const;

    [[nodiscard]] const std::vector<Declaration>& declarations() const { return declarations_; }

    /// Reads the next change into `change`, which must hold the one before. False at the end.
    bool read(Change& change);

private:
    struct Signal {
        unsigned width;
        bool is_real;
    };

    void add_line(std::string_view line);
    void declare(std::string_view line);
    void store(std::string_view code, std::string_view value);

    std::string partial_line_;
    std::vector<Declaration> declarations_;
    std::unordered_map<std::string, std::uint32_t> signals_by_code_;
    std::vector<Signal> signals_;
    Spool changes_;
    std::exception_ptr error_;
};

}  // namespace pqvp::cosim
