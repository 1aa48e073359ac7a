pqvp_folder(SOURCES block.cpp checker.cpp generator.cpp
            PRIVATE cosim_check cosim_golden_ternary models_polymul)
