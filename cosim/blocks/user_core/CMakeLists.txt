pqvp_folder(SOURCES boot_code.cpp bus_log.cpp core_choices.cpp core_pins.cpp core_port.cpp
                    user_core.cpp user_lockstep.cpp
            PUBLIC cosim_attach cosim_blocks_cpu)
