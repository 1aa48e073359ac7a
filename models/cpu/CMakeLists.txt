pqvp_folder(SOURCES address_space.cpp cpu.cpp decoder.cpp disassembler.cpp engines.cpp hart.cpp
                    interpreter.cpp machine.cpp
            PUBLIC models_common)
