pqvp_scheme_family(SOURCES ntruprime.cpp encoding.cpp PRIVATE cosim_golden_ternary)
