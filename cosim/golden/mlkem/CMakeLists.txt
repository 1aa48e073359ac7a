pqvp_scheme_family(SOURCES mlkem.cpp PRIVATE cosim_golden_fips)
