#include "cosim/rtl/run/recording.h"

#include <algorithm>
#include <sstream>

namespace pqvp::cosim {
namespace {

/// In the spool, in the place of a signal's number.
constexpr std::uint32_t time_follows = ~0U;

}  // namespace

void Recording::add(std::string_view text) noexcept {
    if (error_) {
        return;
    }
    try {
        partial_line_ += text;
        text = partial_line_;
        for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
            add_line(text.substr(0, end));
            text.remove_prefix(end + 1);
        }
        partial_line_.erase(0, partial_line_.size() - text.size());
    } catch (...) {
        error_ = std::current_exception();
    }
}

void Recording::check() const {
    if (error_) {
        std::rethrow_exception(error_);
    }
}

void Recording::add_line(std::string_view line) {
    if (line.starts_with('#')) {
        changes_.put(time_follows);
        changes_.put<std::uint64_t>(std::stoull(std::string{line.substr(1)}));
    } else if (line.starts_with('0') || line.starts_with('1')) {
        store(line.substr(1), line.substr(0, 1));
    } else if (line.starts_with('b') || line.starts_with('r')) {
        const std::size_t space = line.rfind(' ');
        store(line.substr(space + 1), line.substr(1, space - 1));
    } else {
        declare(line);
    }
}

void Recording::declare(std::string_view line) {
    using Kind = Declaration::Kind;
    std::istringstream words{std::string{line.substr(0, line.rfind(" $end"))}};
    std::string keyword;
    std::string type;
    words >> keyword >> type;
    Declaration declaration{.kind = keyword == "$scope" ? Kind::scope : Kind::end_of_scope};
    if (keyword == "$var") {
        std::string code;
        words >> declaration.width >> code;
        declaration.kind = type.starts_with("real") ? Kind::real : Kind::bits;
        const auto [known, is_new] = signals_by_code_.emplace(code, signals_.size());
        declaration.signal = known->second;
        if (is_new) {
            signals_.push_back({declaration.width, declaration.kind == Kind::real});
        }
    } else if (keyword != "$scope" && keyword != "$upscope") {
        return;
    }
    std::getline(words >> std::ws, declaration.name);
    declarations_.push_back(std::move(declaration));
}

void Recording::store(std::string_view code, std::string_view value) {
    const std::uint32_t number = signals_by_code_.at(std::string{code});
    changes_.put(number);
    if (signals_[number].is_real) {
        changes_.put(std::strtod(std::string{value}.c_str(), nullptr));
        return;
    }
    // The lowest word first. Leading zeros may be left out.
    for (unsigned bit = 0; bit < signals_[number].width; bit += 32) {
        const std::size_t digits = std::min<std::size_t>(value.size(), 32);
        std::uint32_t word = 0;
        for (const char digit : value.substr(value.size() - digits)) {
            word = word << 1 | (digit & 1);
        }
        value.remove_suffix(digits);
        changes_.put(word);
    }
}

bool Recording::read(Change& change) {
    do {
        if (changes_.exhausted()) {
            return false;
        }
        change.signal = changes_.get<std::uint32_t>();
        if (change.signal == time_follows) {
            change.time = changes_.get<std::uint64_t>();
        }
    } while (change.signal == time_follows);

    const auto [width, is_real] = signals_[change.signal];
    if (is_real) {
        const auto real = changes_.get<double>();
        change.value.assign(reinterpret_cast<const char*>(&real), sizeof real);
        return true;
    }
    change.value.resize(width);
    std::uint32_t word = 0;
    for (unsigned bit = 0; bit < width; ++bit) {
        word = bit % 32 == 0 ? changes_.get<std::uint32_t>() : word >> 1;
        change.value[width - 1 - bit] = static_cast<char>('0' + (word & 1));
    }
    return true;
}

}  // namespace pqvp::cosim
