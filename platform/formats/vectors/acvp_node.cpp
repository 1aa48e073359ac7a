#include "platform/formats/vectors/acvp_node.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/json/parse.hpp>

#include "base/error.h"
#include "base/names.h"
#include "platform/formats/vectors/rsp.h"

namespace pqvp::cosim {

namespace json = boost::json;

AcvpNode::AcvpNode(const json::value& value, std::string place, AcvpNode* group)
    : object_{value.if_object()}, place_{std::move(place)}, group_{group} {
    if (object_ == nullptr) {
        fail("expected a JSON object");
    }
}

void AcvpNode::fail(const std::string& cause) const {
    throw InputError{"{}: {}", place_, cause};
}

const json::value* AcvpNode::find(std::string_view key) {
    asked_.emplace(key);
    const json::value* inherited = group_ != nullptr ? group_->find(key) : nullptr;
    for (const auto& member : *object_) {
        if (equal_ignoring_case(member.key(), key) && !member.value().is_null()) {
            read_.insert(&member.value());
            return &member.value();
        }
    }
    return inherited;
}

std::int64_t AcvpNode::number(std::string_view key) {
    json::error_code error;
    const json::value value = at(key).is_string() ? json::parse(text(key), error) : at(key);
    const auto number = value.to_number<std::int64_t>(error);
    if (error) {
        fail(fmt::format("'{}' is not a whole number", key));
    }
    return number;
}

const json::array& AcvpNode::list(std::string_view key) {
    if (!at(key).is_array()) {
        fail(fmt::format("'{}' is not a list", key));
    }
    return at(key).get_array();
}

std::string AcvpNode::text(std::string_view key) {
    if (!at(key).is_string()) {
        fail(fmt::format("'{}' is not a string", key));
    }
    return boost::trim_copy(std::string{at(key).get_string()});
}

std::optional<bool> AcvpNode::flag(std::string_view key) {
    if (!has(key)) {
        return std::nullopt;
    }
    if (!at(key).is_bool()) {
        fail(fmt::format("'{}' is not true or false", key));
    }
    return at(key).get_bool();
}

std::string AcvpNode::choice(std::string_view key, const std::vector<std::string>& known) {
    const std::string given = text(key);
    for (const std::string& name : known) {
        if (equal_ignoring_case(name, given)) {
            return name;
        }
    }
    fail(unknown_name(key, given, known));
}

bool AcvpNode::is(std::string_view key, const std::vector<std::string>& values) {
    return has(key) && choice(key, values) == values.front();
}

Bytes AcvpNode::bytes(std::string_view key, std::size_t least, std::size_t most) {
    const std::string digits = text(key);
    std::optional<Bytes> value = from_hex(digits);
    if (!value) {
        fail(describe_bad_hex(key, digits));
    }
    if (value->size() < least || value->size() > most) {
        fail(fmt::format("'{}' has {} bytes, but must have {}{}", key, value->size(),
                         least == most ? "" : "at most ", most));
    }
    return std::move(*value);
}

void AcvpNode::refuse_unread_keys() const {
    for (const auto& member : *object_) {
        const json::value& value = member.value();
        if (!read_.contains(&value) && !value.is_null() && value != "" && value != "none") {
            fail("nothing would use or check the " +
                 unknown_name("key", member.key(), {asked_.begin(), asked_.end()}));
        }
    }
}

const json::value& AcvpNode::at(std::string_view key) {
    const json::value* value = find(key);
    if (value == nullptr) {
        fail(fmt::format("'{}' is missing", key));
    }
    return *value;
}

}  // namespace pqvp::cosim
