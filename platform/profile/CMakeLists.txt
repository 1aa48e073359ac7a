pqvp_folder(SOURCES call_stack.cpp coverage.cpp profile.cpp profiler.cpp tracer.cpp PUBLIC platform_debug)
