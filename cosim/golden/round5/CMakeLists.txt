pqvp_scheme_family(SOURCES round5.cpp PRIVATE cosim_golden_ternary)
