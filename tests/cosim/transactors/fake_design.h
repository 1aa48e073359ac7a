#pragma once

#include <deque>
#include <sstream>
#include <string>
#include <vector>

#include "cosim/rtl/plugin/signal.h"

namespace pqvp::test {

/// Pins with nothing behind them.
class FakeDesign {
public:
    /// Such as ">clk >addr:32 <data:32:2": `>` for an input, and after the name its width and the
    /// number of its lowest bit.
    explicit FakeDesign(const std::string& declarations) {
        std::istringstream words{declarations};
        for (std::string word; words >> word;) {
            std::istringstream fields{word.substr(1)};
            std::getline(fields, names_.emplace_back(), ':');
            unsigned width = 1;
            unsigned low = 0;
            if (char colon = 0; !fields.eof()) {
                fields >> width >> colon >> low;
            }
            pins.push_back(
                {names_.back().c_str(), width, word[0] == '>', &values_.emplace_back(), low});
        }
    }
    FakeDesign(const FakeDesign&) = delete;

    [[nodiscard]] std::vector<const abi::Pin*> all() const {
        std::vector<const abi::Pin*> pointers;
        for (const abi::Pin& pin : pins) {
            pointers.push_back(&pin);
        }
        return pointers;
    }

    cosim::Signal operator[](const std::string& name) const {
        for (const abi::Pin& pin : pins) {
            if (pin.name == name) {
                return cosim::Signal{pin};
            }
        }
        throw std::out_of_range{"no pin " + name};
    }

    std::vector<abi::Pin> pins;

private:
    struct Storage {
        std::uint64_t words[4];
    };

    std::deque<std::string> names_;
    std::deque<Storage> values_;
};

}  // namespace pqvp::test
