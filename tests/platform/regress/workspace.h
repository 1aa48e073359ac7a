#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <sstream>
#include <thread>

#include "base/files.h"
#include "tests/support/program.h"

namespace pqvp::test {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

/// A user's folder, with parrot.elf and a suite in it.
class Workspace : public testing::Test {
protected:
    Workspace() { take_firmware("parrot.elf"); }

    void take_firmware(const std::string& name) const {
        copy_file(build_dir() / "tests/platform/regress" / name, folder / "parrot.elf",
                  std::filesystem::copy_options::overwrite_existing);
    }

    /// A test of the parrot, with more keys.
    static std::string parrot(const std::string& name, const std::string& input,
                              const std::string& keys = "") {
        return "[[test]]\nname = '" + name + "'\nelf = 'parrot.elf'\ninput = \"" + input +
               "\\n\"\n" + keys + "\n";
    }

    void write_suite(const std::string& tests) {
        folder.write("suite.toml", "format = 1\n" + tests);
    }

    Outcome regress(Words options = {}) {
        options.insert(options.begin(), {"regress", "suite.toml"});
        return run_pqvp(options, launch);
    }

    Program start_regress(Words options) {
        options.insert(options.begin(), {pqvp_path(), "regress", "suite.toml", "--json=out.json"});
        return Program{options, launch};
    }

    [[nodiscard]] std::string content(const std::filesystem::path& name) const {
        return read_file(folder.path() / name, 1 << 24);
    }

    static std::string of_case(const Outcome& outcome, int index, const std::string& key) {
        return outcome.text("/cases/" + std::to_string(index) + "/" + key);
    }

    /// The pqvp that runs in the folder of this test's case, or 0.
    [[nodiscard]] int process_of(const std::string& name) const {
        for (const auto& process : std::filesystem::directory_iterator{"/proc"}) {
            std::error_code gone;
            const std::string place = read_symlink(process.path() / "cwd", gone);
            if (place.starts_with(folder.path().string()) &&
                place.find("/cases/" + name) != std::string::npos) {
                return std::stoi(process.path().filename());
            }
        }
        return 0;
    }

    /// Never 0, which kill() would take for the whole process group.
    [[nodiscard]] int await_process(const std::string& name) const {
        int process = 0;
        await([&] { return process != 0 || (process = process_of(name)) != 0; });
        return process != 0 ? process : throw std::runtime_error{"no process runs " + name};
    }

    static void await(const std::function<bool()>& condition) {
        for (int tries = 0; tries < 3000 && !condition(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
        }
        ASSERT_TRUE(condition());
    }

    ScratchDir folder;
    Launch launch{.folder = folder.path()};
};

}  // namespace pqvp::test
