pqvp_test(SOURCES base_test.cpp)
