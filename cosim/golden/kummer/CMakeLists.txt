pqvp_scheme_family(SOURCES jacobian.cpp kummer.cpp surface.cpp)
