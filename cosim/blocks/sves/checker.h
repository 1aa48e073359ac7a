#pragma once

#include "base/parameters.h"
#include "cosim/check/checker.h"
#include "cosim/golden/sves/sves.h"

namespace pqvp::cosim {

/// Keeps the keys, and gives the golden reference as many hashes as the block has.
class SvesChecker final : public Checker {
public:
    explicit SvesChecker(const Parameters& parameters)
        : budget_{parameters.get("index_hashes"), parameters.get("mask_hashes")} {}

    Expected expect(const Command& command, InputStream& input) override;

private:
    Expected load_public_key(std::size_t set_index, std::size_t length, InputStream& input);
    Expected load_private_key(std::size_t length, InputStream& input);
    Expected encrypt(std::size_t length, InputStream& input) const;
    Expected decrypt(std::size_t length, InputStream& input) const;

    golden::sves::Budget budget_;
    golden::sves::Set set_{};
    golden::sves::Keys keys_;
};

}  // namespace pqvp::cosim
