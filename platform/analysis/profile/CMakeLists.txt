pqvp_folder(SYSTEMC SOURCES call_stack.cpp coverage.cpp profile.cpp profiler.cpp tracer.cpp PUBLIC platform_debug)
