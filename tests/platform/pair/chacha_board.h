#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "base/files.h"
#include "tests/support/program.h"
#include "tests/support/skip.h"

namespace pqvp::test {

/// Planted in one copy of the example's RTL, and chosen by an input, so that one build has all.
enum class Bug {
    none,
    wrong_word_read,
    wrong_word_stored,
    wrong_address,
    no_interrupt,
    late_interrupt,
    interrupt_while_disabled,
    busy_for_ever,
    wait_states,
    lost_carry,
    flag_not_reset,
    slow_to_end,
    assertion
};

inline std::filesystem::path example_file(std::string_view name) {
    return source_dir() / "docs/examples/own_ip" / name;
}

inline std::filesystem::path built_file(std::string_view name) {
    return build_dir() / "tests/platform/pair" / name;
}

inline std::string rtl_with_bugs() {
    std::string text = read_file(example_file("ip/chacha.sv"), 1U << 20);
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"input logic PCLK,", "input logic PCLK, input logic [3:0] BUG,"},
             {"S_PRDATA = block[word_q]",
              "S_PRDATA = block[word_q] ^ 32'(BUG == 1 && word_q == 5)"},
             {"M_PWDATA = block[word_q]",
              "M_PWDATA = block[word_q] ^ 32'(BUG == 2 && word_q == 7)"},
             {"30'(word_q)", "30'(BUG == 3 && word_q == 9 ? 4'd8 : word_q)"},
             {"assign IRQ = done_q && irq_enable_q;",
              R"(logic [47:0] done_history, busy_history;
                 logic waited, unreset;
                 always_ff @(posedge PCLK) begin
                   done_history <= PRESETn ? {done_history[46:0], done_q} : '0;
                   busy_history <= PRESETn ? {busy_history[46:0], busy} : '0;
                   waited <= S_PSEL && S_PENABLE && !waited;
                   if (starts) unreset <= 1'b0;
                   if (PRESETn && BUG == 12 && starts) $error("a planted assertion");
                 end
                 assign IRQ = BUG != 4 && done_q && (BUG != 5 || done_history[7]) &&
                              (BUG == 6 || irq_enable_q);)"},
             {"{29'b0, error_q, done_q, busy}",
              "{29'b0, error_q || (BUG == 10 && unreset), done_q && (BUG != 11 || "
              "!busy_history[47]),"
              " busy || BUG == 7 || (BUG == 11 && busy_history != 0)}"},
             {"S_PREADY = 1'b1", "S_PREADY = BUG != 8 || waited"},
             {"reads = S_PSEL", "reads = S_PREADY && S_PSEL"},
             {"writes = S_PSEL", "writes = S_PREADY && S_PSEL"},
             {"inputs_q[8] + 1",
              "BUG == 9 ? {inputs_q[8][31:16], inputs_q[8][15:0] + 1'b1} : inputs_q[8] + 1"}}) {
        text.replace(text.find(before), before.size(), after);
    }
    return text;
}

/// A folder with a board of the example's block, in which pqvp runs.
class ChachaBoard : public testing::Test {
protected:
    using Words = std::vector<std::string>;

    void SetUp() override {
        const char* path = std::getenv("PATH");
        launch_ = {
            .environment = {{"PATH", fmt::format("{}:{}", (source_dir() / ".venv/bin").string(),
                                                 path != nullptr ? path : "")}},
            .folder = folder.path()};
        if (run_program({"env", "python3", "-c", "import systemrdl"}, launch_).status != 0) {
            SKIP_FOR_WANT_OF("systemrdl-compiler");
        }
        write_file(rtl_file, rtl_with_bugs());
        std::filesystem::copy(example_file("ip/chacha.rdl"), folder.path());
        set_board(Bug::none);
    }

    /// `keys` begin in its seventh line.
    [[nodiscard]] std::string table(const std::string& name, unsigned index, Bug bug,
                                    const std::string& keys) const {
        return fmt::format(
            "[{0}]\nplugin = '{1}'\nbase = {2}\nsize = 0x1000\nirq = {3}\n{4}\n[{0}.rtl]\n"
            "top = 'chacha'\nfiles = ['{5}', '{6}']\nbus = 'apb'\ntie = {{ BUG = {7} }}\n",
            name, built_file("chacha_model.so").string(), 0x1100'0000 + 0x1000 * index, 20 + index,
            keys, example_file("ip/chacha_core.sv").string(), rtl_file.string(),
            static_cast<int>(bug));
    }

    void set_board(Bug bug, const std::string& keys = usual_keys, const std::string& more = "") {
        folder.write("board.toml", "format = 1\n" + table("chacha", 0, bug, keys) + more);
    }

    /// `message` is a pattern for standard error.
    Outcome expect_end(Words words, int status, const std::string& message,
                       const std::string& input = "") {
        words.insert(words.end(), {"--board", "board.toml"});
        launch_.input = input;
        Outcome outcome = run_pqvp(words, launch_);
        EXPECT_EQ(outcome.status, status) << outcome;
        EXPECT_THAT(outcome.err, testing::ContainsRegex(message));
        return outcome;
    }

    static inline const std::string usual_keys = "registers = 'chacha.rdl'\nexempt = ['uptime']\n";
    ScratchDir folder;
    std::filesystem::path rtl_file = built_file("chacha.sv");

private:
    Launch launch_;
};

}  // namespace pqvp::test
