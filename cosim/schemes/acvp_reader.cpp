#include <boost/algorithm/string/trim.hpp>
#include <boost/json.hpp>

#include <algorithm>
#include <fstream>

#include "base/files.h"
#include "base/names.h"
#include "cosim/golden/common/hashes.h"
#include "cosim/schemes/acvp.h"
#include "cosim/schemes/registry.h"

namespace pqvp::cosim {
namespace {

namespace json = boost::json;

constexpr std::size_t most_bytes = 256 << 20;
constexpr std::size_t seed_size = 32;

/// An object of the file. What a test case lacks may stand in its group. Keys take any letter case.
class Node {
public:
    Node(const json::value& value, std::string place, const Node* group = nullptr)
        : object_{value.if_object()}, place_{std::move(place)}, group_{group} {
        if (object_ == nullptr) {
            fail("expected a JSON object");
        }
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError{"{}: {}", place_, cause};
    }

    [[nodiscard]] const json::value* find(std::string_view key) const {
        for (const auto& member : *object_) {
            if (lower_case(member.key()) == lower_case(key) && !member.value().is_null()) {
                return &member.value();
            }
        }
        return group_ != nullptr ? group_->find(key) : nullptr;
    }

    [[nodiscard]] std::int64_t number(std::string_view key) const {
        json::error_code error;
        const json::value value = at(key).is_string() ? json::parse(text(key), error) : at(key);
        const auto number = value.to_number<std::int64_t>(error);
        return *typed(key, error ? nullptr : &number, "a whole number");
    }

    [[nodiscard]] const json::array& list(std::string_view key) const {
        return *typed(key, at(key).if_array(), "a list");
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        return boost::trim_copy(std::string{*typed(key, at(key).if_string(), "a string")});
    }

    /// A string that goes back into the response.
    [[nodiscard]] std::string label(std::string_view key) const {
        const std::string value = text(key);
        const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
        return *typed(key, std::ranges::all_of(value, plain) ? &value : nullptr, "a plain name");
    }

    [[nodiscard]] std::optional<bool> flag(std::string_view key) const {
        if (find(key) == nullptr) {
            return std::nullopt;
        }
        return *typed(key, at(key).if_bool(), "true or false");
    }

    /// One of `known`, as it is spelled there.
    [[nodiscard]] std::string choice(std::string_view key,
                                     const std::vector<std::string>& known) const {
        for (const std::string& name : known) {
            if (lower_case(name) == lower_case(text(key))) {
                return name;
            }
        }
        fail(unknown_name(key, text(key), known));
    }

    [[nodiscard]] Bytes bytes(std::string_view key, std::size_t least = 0,
                              std::size_t most = most_bytes) const {
        const std::optional<Bytes> value = from_hex(text(key));
        if (!value) {
            fail(fmt::format("'{}' is not an even number of hex digits", key));
        }
        if (value->size() < least || value->size() > most) {
            fail(fmt::format("'{}' has {} bytes, but must have {}{}", key, value->size(),
                             least == most ? "" : "at most ", most));
        }
        return *value;
    }

    [[nodiscard]] Bytes seed(std::string_view key) const {
        return bytes(key, seed_size, seed_size);
    }

private:
    [[nodiscard]] const json::value& at(std::string_view key) const {
        const json::value* value = find(key);
        if (value == nullptr) {
            fail(fmt::format("'{}' is missing", key));
        }
        return *value;
    }

    template <typename T>
    const T* typed(std::string_view key, const T* value, std::string_view kind) const {
        if (value == nullptr) {
            fail(fmt::format("'{}' is not {}", key, kind));
        }
        return value;
    }

