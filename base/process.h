#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace pqvp {

/// fork(), for a child that is killed when this process ends in any way. Throws if there is none.
pid_t fork_dependent();

/// What exec() takes for these words, which must outlive it.
std::vector<char*> argument_vector(std::vector<std::string>& words);

}  // namespace pqvp
