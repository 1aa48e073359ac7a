pqvp_folder(SOURCES ring.cpp ternary.cpp PUBLIC cosim_golden_common)
