pqvp_folder(SOURCES block.cpp checker.cpp generator.cpp PUBLIC cosim_check cosim_golden_sves PRIVATE models_sves)
