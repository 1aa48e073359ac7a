#include "platform/formats/vectors/spooled_json.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.h"
#include "base/file_reader.h"
#include "base/lenient_json.h"
#include "base/names.h"

namespace pqvp::cosim {
namespace {

namespace json = boost::json;

/// The handler of a json::basic_parser.
class OutlineBuilder {
public:
    using Error = json::error_code;
    using Text = json::string_view;

    static constexpr std::size_t max_object_size = json::object::max_size();
    static constexpr std::size_t max_array_size = json::array::max_size();
    static constexpr std::size_t max_key_size = json::string::max_size();
    static constexpr std::size_t max_string_size = json::string::max_size();

    OutlineBuilder(std::string_view bulk_key, Spool& bulk) : bulk_key_{bulk_key}, bulk_{bulk} {}

    bool on_object_begin(Error& /*error*/) { return open(json::object{}); }
    bool on_array_begin(Error& /*error*/) { return open(json::array{}); }
    bool on_object_end(std::size_t /*size*/, Error& error) { return close(error); }
    bool on_array_end(std::size_t /*size*/, Error& error) { return close(error); }

    bool on_key_part(Text part, std::size_t /*size*/, Error& /*error*/) { return append(part); }
    bool on_string_part(Text part, std::size_t /*size*/, Error& /*error*/) { return append(part); }

    bool on_key(Text part, std::size_t /*size*/, Error& /*error*/) {
        open_.back().key = std::exchange(text_, {}).append(part);
        return true;
    }

    bool on_string(Text part, std::size_t /*size*/, Error& error) {
        return add(json::string{std::exchange(text_, {}).append(part)}, error);
    }

    bool on_int64(std::int64_t number, Text /*text*/, Error& error) { return add(number, error); }
    bool on_uint64(std::uint64_t number, Text /*text*/, Error& error) { return add(number, error); }
    bool on_double(double number, Text /*text*/, Error& error) { return add(number, error); }
    bool on_bool(bool flag, Error& error) { return add(flag, error); }
    bool on_null(Error& error) { return add(nullptr, error); }

    static bool on_document_begin(Error& /*error*/) { return true; }
    static bool on_document_end(Error& /*error*/) { return true; }
    static bool on_number_part(Text /*part*/, Error& /*error*/) { return true; }
    static bool on_comment_part(Text /*part*/, Error& /*error*/) { return true; }
    static bool on_comment(Text /*part*/, Error& /*error*/) { return true; }

    json::value outline;
    std::optional<std::string> repeated_key;

private:
    struct Open {
        json::value container;
        bool is_bulk;
        std::string key;  ///< Of an object's next member.
    };

    bool append(Text part) {
        text_.append(part);
        return true;
    }

    bool open(json::value container) {
        const bool is_bulk = container.is_array() && !open_.empty() &&
                             equal_ignoring_case(open_.back().key, bulk_key_);
        open_.push_back({std::move(container), is_bulk, {}});
        return true;
    }

    bool close(Error& error) {
        json::value container = std::move(open_.back().container);
        open_.pop_back();
        return add(std::move(container), error);
    }

    bool add(json::value value, Error& error) {
        if (open_.empty()) {
            outline = std::move(value);
            return true;
        }
        auto& [container, is_bulk, key] = open_.back();
        if (is_bulk) {
            container.as_array().emplace_back(bulk_.end());
            bulk_.put_vector(json::serialize(value));
        } else if (container.is_array()) {
            container.as_array().push_back(std::move(value));
        } else if (!container.as_object().emplace(key, std::move(value)).second) {
            repeated_key = key;
            error = json::error::syntax;
        }
        return !error;
    }

    std::string_view bulk_key_;
    Spool& bulk_;
    std::vector<Open> open_;
    std::string text_;
};

}  // namespace

SpooledJson::SpooledJson(const std::filesystem::path& path, std::string_view bulk_key,
                         std::size_t limit) {
    TextReader reader{path, limit};
    json::basic_parser<OutlineBuilder> parser{lenient_json, bulk_key, bulk_};
    std::ptrdiff_t line = 1;
    for (bool more = true; more;) {
        const std::string piece = reader.read();
        more = !piece.empty();
        json::error_code error;
        const std::size_t used = parser.write_some(more, piece.data(), piece.size(), error);
        line += std::ranges::count(std::string_view{piece}.substr(0, used), '\n');
        if (const auto& key = parser.handler().repeated_key) {
            throw InputError{"{}:{}: a second '{:.80}' in one object", path.string(), line, *key};
        }
        if (error || used < piece.size()) {
            throw InputError{"{}:{}: not valid JSON: {}", path.string(), line,
                             error ? error.message() : "more follows its end"};
        }
    }
    outline_ = std::move(parser.handler().outline);
}

json::value SpooledJson::load(const json::value& handle) {
    bulk_.seek(handle.as_uint64());
    const std::vector<char> text = bulk_.get_vector<char>();
    return json::parse({text.data(), text.size()}, {}, lenient_json);
}

}  // namespace pqvp::cosim
