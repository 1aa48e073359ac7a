pqvp_scheme_family(SOURCES mldsa.cpp schemes.cpp PRIVATE cosim_golden_fips)
