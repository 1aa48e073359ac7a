#include "platform/formats/vectors/acvp_document.h"

#include <boost/json/serialize.hpp>

#include "base/error.h"
#include "base/names.h"
#include "platform/formats/vectors/acvp_node.h"

namespace pqvp::cosim {

namespace json = boost::json;

constexpr std::size_t largest_acvp_file = 256 << 20;

AcvpDocument::AcvpDocument(const std::filesystem::path& path)
    : name{path.string()}, json_{path, "tests", largest_acvp_file} {
    const json::array* list = json_.outline().if_array();
    sets = list != nullptr ? std::span{list->data(), list->size()} : std::span{&json_.outline(), 1};
    if (sets.size() > 1) {
        if (AcvpNode first{sets.front(), name};
            !first.has("testGroups") && !first.has("algorithm")) {
            header = &sets.front();
            sets = sets.subspan(1);
        }
    }
}

ExpectedResults::ExpectedResults(const std::filesystem::path& path) : document_{path} {
    for (const json::value& set_value : document_.sets) {
        AcvpNode set{set_value, name()};
        for (const json::value& group_value : set.list("testGroups")) {
            AcvpNode group{group_value, name() + ": a test group"};
            for (const json::value& handle : group.list("tests")) {
                const json::value test_value = document_.load_test(handle);
                AcvpNode test{test_value, name() + ": a test"};
                const Id id{set.number("vsId"), group.number("tgId"), test.number("tcId")};
                if (!handles_.emplace(id, &handle).second) {
                    set.fail(fmt::format("a second tcId {}", std::get<2>(id)));
                }
            }
        }
    }
}

void ExpectedResults::complete(json::object& test, const Id& id, const std::string& place) {
    const auto found = handles_.find(id);
    if (found == handles_.end()) {
        throw InputError{"{}: {} has no such case", place, name()};
    }
    const json::value answers = document_.load_test(*found->second);
    for (const auto& [key, value] : answers.get_object()) {
        if (lower_case(key) == "tcid") {
            continue;
        }
        const json::value& kept = test.emplace(key, value).first->value();
        if (!equal_ignoring_case(serialize(kept), serialize(value))) {
            throw InputError{"{}: {} has another '{}'", place, name(), std::string_view{key}};
        }
    }
}

}  // namespace pqvp::cosim
