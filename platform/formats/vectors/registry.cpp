#include "platform/formats/vectors/registry.h"

#include <algorithm>

#include "base/names.h"
#include "platform/formats/vectors/built.h"

namespace pqvp::cosim {
namespace {

std::vector<std::string> implementations_of(std::string_view scheme) {
    std::vector<std::string> names;
    for (const BuiltImage& image : built_images()) {
        if (image.scheme == scheme) {
            names.emplace_back(image.implementation);
        }
    }
    std::ranges::sort(names);
    names.emplace_back("golden");
    return names;
}

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == '-' || letter == '_'; });
    return plain;
}

std::vector<golden::Scheme> collect_schemes() {
    std::vector<golden::Scheme> schemes;
    for (const BuiltFamily& family : built_families()) {
        for (golden::Scheme& scheme : family.schemes()) {
            scheme.family = family.name;
            scheme.implementations = implementations_of(scheme.name);
            schemes.push_back(std::move(scheme));
        }
    }
    return schemes;
}

}  // namespace

const std::vector<golden::Scheme>& all_schemes() {
    static const std::vector<golden::Scheme> schemes = collect_schemes();
    return schemes;
}

const golden::Scheme& find_scheme(std::string_view name) {
    const auto found = std::ranges::find(all_schemes(), plain_name(name), &golden::Scheme::name);
    return found != all_schemes().end() ? *found : find_named(all_schemes(), "scheme", name);
}

std::vector<const golden::Scheme*> find_family(std::string_view name) {
    std::vector<const golden::Scheme*> members;
    for (const golden::Scheme& scheme : all_schemes()) {
        if (scheme.family == plain_name(name)) {
            members.push_back(&scheme);
        }
    }
    return members;
}

}  // namespace pqvp::cosim
