// Comes before every file of a plug-in. Left alone, Verilator's runtime prints to standard output,
// which is the firmware's console, and aborts the process at a failed assertion.

#define VL_PRINTF pqvp_print
#define VL_TIME_CONTEXT
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_WARN

void pqvp_print(const char* format, ...);
