#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <tuple>

#include "platform/formats/vectors/spooled_json.h"

namespace pqvp::cosim {

/// One vector set, or a list of them. The first of a list may be a header instead: the server's
/// `acvVersion`, or the session that libacvp saves.
class AcvpDocument {
public:
    explicit AcvpDocument(const std::filesystem::path& path);

    /// For an element of a group's `tests`.
    boost::json::value load_test(const boost::json::value& handle) { return json_.load(handle); }

    std::string name;
    const boost::json::value* header = nullptr;
    std::span<const boost::json::value> sets;

private:
    SpooledJson json_;
};

/// The answers of an expectedResults.json.
class ExpectedResults {
public:
    /// vsId, tgId and tcId.
    using Id = std::tuple<std::int64_t, std::int64_t, std::int64_t>;

    explicit ExpectedResults(const std::filesystem::path& path);

    /// Adds the answers to a case of the prompt. Throws InputError, naming `place`.
    void complete(boost::json::object& test, const Id& id, const std::string& place);

    [[nodiscard]] const std::string& name() const { return document_.name; }
    [[nodiscard]] std::size_t size() const { return handles_.size(); }

private:
    AcvpDocument document_;
    std::map<Id, const boost::json::value*> handles_;
};

}  // namespace pqvp::cosim
