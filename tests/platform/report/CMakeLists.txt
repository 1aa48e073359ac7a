pqvp_test(SOURCES checks_test.cpp LIBRARIES platform_report)
