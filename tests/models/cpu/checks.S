// Assembly macros for programs that check themselves, and go to `failed` if they must.
// s2, s3, s4 the last mcause, mepc and mtval; s5 where the handler resumes; s7 the line of the
// check under way.

#define EXPECT(reg, value) li s7, __LINE__; li t6, value; bne reg, t6, failed
#define EXPECT_SAME(a, b) li s7, __LINE__; bne a, b, failed

// The instruction must trap with this cause, at its own address.
#define TRAPS(cause, ...) \
    li s2, 0; la s5, 2f; 1: __VA_ARGS__; 2: EXPECT(s2, cause); la t5, 1b; EXPECT_SAME(s3, t5)
#define LEGAL(...) li s2, 0; la s5, 1f; __VA_ARGS__; 1: EXPECT(s2, 0)
