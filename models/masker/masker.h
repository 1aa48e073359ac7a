#pragma once

#include <array>
#include <vector>

#include "models/accelerator/model.h"
#include "models/regs/masker_regs.h"

namespace pqvp::models {

inline std::vector<Parameter> masker_parameters() {
    return {{"masks", 1, 0, 1, "0 takes out the generators, so that all masks are 0"}};
}

/// The steps of ML-KEM's decapsulation that are not linear. See docs/blocks/masker.md.
///
/// It keeps each secret whole, and masks only what it gives.
class Masker final : public AcceleratorModel {
public:
    explicit Masker(const Parameters& parameters);

private:
    using Arguments = regs::masker::Arguments;
    using Words = std::vector<std::uint64_t>;
    using Polynomial = std::array<std::uint32_t, 256>;

    enum class Stage { empty, seeded, opened, decoded, finished };

    struct Decapsulation {
        Stage stage = Stage::empty;
        std::array<std::uint64_t, 2> generator{};
        Words ciphertext;
        Words key_hash;
        Words rejection_key;
        Words message;
        Words key;
        Words coins;
        std::size_t compared = 0;  ///< Words of the ciphertext.
        bool valid = true;
    };

    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    [[nodiscard]] regs::masker::Error check(const Arguments& arguments) const;
    Task<> open(unsigned ciphertext_words);
    Task<> decode();
    Task<> give_noise(Polynomial noise, bool last);
    Task<> compare(Arguments arguments, Polynomial noise);
    Task<> finish();

    Task<Words> receive_words(std::size_t count);
    Task<Polynomial> take_shares();

    /// `tail` has the bytes after the last word, and the first bits of padding.
    Words hash(unsigned rate, Words message, std::uint64_t tail, unsigned output_words);
    Polynomial sample_noise(unsigned eta, unsigned nonce);
    std::uint64_t draw();

    bool has_masks_;
    Decapsulation state_;
};

}  // namespace pqvp::models
