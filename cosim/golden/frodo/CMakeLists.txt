pqvp_scheme_family(SOURCES frodo.cpp matrix.cpp)
