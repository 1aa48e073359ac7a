#include "models/cpu/jit/code_cache.h"

#include <utility>

namespace pqvp::models::jit {
namespace {

/// Bounds the host's memory under firmware that runs wild.
constexpr std::size_t max_targets = std::size_t{1} << 18;

}  // namespace

CodeCache::CodeCache(Machine& machine, std::unique_ptr<CodeBuffer> buffer, unsigned threshold)
    : machine_{machine},
      buffer_{std::move(buffer)},
      threshold_{threshold},
      gates_{emit_gates(*buffer_)} {
    buffer_->keep();
}

void CodeCache::flush() {
    add_executions(machine_.executions);
    profiles_.clear();
    kept_entries_.clear();
    targets_.clear();
    jump_table_.clear();
    buffer_->clear();
    machine_.memory.forget_code();
}

Code CodeCache::find_or_translate(std::uint32_t pc) {
    if (!buffer_->has_room() || targets_.size() > max_targets) {
        flush();
    }
    Target& target = targets_[pc];
    if (target.code == nullptr) {
        if (++target.requests < threshold_) {
            return nullptr;
        }
        target.code = translate(pc);
        for (const Link& link : std::exchange(target.waiting, {})) {
            if (target.code != untranslated()) {
                link.connect(target.code);
            }
        }
    }
    jump_table_[pc] = {pc, target.code};
    return target.code;
}

Code CodeCache::translate(std::uint32_t pc) {
    Block block = form_block(machine_, pc);
    if (block.entries.empty()) {
        return untranslated();
    }
    for (const Block::Entry& entry : block.entries) {
        machine_.memory.add_code(entry.pc, entry.instruction.length);
    }

    const bool counts = machine_.hooks.count_executions;
    const Counters counters = counts ? add_profile(block) : Counters{};
    const Translation translation =
        emit_block(*buffer_, block, gates_, jump_table_, counts ? &counters : nullptr);
    for (const Link& link : translation.links) {
        Target& target = targets_[link.target_pc];
        if (target.code == nullptr) {
            target.waiting.push_back(link);
        } else if (target.code != untranslated()) {
            link.connect(target.code);
        }
    }
    if (block.is_pointed_to) {
        kept_entries_.push_back(std::move(block.entries));
    }
    return translation.code;
}

Counters CodeCache::add_profile(const Block& block) {
    Profile& profile = profiles_.emplace_back();
    for (const Block::Entry& entry : block.entries) {
        profile.addresses.push_back(entry.pc);
    }
    profile.left_before.resize(block.entries.size());
    return {.entries = &profile.entries,
            .left_before = profile.left_before.data(),
            .lowest_sp = &machine_.hart.lowest_sp};
}

}  // namespace pqvp::models::jit
