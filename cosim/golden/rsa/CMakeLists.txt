pqvp_scheme_family(SOURCES rsa.cpp)
