pqvp_scheme_family(SOURCES ntru.cpp PRIVATE cosim_golden_ternary)
