pqvp_scheme_family(SOURCES newhope.cpp PRIVATE cosim_golden_fips)
