#include "platform/formats/rdl/register_map.h"

#include <algorithm>
#include <boost/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/inputs.h"
#include "base/installation.h"
#include "base/memory_file.h"
#include "base/names.h"
#include "base/process.h"

namespace pqvp::platform {
namespace {

namespace json = boost::json;

constexpr std::size_t largest_answer = std::size_t{1} << 30;

json::value compiled(const std::filesystem::path& path) {
    const std::filesystem::path regmap = shipped("tools/regmap");
    const MemoryFile output;
    const MemoryFile errors;
    const int status = Process{{.words = {"python3", "-B", regmap / "flat.py", path},
                                .output = output.path(),
                                .errors = errors.path()}}
                           .wait();
    if (status == 0) {
        return json::parse(read_own_file(output.path(), largest_answer));
    }
    std::string cause = read_own_file(errors.path(), largest_answer);
    if (status == 127 || cause.find("No module named 'systemrdl'") != std::string::npos) {
        throw InputError{
            "{}: to read SystemRDL, the python3 in PATH needs its compiler: pip install -r {}",
            path.string(), shell_word((regmap / "requirements.txt").string())};
    }
    cause.erase(cause.find_last_not_of('\n') + 1);
    throw InputError{"{} does not compile:\n{}", path.string(), cause};
}

template <typename T>
T member(const json::value& object, std::string_view key) {
    return json::value_to<T>(object.at(key));
}

RegisterMap::Field field_of(const json::value& field) {
    return {member<std::string>(field, "name"),
            member<unsigned>(field, "low"),
            member<unsigned>(field, "width"),
            member<bool>(field, "readable"),
            member<bool>(field, "writable"),
            member<bool>(field, "has_reset"),
            member<bool>(field, "tested"),
            member<std::uint32_t>(field, "ignored"),
            member<std::vector<std::uint32_t>>(field, "values")};
}

}  // namespace

RegisterMap RegisterMap::read(const std::filesystem::path& path) {
    note_input(path);
    const json::value answer = compiled(path);
    std::ranges::for_each(member<std::vector<std::string>>(answer, "included"), note_input);

    RegisterMap map;
    for (const json::value& word : answer.at("registers").as_array()) {
        Register& added = map.registers.emplace_back(Register{member<std::string>(word, "name"),
                                                              member<std::uint64_t>(word, "offset"),
                                                              member<unsigned>(word, "size")});
        std::ranges::transform(word.at("fields").as_array(), std::back_inserter(added.fields),
                               field_of);
    }
    std::ranges::stable_sort(map.registers, {}, &Register::offset);
    return map;
}

const RegisterMap::Register* RegisterMap::at(std::uint64_t offset, bool is_write) const {
    const Register* found = nullptr;
    for (auto next = std::ranges::upper_bound(registers, offset, {}, &Register::offset);
         next != registers.begin() && offset < next[-1].offset + next[-1].size; --next) {
        found = &next[-1];
        if (std::ranges::any_of(found->fields, is_write ? &Field::writable : &Field::readable)) {
            break;
        }
    }
    return found;
}

}  // namespace pqvp::platform
