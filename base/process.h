#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace boost::process {
class child;
}

namespace pqvp {

struct ProgramCall {
    std::vector<std::string> words;  ///< The first is a path, or a name to find in PATH.
    std::filesystem::path folder = ".";

    /// Files, as seen from `folder`. The outputs are appended to, and may be the same.
    std::filesystem::path input = "/dev/null";
    std::filesystem::path output = "/dev/null";
    std::filesystem::path errors = "/dev/null";

    std::map<std::string, std::string> environment;  ///< Added to ours.
    std::uint64_t mebibytes = 0;                     ///< Of address space; 0 for no limit.
};

/// A child process. It starts at once, and outlives neither this object nor this process, however
/// that ends. The constructors throw InputError if the system has no process to give.
class Process {
public:
    /// A program that cannot be started says why in its `errors`, and ends with status 127.
    explicit Process(const ProgramCall& call);

    /// A fork, which ends with status 0 if `work` returns true. It runs no destructor of what it
    /// inherited, so the files that are being written stay the parent's.
    explicit Process(const std::function<bool()>& work);

    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] int id() const;
    bool has_ended();

    /// Like has_ended(), after waiting for the end, for a signal or for a tenth of a second.
    bool ends_soon();

    /// Does nothing once it has ended.
    void signal(int number);

    /// The exit status, or minus the signal that ended it.
    int wait();

private:
    std::unique_ptr<boost::process::child> child_;
};

/// The absolute path of a program in PATH.
std::optional<std::filesystem::path> search_program(const std::string& name);

}  // namespace pqvp
