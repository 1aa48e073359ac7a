pqvp_folder(SOURCES ring.cpp rounding.cpp sampling.cpp PUBLIC cosim_golden_common)