    const json::object* object_;
    std::string place_;
    const Node* group_;
};

/// M' of HashML-DSA (FIPS 204, Algorithm 4). The standard lets another module compute it.
Bytes prehashed_message(const Node& test) {
    // In the order of their object identifiers, from 2.16.840.1.101.3.4.2.1.
    const std::vector<std::string> names{"SHA2-256",     "SHA2-384",     "SHA2-512",  "SHA2-224",
                                         "SHA2-512/224", "SHA2-512/256", "SHA3-224",  "SHA3-256",
                                         "SHA3-384",     "SHA3-512",     "SHAKE-128", "SHAKE-256"};
    constexpr auto sizes =
        std::to_array<std::size_t>({32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64});
    const std::string name = test.choice("hashAlg", names);
    const auto index = static_cast<std::uint8_t>(std::ranges::find(names, name) - names.begin());
    const Bytes identifier{
        6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, static_cast<std::uint8_t>(index + 1)};
    const Bytes context = test.find("context") != nullptr ? test.bytes("context", 0, 255) : Bytes{};
    return concat(Bytes{1, static_cast<std::uint8_t>(context.size())}, context, identifier,
                  golden::hash_by_name(name, test.bytes("message"), sizes.at(index)));
}

/// Builds the call that answers one test case.
class CaseReader {
public:
    CaseReader(const golden::Scheme& scheme, const Node& test) : scheme_{scheme}, test_{test} {}

    AcvpCase read(std::string_view mode) && {
        if (mode == "encapDecap") {
            read_encap_decap();
        } else if (mode != "keyGen") {
            read_signature(mode == "sigGen");
        } else if (scheme_.family == "mlkem") {
            call("keygen", {}, {"ek", "dk"});
            case_.coins = concat(test_.seed("d"), test_.seed("z"));
        } else {
            call("keygen", {}, {"pk", "sk"});
            case_.coins = test_.seed("seed");
        }
        return std::move(case_);
    }

private:
    void read_encap_decap() {
        const std::string function = test_.choice(
            "function",
            {"encapsulation", "decapsulation", "encapsulationKeyCheck", "decapsulationKeyCheck"});
        if (function == "encapsulation") {
            call("encaps", {input("ek", "pk")}, {"c", "k"});
            case_.coins = test_.seed("m");
        } else if (function == "decapsulation") {
            call("decaps", {input("dk", "sk"), input("c", "ct")}, {"k"});
        } else if (function == "encapsulationKeyCheck") {
            call("check_pk", {input("ek", "key")}, {});
        } else {
            call("check_sk", {input("dk", "key")}, {});
        }
    }

    void read_signature(bool signs) {
        // Sets from before the interfaces were told apart test the internal one.
        const bool external = is("signatureInterface", {"external", "internal"});
        const bool prehashed = external && is("preHash", {"preHash", "pure"});
        const bool pure = external && !prehashed;
        const bool takes_mu = !external && test_.flag("externalMu").value_or(false);

        golden::Values inputs{signs ? input("sk", "sk") : input("pk", "pk")};
        if (prehashed) {
            inputs.push_back(prehashed_message(test_));
        } else {
            inputs.push_back(takes_mu ? input("mu", "mu") : input("message", "msg"));
        }
        if (pure) {
            inputs.push_back(test_.find("context") != nullptr ? input("context", "ctx") : Bytes{});
        }

        const std::string form = takes_mu ? "mu" : "internal";
        if (!signs) {
            inputs.push_back(input("signature", "sig"));
            call(pure ? "verify_context" : "verify_" + form, inputs, {});
            return;
        }
        const bool hedged = !test_.flag("deterministic").value_or(test_.find("rnd") == nullptr);
        const Bytes rnd = hedged ? test_.seed("rnd") : Bytes(seed_size);
        if (pure) {
            call(hedged ? "sign_hedged" : "sign_deterministic", inputs, {"signature"});
            case_.coins = rnd;
        } else {
            inputs.push_back(rnd);
            call("sign_" + form, inputs, {"signature"});
        }
    }

    /// Whether the key is there, and has the first of its possible values.
    [[nodiscard]] bool is(std::string_view key, const std::vector<std::string>& values) const {
        return test_.find(key) != nullptr && test_.choice(key, values) == values.front();
    }

    [[nodiscard]] Bytes input(std::string_view key, std::string_view field_name) const {
        const golden::Field& field = scheme_.field(field_name);
        return test_.bytes(key, field.size, field.longest());
    }

