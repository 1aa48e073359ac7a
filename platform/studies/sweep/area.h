#pragma once

#include <array>
#include <boost/json/value.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace pqvp::platform {

/// What RTL takes of a Xilinx 7-series FPGA, before placement.
struct Area {
    std::uint64_t luts = 0;  ///< Those that serve as RAM too.
    std::uint64_t flip_flops = 0;
    std::uint64_t dsps = 0;
    std::uint64_t block_rams = 0;  ///< Of 18 Kbit; one of 36 counts twice.
    std::uint64_t depth = 0;       ///< LUTs, wide multiplexers and carry cells on the longest path.
    std::uint64_t latches = 0;

    /// From what Yosys's `stat -json` and `ltp` write.
    static Area from_yosys(std::string_view statistics, std::string_view longest_path);
    static Area from_json(const boost::json::value& saved);
    [[nodiscard]] boost::json::value to_json() const;

    /// Side by side: the depth is the greater one.
    Area& operator+=(const Area& other);
};

struct AreaFigure {
    const char* key;
    const char* heading;
    std::uint64_t Area::*value;
};

inline constexpr std::array<AreaFigure, 6> area_figures{
    {{"luts", "LUTs", &Area::luts},
     {"flip_flops", "flip-flops", &Area::flip_flops},
     {"dsps", "DSPs", &Area::dsps},
     {"block_rams", "RAMB18", &Area::block_rams},
     {"depth", "depth", &Area::depth},
     {"latches", "latches", &Area::latches}}};

}  // namespace pqvp::platform
