pqvp_scheme_family(SOURCES curve.cpp sets.cpp sidh.cpp sike.cpp)
