#include "cosim/blocks/user_block.h"

#include <dlfcn.h>

#include <map>

#include "base/error.h"
#include "base/inputs.h"
#include "cosim/blocks/registry.h"

namespace pqvp::cosim {
namespace {

/// The two functions are in packaging/block_entry.cpp.in.
BlockType describe_block(const std::filesystem::path& library) {
    void* handle = open_plugin(library);
    const auto version = reinterpret_cast<const char* (*)()>(dlsym(handle, "pqvp_block_version"));
    const auto describe = reinterpret_cast<void (*)(BlockType*)>(dlsym(handle, "pqvp_block"));
    if (version == nullptr || describe == nullptr) {
        throw InputError{"{} was not built by pqvp_add_block(), nor with PQVP_TLM_MODEL()",
                         library.string()};
    }
    if (std::string_view{version()} != PQVP_VERSION) {
        throw InputError{"{} was built for pqvp {}; build it again for {}", library.string(),
                         version(), PQVP_VERSION};
    }
    BlockType type;
    describe(&type);
    return type;
}

}  // namespace

void* open_plugin(const std::filesystem::path& library) {
    note_input(library);
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        throw InputError{"cannot load the plug-in: {}", dlerror()};
    }
    return handle;
}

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
    if (type.layout == nullptr || type.layout->argument_count == 0) {
        throw InputError{"the block has no accelerator's register map as its `layout`"};
    }
    type.board_file = board_file;
    add_accelerator(std::move(type));
    loaded[name] = library;
}

}  // namespace pqvp::cosim
