pqvp_scheme_family(SOURCES schemes.cpp sves.cpp PRIVATE cosim_golden_ternary)
