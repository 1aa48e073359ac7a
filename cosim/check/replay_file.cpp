#include "cosim/check/replay_file.h"

#include <algorithm>
#include <array>
#include <boost/json.hpp>
#include <utility>

#include "base/files.h"
#include "base/names.h"

namespace pqvp::cosim {
namespace {

namespace json = boost::json;

// In the order of Request::Kind.
constexpr std::array<std::string_view, 3> kind_names{"command", "zeroize", "reset"};

/// Replaying a stall on RTL clocks it, so a file may not ask for an endless one.
constexpr Cycles longest_stall = Cycles{1} << 32;

json::array to_json(const std::vector<Stall>& stalls) {
    json::array pairs;
    for (const auto& [beat, cycles] : stalls) {
        pairs.push_back(json::array{beat, cycles});
    }
    return pairs;
}

[[noreturn]] void wrong_type(std::string_view key, std::string_view wanted) {
    throw InputError{"'{}' must be {}", key, wanted};
}

std::uint64_t as_number(std::string_view key, const json::value& value, std::uint64_t max) {
    json::error_code error;
    const auto number = value.to_number<std::uint64_t>(error);
    if (error || number > max) {
        wrong_type(key, fmt::format("a whole number from 0 to {}", max));
    }
    return number;
}

std::string_view as_text(std::string_view key, const json::value& value) {
    if (!value.is_string()) {
        wrong_type(key, "a string");
    }
    return value.get_string();
}

const json::object& as_object(std::string_view key, const json::value& value) {
    if (!value.is_object()) {
        wrong_type(key, "an object");
    }
    return value.get_object();
}

std::vector<Stall> as_stalls(std::string_view key, const json::value& value) {
    constexpr std::string_view form = "a list of [beat, cycles], by rising beat";
    if (!value.is_array()) {
        wrong_type(key, form);
    }
    std::vector<Stall> stalls;
    for (const json::value& pair : value.get_array()) {
        if (!pair.is_array() || pair.get_array().size() != 2) {
            wrong_type(key, form);
        }
        const Stall stall{as_number(key, pair.at(0), never),
                          as_number(key, pair.at(1), longest_stall)};
        if (!stalls.empty() && stall.beat < stalls.back().beat) {
            wrong_type(key, form);
        }
        stalls.push_back(stall);
    }
    return stalls;
}

json::object parse_line(std::string_view line, const std::vector<std::string>& keys) {
    json::error_code error;
    json::value value = json::parse(line, error);
    if (error || !value.is_object()) {
        throw InputError{"not a JSON object{}", error ? ": " + error.message() : ""};
    }
    // A later version may have other keys, and its number explains that best.
    if (const json::value* version = value.get_object().if_contains("pqvp_replay");
        version != nullptr && *version != replay_format) {
        throw InputError{"this pqvp reads replay format {}, not {}", replay_format,
                         json::serialize(*version)};
    }
    for (const auto& entry : value.get_object()) {
        if (std::ranges::find(keys, std::string_view{entry.key()}) == keys.end()) {
            throw InputError{"{}", unknown_name("key", entry.key(), keys)};
        }
    }
    return std::move(value.get_object());
}

BlockSetup parse_setup(std::string_view line, const ReplayReader::FindType& find_type) {
    json::object fields = parse_line(
        line, {"pqvp_replay", "block", "impl", "parameters", "rtl_sources", "seed", "failure"});
    if (!fields.contains("pqvp_replay")) {
        throw InputError{"not a replay file: it has no 'pqvp_replay'"};
    }
    const BlockType& type = find_type(as_text("block", fields["block"]));
    const std::string impl = lower_case(as_text("impl", fields["impl"]));
    if (impl != "rtl" && impl != "tlm") {
        wrong_type("impl", "'rtl' or 'tlm'");
    }
    BlockSetup setup{&type, type.defaults(), impl == "rtl"};
    for (const auto& [name, value] : as_object("parameters", fields["parameters"])) {
        setup.parameters.set(name, as_number(name, value, never));
    }
    for (const auto& [name, value] : as_object("rtl_sources", fields["rtl_sources"])) {
        setup.rtl_sources[name] = as_text(name, value);
    }
    if (fields.contains("seed")) {
        setup.seed = as_number("seed", fields["seed"], never);
    }
    return setup;
}

Request parse_request(std::string_view line, const regs::Layout& layout) {
    json::object fields = parse_line(line, {"do", "arguments", "input", "input_stalls",
                                            "output_stalls", "abort_after", "reset_after"});
    const auto* kind = std::ranges::find(kind_names, lower_case(as_text("do", fields["do"])));
    if (kind == kind_names.end()) {
        wrong_type("do", "'command', 'zeroize' or 'reset'");
    }
    Request request{.kind = static_cast<Request::Kind>(kind - kind_names.begin()),
                    .command = {std::vector<std::uint32_t>(layout.argument_count)}};
    for (const auto& [key, value] : fields) {
        if (key == "arguments") {
            for (const auto& [name, word] : as_object(key, value)) {
                *request.command.find(find_named(layout.arguments(), "argument", name).offset) =
                    static_cast<std::uint32_t>(as_number(name, word, ~0U));
            }
        } else if (key == "input") {
            std::optional<Bytes> input = from_hex(as_text(key, value));
            if (!input) {
                wrong_type(key, "bytes in hexadecimal");
            }
            request.input = std::move(*input);
        } else if (key.ends_with("_stalls")) {
            (key == "input_stalls" ? request.input_stalls : request.output_stalls) =
                as_stalls(key, value);
        } else if (key.ends_with("_after")) {
            request.stop_after = as_number(key, value, never / 2);
            request.stops_by_reset = key == "reset_after";
        }
    }
    return request;
}

}  // namespace

ReplayWriter::ReplayWriter(const std::filesystem::path& path, const BlockSetup& setup,
                           std::string_view failure)
    : layout_{*setup.type->layout}, file_{path} {
    json::object parameters;
    for (const Parameter& parameter : setup.parameters) {
        parameters[parameter.name] = parameter.value;
    }
    json::object sources;
    for (const auto& [name, folder] : setup.rtl_sources) {
        sources[name] = std::filesystem::absolute(folder).string();
    }
    file_.write(json::serialize(json::object{{"pqvp_replay", replay_format},
                                             {"block", setup.type->name},
                                             {"impl", setup.rtl ? "rtl" : "tlm"},
                                             {"parameters", parameters},
                                             {"rtl_sources", sources},
                                             {"seed", setup.seed},
                                             {"failure", failure}}) +
                "\n");
}

void ReplayWriter::add(const Request& request) {
    json::object fields{{"do", kind_names.at(static_cast<std::size_t>(request.kind))}};
    if (request.kind == Request::Kind::command) {
        json::object& arguments = fields["arguments"].emplace_object();
        for (std::size_t i = 0; i < layout_.argument_count; ++i) {
            arguments[layout_.arguments()[i].name] = request.command.words[i];
        }
        fields["input"] = to_hex(request.input);
        fields["input_stalls"] = to_json(request.input_stalls);
        fields["output_stalls"] = to_json(request.output_stalls);
    }
    if (request.stop_after) {
        fields[request.stops_by_reset ? "reset_after" : "abort_after"] = *request.stop_after;
    }
    file_.write(json::serialize(fields) + "\n");
}

ReplayReader::ReplayReader(std::filesystem::path path, const FindType& find_type)
    : path_{std::move(path)}, text_{read_text_file(path_, largest_file)} {
    const std::optional<std::string_view> line = next_line();
    if (!line) {
        fail("not a replay file: it is empty");
    }
    try {
        setup_ = parse_setup(*line, find_type);
    } catch (const InputError& error) {
        fail(error.what());
    }
}

std::optional<Request> ReplayReader::next() {
    const std::optional<std::string_view> line = next_line();
    try {
        return line ? std::optional{parse_request(*line, *setup_.type->layout)} : std::nullopt;
    } catch (const InputError& error) {
        fail(error.what());
    }
}

std::optional<std::string_view> ReplayReader::next_line() {
    while (position_ < text_.size()) {
        const std::size_t end = std::min(text_.find('\n', position_), text_.size());
        const std::string_view line = std::string_view{text_}.substr(position_, end - position_);
        position_ = end + 1;
        ++line_;
        if (line.find_first_not_of(" \t") != std::string_view::npos) {
            return line;
        }
    }
    return std::nullopt;
}

void ReplayReader::fail(std::string_view cause) const {
    throw InputError{"{}:{}: {}", path_.string(), std::max<std::size_t>(line_, 1), cause};
}

}  // namespace pqvp::cosim
