#include "cosim/check/replay_file.h"

#include <algorithm>
#include <array>
#include <boost/json.hpp>
#include <utility>

#include "base/names.h"

namespace pqvp::cosim {
namespace {

namespace json = boost::json;
using namespace replay_json;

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

BlockSetup parse_setup(std::string_view line, const ReplayReader::FindType& find_type) {
    json::object fields = parse_line(line, {"pqvp_replay", "block", "impl", "parameters",
                                            "rtl_sources", "seed", "tolerance", "failure"});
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
    if (const json::value* tolerance = fields.if_contains("tolerance")) {
        if (!tolerance->is_number() || tolerance->to_number<double>() < 0) {
            wrong_type("tolerance", "a number, 0 or more");
        }
        setup.tolerance = tolerance->to_number<double>();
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
    json::object heading{{"pqvp_replay", replay_format},
                         {"block", setup.type->name},
                         {"impl", setup.rtl ? "rtl" : "tlm"},
                         {"parameters", parameters},
                         {"rtl_sources", sources},
                         {"seed", setup.seed},
                         {"failure", failure}};
    if (setup.tolerance != 0) {
        heading["tolerance"] = setup.tolerance;
    }
    file_.write(json::serialize(heading) + "\n");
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

ReplayReader::ReplayReader(ReplayLines lines, const FindType& find_type)
    : lines_{std::move(lines)},
      setup_{*lines_.parse_next([&](auto line) { return parse_setup(line, find_type); })} {}

std::optional<Request> ReplayReader::next() {
    return lines_.parse_next([&](auto line) { return parse_request(line, *setup_.type->layout); });
}

}  // namespace pqvp::cosim
