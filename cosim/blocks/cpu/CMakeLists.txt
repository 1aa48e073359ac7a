pqvp_folder(SOURCES fuzzer.cpp lockstep.cpp random_program.cpp restoring_program.cpp rtl_cpu.cpp test_board.cpp
            PUBLIC cosim_blocks_accelerator models_cpu
            PRIVATE cosim_transactors)
