#include "platform/formats/vectors/acvp_plan.h"

#include <algorithm>
#include <array>

#include "cosim/golden/common/hashes.h"

namespace pqvp::cosim {
namespace {

constexpr std::size_t acvp_seed_size = 32;

/// M' of HashML-DSA (FIPS 204, Algorithm 4). The standard lets another module compute it.
Bytes prehashed_message(AcvpNode& test) {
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
    const Bytes context = test.has("context") ? test.bytes("context", 0, 255) : Bytes{};
    return concat(Bytes{1, static_cast<std::uint8_t>(context.size())}, context, identifier,
                  golden::hash_by_name(name, test.bytes("message"), sizes.at(index)));
}

class AcvpPlanner {
public:
    AcvpPlanner(const golden::Scheme& scheme, AcvpNode& node) : scheme_{scheme}, node_{node} {
        test_.spellings = {{"pk", is_kem_ ? "ek" : "pk"},
                           {"sk", is_kem_ ? "dk" : "sk"},
                           {"ct", "c"},
                           {"ss", "k"},
                           {"msg", "message"},
                           {"ctx", "context"},
                           {"sig", "signature"},
                           {"mu", "mu"}};
    }

    TestCase plan(std::string_view mode) && {
        if (mode == "keyGen") {
            add_keygen();
        } else if (mode == "encapDecap") {
            add_encap_decap();
        } else {
            add_signature(mode == "sigGen");
        }
        test_.asks_verdict = test_.steps.back().outputs.empty();
        test_.accepted = node_.flag("testPassed");
        if (!test_.asks_verdict && test_.accepted == false) {
            node_.fail("'testPassed' is false, but this case asks for values");
        }
        // NIST's remarks, which are neither input nor answer.
        for (const char* remark : {"deferred", "reason"}) {
            node_.find(remark);
        }
        node_.refuse_unread_keys();
        return std::move(test_);
    }

private:
    void add_keygen() {
        if (!is_kem_) {
            return add("keygen", seed("seed"));
        }
        const bool in_parts = !node_.has("seed") || node_.has("d") || node_.has("z");
        const Bytes coins = in_parts ? seed_in_parts() : seed("seed", 2);
        if (node_.has("seed") && seed("seed", 2) != coins) {
            node_.fail("'seed' is not 'd' and 'z'");
        }
        add("keygen", coins);
    }

    /// Provides `key` from the file, or from key generation if the file has a seed. NIST's
    /// internal files hold the other key too.
    void add_key(const std::string& key) {
        const bool by_seed = node_.is("keyFormat", {"seed", "expanded"}) && key == "sk";
        if (by_seed || node_.has("seed") || (is_kem_ && node_.has("d"))) {
            return add_keygen();
        }
        read(key);
        if (const std::string other = key == "pk" ? "sk" : "pk"; holds(other)) {
            read(other);
            test_.checks_key_pair = true;
        }
    }

    void add_encap_decap() {
        const std::string function = node_.choice(
            "function",
            {"encapsulation", "decapsulation", "encapsulationKeyCheck", "decapsulationKeyCheck"});
        if (function == "encapsulation") {
            add_key("pk");
            add("encaps", seed("m"));
        } else if (function == "decapsulation") {
            add_key("sk");
            read("ct");
            add("decaps");
        } else {
            add_key_check(function == "encapsulationKeyCheck" ? "pk" : "sk");
        }
    }

    /// The key may be spoilt on purpose, and then the other one only says where it came from.
    void add_key_check(const std::string& key) {
        const std::string other = key == "pk" ? "sk" : "pk";
        node_.is("keyFormat", {"expanded", "none"});
        test_.values["key"] =
            node_.bytes(test_.spellings.at(key), 0, scheme_.field("key").longest());
        if (holds(other) && node_.flag("testPassed").value_or(false)) {
            read(key);
            read(other);
            test_.checks_key_pair = true;
        }
        add("check_" + key);
    }

    void add_signature(bool signs) {
        // Sets from before the interfaces were told apart test the internal one.
        const bool external = node_.is("signatureInterface", {"external", "internal"});
        const bool prehashed = node_.is("preHash", {"preHash", "pure", "none"});
        const bool takes_mu = node_.flag("externalMu").value_or(false);
        if (external ? takes_mu : prehashed) {
            node_.fail(external ? "'externalMu' needs the internal interface"
                                : "'preHash' needs the external interface");
        }
        const bool pure = external && !prehashed;

        add_key(signs ? "sk" : "pk");
        if (prehashed) {
            test_.values["msg"] = prehashed_message(node_);
        } else {
            read(takes_mu ? "mu" : "msg");
        }
        test_.values["ctx"] = {};
        if (pure && holds("ctx")) {
            read("ctx");
        }

        const std::string form = takes_mu ? "mu" : "internal";
        if (!signs) {
            read("sig");
            return add(pure ? "verify_context" : "verify_" + form);
        }
        const bool hedged = !node_.flag("deterministic").value_or(!node_.has("rnd"));
        const Bytes rnd = hedged || node_.has("rnd") ? seed("rnd") : Bytes(acvp_seed_size);
        if (!hedged && rnd != Bytes(acvp_seed_size)) {
            node_.fail("'deterministic' signing takes no 'rnd'");
        }
        test_.values["rnd"] = rnd;
        add(!pure ? "sign_" + form : hedged ? "sign_hedged" : "sign_deterministic", rnd);
    }

    /// An expected output of a wrong length is a wrong answer, and no bad input.
    void add(const std::string& operation, const Bytes& coins = {}) {
        test_.steps.push_back({.operation = &scheme_.operation(operation), .coins = coins});
        for (const std::string& output : test_.steps.back().outputs) {
            if (holds(output)) {
                test_.values[output] = node_.bytes(test_.spellings.at(output));
            }
        }
    }

    bool holds(const std::string& field) { return node_.has(test_.spellings.at(field)); }

    void read(const std::string& name) {
        const golden::Field& field = scheme_.field(name);
        test_.values[name] = node_.bytes(test_.spellings.at(name), field.size, field.longest());
    }

    Bytes seed(std::string_view key, std::size_t parts = 1) {
        return node_.bytes(key, parts * acvp_seed_size, parts * acvp_seed_size);
    }

    Bytes seed_in_parts() {
        const Bytes d = seed("d");
        return concat(d, seed("z"));
    }

    const golden::Scheme& scheme_;
    AcvpNode& node_;
    bool is_kem_ = scheme_.family == "mlkem";
    TestCase test_;
};

}  // namespace

TestCase plan_acvp_case(const golden::Scheme& scheme, std::string_view mode, AcvpNode& test) {
    return AcvpPlanner{scheme, test}.plan(mode);
}

}  // namespace pqvp::cosim
