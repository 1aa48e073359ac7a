pqvp_scheme_family(SOURCES schemes.cpp sves.cpp)
