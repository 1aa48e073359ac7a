#include "cosim/schemes/registry.h"

#include <algorithm>

#include "base/names.h"
#include "cosim/schemes/built.h"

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
    return find_named(all_schemes(), "scheme", name);
}

}  // namespace pqvp::cosim
