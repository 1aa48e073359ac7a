// Puts the Verilated class Vtop behind the interface of abi.h.

#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "Vtop.h"
#include "abi.h"
#if VM_COVERAGE
#include <unistd.h>

#include "verilated_cov.h"
#endif
#if VM_TRACE
#include "verilated_fst_c.h"
#endif

namespace {

/// Leaves an evaluation that cannot go on, such as one of logic that never settles.
struct Fatal {};

/// One for all instances: the runtime keeps a pointer to the last that was made.
VerilatedContext* seeded_context() {
    static VerilatedContext* const context = [] {
        auto* made = new VerilatedContext;
        made->threads(1);
        made->randReset(2);
        made->traceEverOn(VM_TRACE);
        return made;
    }();
    Verilated::threadContextp(context);
    context->randSeed(1);
    return context;
}

struct Guest : pqvp::abi::Instance {
    Vtop top{seeded_context(), ""};
    std::vector<pqvp::abi::Pin> pin_table;
    std::string message;
#if VM_TRACE
    VerilatedFstC wave;
#endif

    void fail(std::string text) {
        if (failure == nullptr) {
            message = std::move(text);
            failure = message.c_str();
        }
    }
};

Guest* evaluating = nullptr;

Guest& guest(pqvp::abi::Instance* instance) {
    return *static_cast<Guest*>(instance);
}

void fail_at(const char* file, int line, const std::string& cause) {
    if (evaluating != nullptr) {
        evaluating->fail(*file == '\0' ? cause
                                       : file + (':' + std::to_string(line)) + ": " + cause);
    }
}

void eval(pqvp::abi::Instance* instance) {
    evaluating = &guest(instance);
    try {
        guest(instance).top.eval();
    } catch (const Fatal&) {
        // vl_fatal has recorded the cause.
    }
}

#if VM_TRACE
bool open_wave(pqvp::abi::Instance* instance, const char* path) {
    // The FST library does not report a file that it cannot make.
    std::FILE* probe = std::fopen(path, "wb");
    if (probe == nullptr) {
        return false;
    }
    std::fclose(probe);
    guest(instance).top.trace(&guest(instance).wave, 99);
    guest(instance).wave.open(path);
    return guest(instance).wave.isOpen();
}

void dump(pqvp::abi::Instance* instance, std::uint64_t picoseconds) {
    if (guest(instance).wave.isOpen()) {
        guest(instance).wave.dump(picoseconds);
    }
}

void close_wave(pqvp::abi::Instance* instance) {
    if (guest(instance).wave.isOpen()) {
        guest(instance).wave.close();
    }
}
#else
bool open_wave(pqvp::abi::Instance*, const char*) {
    return false;
}
void dump(pqvp::abi::Instance*, std::uint64_t) {}
void close_wave(pqvp::abi::Instance*) {}
#endif

#if VM_COVERAGE
/// The counters point into the instances, so they are written once, before the first one goes.
void save_coverage() {
    VerilatedCovContext* counters = seeded_context()->coveragep();
    std::string path = std::getenv("PQVP_RTL_COVERAGE") + std::string{"/XXXXXX.dat"};
    if (const int file = mkstemps(path.data(), 4); file >= 0) {
        close(file);
        counters->write(path.c_str());
    } else {
        std::perror("pqvp: PQVP_RTL_COVERAGE");
    }
    counters->clear();
}
#endif

void destroy(pqvp::abi::Instance* instance) {
    close_wave(instance);
#if VM_COVERAGE
    save_coverage();
#endif
    evaluating = nullptr;
    delete &guest(instance);
}

}  // namespace

void pqvp_print(const char* format, ...) {
    char text[1024];
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    constexpr char marker[] = "%Error: ";
    if (const char* error = std::strstr(text, marker)) {
        error += std::strlen(marker);
        fail_at("", 0, {error, std::strcspn(error, "\n")});
    } else {
        std::fputs(text, stderr);
    }
}

void vl_stop(const char* file, int line, const char*) {
    fail_at(file, line, "the design called $stop");
}

void vl_finish(const char* file, int line, const char*) {
    fail_at(file, line, "the design called $finish");
}

void vl_fatal(const char* file, int line, const char*, const char* cause) {
    fail_at(file != nullptr ? file : "", line, cause);
    throw Fatal{};
}

extern "C" [[gnu::visibility("default")]] pqvp::abi::Instance* pqvp_create() {
    auto* made = new Guest;
#define PQVP_PIN(name, width, is_input)                                   \
    made->pin_table.push_back({#name, width, is_input, &made->top.name}); \
    if (is_input) {                                                       \
        std::memset(&made->top.name, 0, sizeof made->top.name);           \
    }
#include "pins.inc"
    static_cast<pqvp::abi::Instance&>(*made) = {made->pin_table.data(),
                                                made->pin_table.size(),
                                                nullptr,
                                                eval,
                                                open_wave,
                                                dump,
                                                close_wave,
                                                destroy};
    return made;
}
