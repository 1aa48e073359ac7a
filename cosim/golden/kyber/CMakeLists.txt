pqvp_scheme_family(SOURCES kyber.cpp PRIVATE cosim_golden_fips)
