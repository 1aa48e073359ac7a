#pragma once

#include <boost/json/value.hpp>

#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace pqvp::cosim {

/// An object of an ACVP file. What a test case lacks may stand in its group. Keys take any letter
/// case, and a null is absent. Each getter throws InputError, naming the place and the key.
class AcvpNode {
public:
    /// `value` and `group` must outlive it.
    AcvpNode(const boost::json::value& value, std::string place, AcvpNode* group = nullptr);

    [[noreturn]] void fail(const std::string& cause) const;

    /// Null if there is none. The key counts as read.
    const boost::json::value* find(std::string_view key);
    bool has(std::string_view key) { return find(key) != nullptr; }

    std::int64_t number(std::string_view key);
    const boost::json::array& list(std::string_view key);
    std::string text(std::string_view key);
    std::optional<bool> flag(std::string_view key);

    /// One of `known`, as it is spelled there.
    std::string choice(std::string_view key, const std::vector<std::string>& known);

    /// As choice(), for a key that may be absent: whether it has the first of its values.
    bool is(std::string_view key, const std::vector<std::string>& values);

    Bytes bytes(std::string_view key, std::size_t least = 0,
                std::size_t most = std::numeric_limits<std::size_t>::max());

    /// Refuses a key that nothing has read, unless it is empty or "none".
    void refuse_unread_keys() const;

private:
    const boost::json::value& at(std::string_view key);

    const boost::json::object* object_;
    std::string place_;
    AcvpNode* group_;
    std::set<std::string> asked_;
    std::set<const boost::json::value*> read_;
};

}  // namespace pqvp::cosim
