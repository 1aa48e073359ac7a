#pragma once

#include <filesystem>
#include <set>
#include <string>

// What pqvp takes from `model`, the folder into which Verilator has written the class Vtop.
namespace pqvp::cosim {

/// A line `PQVP_PIN(name, width, is_input)` for each pin.
std::string pin_list(const std::filesystem::path& model);

/// All the C++ as one unit, in which Verilator's headers are parsed once and all can be inlined.
std::string unit_of(const std::filesystem::path& model);

/// The files that Verilator read, but for those in the folder above `model`, where it ran.
std::set<std::filesystem::path> files_outside(const std::filesystem::path& model);

}  // namespace pqvp::cosim
