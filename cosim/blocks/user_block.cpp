#include "cosim/blocks/user_block.h"

#include <dlfcn.h>

#include <map>

#include "base/error.h"
#include "base/inputs.h"
#include "cosim/blocks/registry.h"

namespace pqvp::cosim {
namespace {

constexpr std::uint32_t first_slot = 0x0400'0000;
constexpr std::uint32_t slot_size = 0x1'0000;
constexpr unsigned slot_count = 16;
constexpr unsigned first_interrupt = 64;

/// The two functions are in packaging/block_entry.cpp.in. The library stays loaded.
BlockType describe_block(const std::filesystem::path& library) {
    note_input(library);
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        throw InputError{"cannot load the plug-in: {}", dlerror()};
    }
    const auto version = reinterpret_cast<const char* (*)()>(dlsym(handle, "pqvp_block_version"));
    const auto describe = reinterpret_cast<void (*)(BlockType*)>(dlsym(handle, "pqvp_block"));
    if (version == nullptr || describe == nullptr) {
        throw InputError{"{} was not built by pqvp_add_block()", library.string()};
    }
    if (std::string_view{version()} != PQVP_VERSION) {
        throw InputError{"{} was built for pqvp {}; build it again for {}", library.string(),
                         version(), PQVP_VERSION};
    }
    BlockType type;
    describe(&type);
    return type;
}

void check_slot(const regs::Layout* layout) {
    if (layout == nullptr || layout->argument_count == 0) {
        throw InputError{"the block has no accelerator's register map as its `layout`"};
    }
    const std::uint32_t slot = (layout->base_address - first_slot) / slot_size;
    if (layout->base_address % slot_size != 0 || slot >= slot_count ||
        layout->interrupt_source != first_interrupt + slot) {
        throw InputError{
            "the register map must have base_address = {:#x} + i * {:#x} and interrupt_source = {} "
            "+ i, for a slot i below {}",
            first_slot, slot_size, first_interrupt, slot_count};
    }
}

}  // namespace

void load_user_block(const std::string& name, const std::filesystem::path& library,
                     const std::filesystem::path& board_file) {
    static std::map<std::string, std::filesystem::path> loaded;
    if (const auto earlier = loaded.find(name); earlier != loaded.end()) {
        if (std::error_code ignored; !equivalent(earlier->second, library, ignored)) {
            throw InputError{"another board has taken '{}' from {}", name,
                             earlier->second.string()};
        }
        return;
    }
    BlockType type = describe_block(library);
    if (type.name != name) {
        throw InputError{"{} holds the block '{}', not '{}'", library.string(), type.name, name};
    }
    check_slot(type.layout);
    type.board_file = board_file;
    add_accelerator(std::move(type));
    loaded[name] = library;
}

}  // namespace pqvp::cosim