    void call(std::string_view operation, golden::Values inputs,
              const std::vector<std::string>& outputs) {
        case_.operation = &scheme_.operation(operation);
        case_.inputs = std::move(inputs);
        for (const std::string& key : outputs) {
            case_.outputs.push_back(
                {key, test_.find(key) != nullptr ? std::optional{test_.bytes(key)} : std::nullopt});
        }
        if (outputs.empty()) {
            case_.passed = test_.flag("testPassed");
        }
    }

    const golden::Scheme& scheme_;
    const Node& test_;
    AcvpCase case_;
};

json::value parse(const std::filesystem::path& path) {
    const std::string text = read_text_file(path, most_bytes);
    json::parse_options options;
    options.allow_comments = true;
    options.allow_trailing_commas = true;
    options.allow_invalid_utf8 = true;
    json::parser parser{{}, options};
    json::error_code error;
    const std::size_t used = parser.write(text, error);
    if (error) {
        throw InputError{"{}:{}: not valid JSON: {}", path.string(),
                         1 + std::ranges::count(text.substr(0, used), '\n'), error.message()};
    }
    return parser.release();
}

std::vector<std::string> parameter_sets(const golden::Scheme& scheme) {
    std::vector<std::string> titles;
    for (const golden::Scheme& sibling : all_schemes()) {
        if (sibling.family == scheme.family) {
            titles.push_back(sibling.title);
        }
    }
    return titles;
}

void read_group(const golden::Scheme& scheme, const json::value& value, const std::string& file,
                AcvpSet& set) {
    const std::int64_t group_id = Node{value, file + ": a test group"}.number("tgId");
    const std::string place = fmt::format("{}: tgId {}", file, group_id);
    const Node group{value, place};
    if (group.choice("parameterSet", parameter_sets(scheme)) != scheme.title) {
        ++set.other_groups;
        return;
    }
    for (const json::value& entry : group.list("tests")) {
        const std::int64_t test_id = Node{entry, place + ": a test"}.number("tcId");
        const Node test{entry, fmt::format("{}, tcId {}", place, test_id), &group};
        AcvpCase& added = set.cases.emplace_back(CaseReader{scheme, test}.read(set.mode));
        added.group_id = group_id;
        added.test_id = test_id;
    }
}

}  // namespace

bool is_acvp_file(const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) == ".json") {
        return true;
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return false;
    }
    std::string start(256, ' ');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    // Besides spaces, this drops byte-order marks and the zeros of UTF-16.
    std::erase_if(start, [](unsigned char c) { return c <= ' ' || c > '~'; });
    return start.starts_with("{\"") || start.starts_with("[{");
}

AcvpSet read_acvp(const golden::Scheme& scheme, const std::filesystem::path& path) {
    const std::string file = path.string();
    const json::value document = parse(path);
    AcvpSet set;
    const json::array* envelope = document.if_array();
    if (envelope != nullptr && envelope->size() == 2) {
        set.protocol_version = Node{envelope->front(), file}.label("acvVersion");
    } else if (envelope != nullptr && envelope->size() != 1) {
        throw InputError{"{}: expected one vector set, after at most an 'acvVersion'", file};
    }
    const Node top{envelope != nullptr ? envelope->back() : document, file};

    set.algorithm = top.choice("algorithm", {"ML-KEM", "ML-DSA"});
    if (!scheme.title.starts_with(set.algorithm)) {
        top.fail(
            fmt::format("this is a vector set for {}, not for {}", set.algorithm, scheme.name));
    }
    set.mode = set.algorithm == "ML-KEM" ? top.choice("mode", {"keyGen", "encapDecap"})
                                         : top.choice("mode", {"keyGen", "sigGen", "sigVer"});
    set.id = top.number("vsId");
    set.revision = top.label("revision");
    set.is_sample = top.flag("isSample");
    for (const json::value& group : top.list("testGroups")) {
        read_group(scheme, group, file, set);
    }
    if (set.cases.empty()) {
        top.fail(fmt::format("it holds no test case for {}", scheme.title));
    }
    return set;
}

}  // namespace pqvp::cosim
