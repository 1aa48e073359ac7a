pqvp_folder(SYSTEMC SOURCES agenda.cpp clock.cpp interrupt_ports.cpp link.cpp mapped_register.cpp peripheral.cpp
                            storage.cpp target.cpp
            PUBLIC base PkgConfig::systemc)
