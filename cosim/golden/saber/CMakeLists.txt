pqvp_scheme_family(SOURCES saber.cpp)
