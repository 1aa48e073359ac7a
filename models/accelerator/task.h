#pragma once

#include <coroutine>
#include <exception>
#include <type_traits>
#include <utility>

namespace pqvp::models {
namespace detail {

template <typename T>
struct TaskResult {
    T value{};
    void return_value(T result) { value = std::move(result); }
};

template <>
struct TaskResult<void> {
    void return_void() {}
};

}  // namespace detail

/// A part of a command that may wait for a stream. It starts when it is called, and its caller
/// co_awaits it for the result. Dropping it cancels it.
template <typename T = void>
class [[nodiscard]] Task {
public:
    struct promise_type : detail::TaskResult<T> {  // NOLINT(readability-identifier-naming)
        std::coroutine_handle<> caller = std::noop_coroutine();
        std::exception_ptr exception;

        struct ResumeCaller : std::suspend_always {
            std::coroutine_handle<> await_suspend(
                std::coroutine_handle<promise_type> self) noexcept {
                return self.promise().caller;
            }
        };

        Task get_return_object() {
            return Task{std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend() { return {}; }
        ResumeCaller final_suspend() noexcept { return {}; }
        void unhandled_exception() { exception = std::current_exception(); }
    };

    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_) {
            handle_.destroy();
        }
    }

    [[nodiscard]] bool await_ready() const { return handle_.done(); }
    void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
    T await_resume() {
        if (handle_.promise().exception) {
            std::rethrow_exception(handle_.promise().exception);
        }
        if constexpr (!std::is_void_v<T>) {
            return std::move(handle_.promise().value);
        }
    }

private:
    explicit Task(std::coroutine_handle<promise_type> handle) : handle_{handle} {}

    std::coroutine_handle<promise_type> handle_;
};

}  // namespace pqvp::models
