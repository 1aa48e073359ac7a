#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// What pqvp takes from `model`, the folder into which Verilator has written the class Vtop.
namespace pqvp::cosim {

/// An element of an unpacked array is a pin of its own, such as `key[1]`.
struct PinDeclaration {
    std::string name;
    std::string member;  ///< In C++.
    unsigned width;
    unsigned low;
    bool is_input;
};

/// From the header of Vtop.
std::vector<PinDeclaration> pins_in(const std::filesystem::path& header);

/// A line `PQVP_PIN(name, member, width, is_input, low)` for each pin.
std::string pin_list(const std::filesystem::path& model);

/// The C++ in few units, so that Verilator's headers are parsed seldom and all can be inlined.
struct Units {
    std::string hot;
    std::string cold;  ///< It runs only at the start.
};
Units units_of(const std::filesystem::path& model);

/// The files that Verilator read, but for those in the folder above `model`, where it ran.
std::set<std::filesystem::path> files_outside(const std::filesystem::path& model);

}  // namespace pqvp::cosim
